import { expect, it } from "vitest";
import { readOne } from "../../../fixtures/reading.ts";
import { analyse } from "../index.ts";

const SECRET = "Zq81hT0aPx5Lm3Vb77";
const TOO_DEEP = JSON.parse(`${'{"a":'.repeat(210)}1${"}".repeat(210)}`);

const unchanged = (name, before, before_sensitive = {}) => ({
  address: `test_thing.${name}`,
  change: { actions: ["no-op"], before, after: before, before_sensitive },
});

function planWith(count, ...last) {
  const filler = Array.from({ length: count }, (_, index) => unchanged(`a[${index}]`, { id: `id-${index}` }));
  return readOne({ resource_changes: [...filler, ...last] });
}

it("masks and counts the values of a large plan on demand just as it does at once", async () => {
  const secrets = [unchanged("marked", { data: SECRET }, { data: true }), unchanged("copy", { text: `is ${SECRET}` })];
  const atOnce = analyse(await planWith(3000, ...secrets));
  const onDemand = analyse(await planWith(3000, ...secrets), { unchangedValues: "on-demand" });
  expect([atOnce.detail.masked, onDemand.detail.masked]).toEqual([2, 2]);
  expect(JSON.stringify(onDemand)).toBe(JSON.stringify(atOnce));
  expect(JSON.stringify(onDemand)).not.toContain(SECRET);
});

it("refuses a bad value of a small plan at once, and of a large plan when it is read", async () => {
  const [small, large] = [await planWith(10, unchanged("z", TOO_DEEP)), await planWith(3000, unchanged("z", TOO_DEEP))];
  expect(() => analyse(small, { unchangedValues: "on-demand" })).toThrow("nested more than");
  const { instances } = analyse(large, { unchangedValues: "on-demand" });
  expect(() => instances.at(-1).detail.before).toThrow("nested more than");
});
