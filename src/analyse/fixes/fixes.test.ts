import { beforeAll, describe, expect, test } from "vitest";
import { reviewAt, stackAt } from "../../../fixtures/findings.ts";
import { fixtureFile } from "../../../fixtures/load.ts";
import { readPlans } from "../../read/index.ts";
import { parseHcl } from "../../read/source/hcl-file.ts";
import { loadParser } from "../../read/source/syntax.ts";
import { withChosenValues } from "../../share/chosen-values.ts";
import { inspect } from "../index.ts";
import { removeArgument } from "./hcl.ts";
import { patchedText, patchOf } from "./patch.ts";

beforeAll(loadParser);

function edited(text, editsOf) {
  const [block] = parseHcl("main.tf", text).blocks;
  const [[file, edits]] = patchOf(editsOf(block));
  return patchedText(file, edits);
}

describe("edits keep comments and layout", () => {
  const both = (block) => [
    { block, name: "create_before_destroy", item: "true" },
    { block, name: "ignore_changes", item: "tags" },
  ];
  const added = "  lifecycle {\n    create_before_destroy = true\n\n    ignore_changes = [tags]\n  }\n}\n";
  test.each([
    ["a {}\n", `a {\n${added}`],
    ["a { b = 1 }\n", `a {\n  b = 1\n\n${added}`],
    ["a {\n  b = 1 # why\n}\n", `a {\n  b = 1 # why\n\n${added}`],
    [
      "a {\n\tlifecycle {\n\t\tignore_changes = [\n\t\t\tname, # kept\n\t\t]\n\t}\n}\n",
      "a {\n\tlifecycle {\n\t\tignore_changes = [\n\t\t\ttags,\n\t\t\tname, # kept\n\t\t]\n\n\t\tcreate_before_destroy = true\n\t}\n}\n",
    ],
  ])("one lifecycle block in %j", (text, wanted) => expect(edited(text, both)).toBe(wanted));

  test.each([
    ["a {\n  b          = 1\n  depends_on = [x.y]\n}\n", "a {\n  b = 1\n}\n"],
    ["a {\n  depends_on = [\n    x.y, # why\n  ]\n\n  b = 1\n}\n", "a {\n  # why\n\n  b = 1\n}\n"],
  ])("without depends_on in %j", (text, wanted) => {
    expect(edited(text, ({ attributes }) => removeArgument(attributes.get("depends_on")))).toBe(wanted);
  });
});

test.each([
  ["features/renamed", "moved", [0, 0, 0]],
  ["features/count-shift", "for_each", [0, 0, 2]],
  ["aws/deferred-module-depends-on", "wait_for", [0, 1, 0]],
  ["aws/replaced-role", "replace_triggered_by", [3, 0, 3]],
  ["foresee/sg-rename-in-use.tfplan", "create_before_destroy", [1, 1, 1]],
])("%s gets the patch %s", async (name, kind, [add, change, destroy]) => {
  expect((await stackAt(name)).detail.fixes).toMatchObject([
    { kind, verdict: "helps", summary: { add, change, destroy } },
  ]);
});

describe("a patch is not offered", () => {
  async function verdictWith(name, change) {
    const [plan] = await readPlans(fixtureFile(`${name}/plan.tfplan`));
    const { stack, fixer } = inspect(plan, {});
    const [{ proposals }] = fixer.fixesFor(stack.findings, 0);
    return fixer.tryTogether(proposals.map(change));
  }

  test("if the finding remains", async () => {
    const harmless = (one) => ({ ...one, edits: one.edits.map((edit) => ({ ...edit, text: "\n" })) });
    expect(await verdictWith("features/renamed", harmless)).toMatchObject({ verdict: "leaves-finding" });
  });

  test("if it destroys what it is not meant to", async () => {
    const unmeant = (one) => ({ ...one, destroys: [] });
    expect(await verdictWith("aws/replaced-role", unmeant)).toMatchObject({ verdict: "destroys" });
  });
});

test("a review without values has no patch", async () => {
  const [{ detail }] = withChosenValues(await reviewAt("features/count-shift"), "none").stacks;
  expect(detail.fixes.map(({ patch }) => patch)).toEqual([undefined]);
});
