import { expect, it } from "vitest";
import { cases, fixtureFile, fixtureFolder, fixtureJson, hasFixture } from "../../../fixtures/load.ts";
import { readOne } from "../../../fixtures/reading.ts";
import { openFiles } from "../../open/index.ts";
import { analyse } from "../index.ts";

const planted = cases().filter((name) => fixtureJson(`${name}/truth.json`).canaries);

it.each(planted)("lets no secret of %s into the Review, and keeps the plain value beside them", async (name) => {
  const { canaries, plain } = fixtureJson(`${name}/truth.json`);
  const json = { ...fixtureFile(`${name}/plan.json`), name: "plan.json" };
  const withSource = hasFixture(`${name}/after`) ? [[json, ...fixtureFolder(`${name}/after`)]] : [];
  for (const files of [[fixtureFile(`${name}/plan.tfplan`)], [json], ...withSource]) {
    const text = JSON.stringify((await openFiles(files)).review);
    expect(canaries.filter((canary) => text.includes(canary) || text.includes(btoa(canary)))).toEqual([]);
    if (plain) expect(text).toContain(plain);
  }
});

async function shownAfter(...changes) {
  const resource_changes = changes.map(([after, after_sensitive], index) => ({
    address: `test_thing.t${index}`,
    change: { actions: ["create"], before: null, after, after_sensitive },
  }));
  return analyse(await readOne({ resource_changes })).instances.map(({ detail }) => detail.after);
}

it("masks what another instance of the type marks", async () => {
  const shown = await shownAfter([{ setting: "first-value" }, { setting: true }], [{ setting: "second-value" }]);
  expect(shown).toEqual([{ setting: { $: "sensitive" } }, { setting: { $: "sensitive" } }]);
});

it("does not blank the review for a short or common secret", async () => {
  const shown = await shownAfter([{ a: "admin", b: "1" }, true], [{ user: "admin", note: "admin of zone 1" }]);
  expect(JSON.stringify(shown)).toContain("admin of zone 1");
});

it("tells that a secret changes, though both sides look alike", async () => {
  const change = { actions: ["update"], before: { password: "old-secret-1" }, after: { password: "new-secret-2" } };
  const [{ detail }] = analyse(await readOne({ resource_changes: [{ address: "test_thing.t", change }] })).instances;
  expect(detail.before).toEqual(detail.after);
  expect(detail.secretChanges).toEqual([["password"]]);
});
