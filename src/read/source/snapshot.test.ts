import { strToU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { cases, fixtureFile } from "../../../fixtures/load.ts";
import { readSnapshot } from "./snapshot.ts";

const snapshotOf = (name) => readSnapshot(new Map(Object.entries(unzipSync(fixtureFile(`${name}/plan.tfplan`).bytes))));

test.each(cases())("%s reads with no problem", async (name) => {
  const { configuration, problems } = await snapshotOf(name);
  expect(problems).toEqual([]);
  expect(configuration).toMatchObject({ fromSource: true, folder: "." });
});

test("a module that calls itself ends where the saved plan's copies end", async () => {
  const source = 'module "a" { source = "./" }\nmodule "b" { source = "./" }\nlocals { x = 1 }\n';
  const entries = Object.entries({
    "tfconfig/modules.json": '[{"Key": "", "Dir": "."}, {"Key": "a", "Dir": "."}]',
    "tfconfig/m-/main.tf": source,
    "tfconfig/m-a/main.tf": source,
  });
  const { configuration, problems } = await readSnapshot(new Map(entries.map(([name, text]) => [name, strToU8(text)])));
  expect(configuration.calls.get("a").module.locals).toBe(configuration.locals);
  expect(problems.map(({ kind }) => kind)).toEqual(["source-missing", "source-missing", "source-missing"]);
});
