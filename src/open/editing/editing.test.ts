import fc from "fast-check";
import { expect, it } from "vitest";
import { cases, fixtureFile, fixtureFolder, fixtureJson, hasFixture } from "../../../fixtures/load.ts";
import { emptyModule } from "../../model/configuration.ts";
import { VARIABLES_FILE } from "../../model/editing.ts";
import { openFiles } from "../index.ts";
import { Workbench } from "./index.ts";
import { rebased, withoutEdits } from "./undo.ts";
import { Veil } from "./veil.ts";

const under = (home: string, name: string) =>
  fixtureFolder(`${name}/${home}`).map((file) => ({ ...file, name: `${home}/${file.name}` }));

async function benchOf(name: string, ...folders: string[]) {
  const plan = { ...fixtureFile(`${name}/plan.tfplan`), name: "plan.tfplan" };
  const { review, origins } = await openFiles([plan, ...folders.flatMap((home) => under(home, name))]);
  return { real: review.stacks[0], plan: origins[0].plan, bench: await Workbench.open(origins[0].plan) };
}

const edited = (bench, path: string, edit: (text: string) => string) => ({
  files: { [path]: edit(bench.texts.files.get(path).text) },
  replace: [],
});
const changes = ({ instances }) =>
  instances.flatMap(({ address, action }) => (action === "no-op" ? [] : `${action} ${address}`));

it.each(cases("aws"))("a new comment in %s predicts the real plan", async (name) => {
  const { real, plan, bench } = await benchOf(name);
  const path = [...bench.texts.files.keys()].find((file) => file.endsWith(".tf"));
  const { stack } = await bench.predict(edited(bench, path, (text) => `# a comment\n${text}`));
  expect(stack.predicted).toBe(true);
  if (plan.mode === "normal" && !plan.errored) expect(changes(stack)).toEqual(changes(real));
});

it("keeps a change that comes from a file which the saved plan does not hold", async () => {
  const { bench } = await benchOf("aws/shop-pr");
  const { stack } = await bench.predict(edited(bench, "main.tf", (text) => text.replace("customer_id", "visitor_id")));
  expect(stack.summary).toEqual({ add: 2, change: 12, destroy: 2 });
  expect(stack.causes.map(({ edited: lines }) => lines)).toEqual([undefined, undefined, undefined, undefined]);
});

it.each(["features/secrets", "features/secrets-in-unchanged"])(
  "no text, value or prediction of %s has a secret",
  async (name) => {
    const { canaries } = fixtureJson(`${name}/truth.json`);
    const { bench } = await benchOf(name, ...["after"].filter((home) => hasFixture(`${name}/${home}`)));
    const files = [...bench.texts.files.values()];
    const unmarked = Object.fromEntries(
      files.map(({ path, text }) => [path, text.replace(/sensitive( *)= true/g, "sensitive$1= false")]),
    );
    const { version, stack } = await bench.predict({ files: unmarked, replace: [] });
    const values = [bench.real, version].flatMap((one) =>
      files.flatMap(({ path }) =>
        Array.from(bench.texts.textOf(path, one.edits).matchAll(/\w+/g), ({ index }) =>
          bench.valueAt(one, path, index),
        ),
      ),
    );
    expect(values.filter(Boolean).length).toBeGreaterThan(10);
    const shown = JSON.stringify([files, values, stack]);
    expect(canaries.filter((canary) => shown.includes(canary))).toEqual([]);
    const uncovered = files.map(({ text }) => bench.texts.veil.uncover(text)).join();
    expect(name === "features/secrets" ? canaries.some((canary) => uncovered.includes(canary)) : true).toBe(true);
  },
);

it("a secret stays masked when an edit unmarks it and puts it to a new use", async () => {
  const { canaries } = fixtureJson("features/secrets/truth.json");
  const { plan } = await benchOf("features/secrets");
  // An earlier configuration that had these variables would mask them too.
  const bench = await Workbench.open({ ...plan, earlier: { configuration: { ...emptyModule(), fromSource: true } } });
  const use = 'resource "terraform_data" "plain" {\n  input = var.unused\n}\n';
  const { stack } = await bench.predict(
    edited(bench, "main.tf", (text) => text.replace(/sensitive *= true/g, "") + use),
  );
  expect(changes(stack)).toContain("create terraform_data.plain");
  expect(canaries.filter((canary) => JSON.stringify(stack).includes(canary))).toEqual([]);
});

it("a variable that is set takes its value, and its default once the line is gone", async () => {
  const { real, bench } = await benchOf("aws/shop-pr");
  const set = await bench.predict(edited(bench, VARIABLES_FILE, (text) => `${text}environment = "test"\n`));
  expect(set.stack.summary.destroy).toBeGreaterThan(20);
  const unset = await bench.predict(edited(bench, VARIABLES_FILE, () => ""));
  expect(changes(unset.stack)).toEqual(changes(real));
});

it("a covered text comes back whole, and has the same lines", () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "\n", "\r", "$&", "‹secret 1›") });
  const holds = fc.property(text, fc.array(fc.tuple(fc.nat(20), fc.nat(20))), (whole, ends) => {
    const veil = new Veil();
    const ranges = ends.map(([start, length]) => [start, start + length]);
    const covered = veil.cover(whole, ranges);
    expect(veil.uncover(covered)).toBe(whole);
    expect(covered.split("\n")).toHaveLength(whole.split("\n").length);
  });
  fc.assert(holds, { seed: 1 });
});

it("undoes one line beside another edit, and a block as a whole", () => {
  const at = (line: number, deleted = false) => [{ line, deleted }];
  expect(withoutEdits("a = 1\nb = 1\n", "a = 2\nb = 2\n", at(2))).toBe("a = 2\nb = 1\n");
  expect(withoutEdits("a = 1\nz = 1\n", "a = 2\nz = 1\nb {\n  c = 1\n}\n", at(3))).toBe("a = 2\nz = 1\n");
  expect(withoutEdits("a = 1\nb = 1\nc = 1\n", "a = 1\nc = 1\n", at(2, true))).toBe("a = 1\nb = 1\nc = 1\n");
});

it("makes a change on top of other edits, and refuses one that clashes", () => {
  expect(rebased("a\nb\nc\nd\n", "a\nb\nc\nD\n", "new\na\nb\nc\nd\n")).toBe("new\na\nb\nc\nD\n");
  expect(rebased("a\nb\n", "a\nB\n", "a\nmine\n")).toBeUndefined();
});
