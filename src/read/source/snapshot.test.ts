import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { cases, fixtureFile } from "../../../fixtures/load.ts";
import { readSnapshot } from "./snapshot.ts";

const snapshotOf = (name) => readSnapshot(new Map(Object.entries(unzipSync(fixtureFile(`${name}/plan.tfplan`).bytes))));

test.each(cases())("%s reads with no problem", async (name) => {
  const { configuration, problems } = await snapshotOf(name);
  expect(problems).toEqual([]);
  expect(configuration).toMatchObject({ fromSource: true, folder: "." });
});
