import { describe, expect, it } from "vitest";
import { cases, fixtureFile, fixtureFolder, fixtureJson, hasFixture } from "../../fixtures/load.ts";
import { stackFrom } from "../../fixtures/stacks.ts";
import { openFiles } from "../open/index.ts";

// The method of docs/causes.md: each edit was planned alone, so an instance's true causes are the edits that change it.

const truthOf = (name) => fixtureJson(`${name}/truth.json`);
const measured = cases().filter((name) => truthOf(name).edits);

const INPUTS = {
  "a saved plan": (name) => [fixtureFile(`${name}/plan.tfplan`)],
  "plan JSON with source": (name) => [
    { ...fixtureFile(`${name}/plan.json`), name: "plan.json" },
    ...fixtureFolder(`${name}/after`),
  ],
  "plan JSON alone": (name) => [fixtureFile(`${name}/plan.json`)],
};

/** Each changed instance, with the edits that its causes leave out and the causes that are no edit of its own. */
async function verdicts(name, filesOf) {
  const { edits, interacting = [] } = truthOf(name);
  const [stack] = (await openFiles(filesOf(name))).review.stacks;
  const startsAt = ({ roots }, edit) => roots.length > 0 && roots.every((root) => edit.roots.includes(root));
  return stack.instances.flatMap(({ address, causes, evidence }) => {
    const real = Object.values(edits).filter((edit) => edit.changes.includes(address));
    if (real.length === 0 || interacting.includes(address)) return [];
    const given = stack.causes.filter((cause) => causes.includes(cause.id));
    const missed = real.some((edit) => !given.some((cause) => startsAt(cause, edit)));
    const blamed = given.some((cause) => !real.some((edit) => startsAt(cause, edit)));
    return [{ at: `${name} ${address}`, isRight: !missed && !blamed, blamed, evidence }];
  });
}

describe.each([
  ["a saved plan", 0],
  ["plan JSON with source", 0],
  ["plan JSON alone", 1],
])("from %s", (input, allowedMisses) => {
  it("finds the edits behind each change, and calls every wrong answer a guess", async () => {
    const all = (await Promise.all(measured.map((name) => verdicts(name, INPUTS[input])))).flat();
    expect(all).toHaveLength(285);
    const wrong = all.filter(({ isRight }) => !isRight);
    expect(wrong.length, wrong.map(({ at }) => at).join("\n")).toBeLessThanOrEqual(allowedMisses);
    expect(wrong.filter(({ blamed, evidence }) => blamed && evidence !== "inferred")).toEqual([]);
    if (allowedMisses === 0) expect(all.filter(({ evidence }) => evidence === "inferred")).toEqual([]);
  });
});

it.each(measured)("reads each edit of %s as one cause", async (name) => {
  const { edits, interacting = [] } = truthOf(name);
  const { causes } = await stackFrom(`${name}/plan.tfplan`);
  const holders = Object.values(edits).flatMap(({ roots, alsoIndirect = [] }) => {
    const direct = roots.filter((root) => !alsoIndirect.includes(root) && !interacting.includes(root));
    return direct.length > 0 ? [causes.some((cause) => direct.every((root) => cause.roots.includes(root)))] : [];
  });
  expect(holders).toEqual(holders.map(() => true));
});

it.each(cases().filter((name) => truthOf(name).dependencies))(
  "orders the blocks of %s as Terraform does",
  async (name) => {
    const { dependencies } = await stackFrom(`${name}/plan.tfplan`);
    for (const [block, before] of Object.entries(truthOf(name).dependencies))
      expect(dependencies[block] ?? [], block).toEqual(before.toSorted());
  },
);

it.each(cases().filter((name) => truthOf(name).summary))(
  "counts %s as the CLI did, and explains each change",
  async (name) => {
    const { add, change, destroy } = truthOf(name).summary;
    for (const file of ["plan.tfplan", "plan.json"].filter((each) => hasFixture(`${name}/${each}`))) {
      const { summary, instances } = await stackFrom(`${name}/${file}`);
      expect(summary).toEqual({ add, change, destroy });
      const pending = instances.filter(({ action }) => action !== "no-op" && action !== "open");
      expect(pending.filter(({ causes }) => causes.length === 0)).toEqual([]);
    }
  },
);
