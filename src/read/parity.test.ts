import { describe, expect, it } from "vitest";
import { cases, fixtureJson, hasFixture } from "../../fixtures/load.ts";
import { readFixture } from "../../fixtures/reading.ts";
import { startsWith } from "../model/path.ts";
import { isFields, Unknown } from "../model/value.ts";
import { isOlder } from "../model/version.ts";

/** JSON has no hints on unknowns. The order of keys counts. */
function comparable(value) {
  if (value instanceof Unknown) return "(unknown)";
  if (Array.isArray(value)) return value.map(comparable);
  return isFields(value) ? Object.entries(value).map(([key, child]) => ({ key, value: comparable(child) })) : value;
}

const sides = (change) => ({
  action: change.action,
  before: comparable(change.before),
  after: comparable(change.after),
});

const described = (plan) => (instance) => ({
  ...instance,
  ...sides(instance),
  drift: instance.drift && sides(instance.drift),
  dependencies: plan.stored(instance)?.dependencies,
  tainted: plan.stored(instance)?.tainted,
});

const covered = (paths, by) => paths.every((path) => by.some((mark) => startsWith(path, mark)));

const pairs = cases()
  .flatMap((name) => [`${name}/plan`, `${name}/targeted`])
  .filter((stem) => hasFixture(`${stem}.json`) && hasFixture(`${stem}.tfplan`));

describe("a saved plan and its JSON", () => {
  it.each(pairs)("agree on %s", async (stem) => {
    const saved = await readFixture(`${stem}.tfplan`);
    const json = await readFixture(`${stem}.json`);

    for (const field of ["version", "mode", "complete", "checks", "postponed", "invocations", "relevantAttributes"]) {
      expect(saved[field], field).toEqual(json[field]);
    }
    if (!isOlder(saved.version, "1.6")) expect(saved.errored).toBe(json.errored);
    expect(saved.tool).toBe(json.tool);
    expect(saved.instances.map(described(saved))).toEqual(json.instances.map(described(json)));
    expect(saved.outputs.map((output) => [output.name, sides(output), output.sensitiveAfter])).toEqual(
      json.outputs.map((output) => [output.name, sides(output), output.sensitiveAfter]),
    );
    for (const [name, value] of saved.variables) expect(value, name).toEqual(json.variables.get(name));

    saved.instances.forEach((instance, index) => {
      const other = json.instances[index];
      // JSON adds what the provider's schema marks. A saved plan has that from 1.8 on, on the side that exists already.
      if (instance.planned && instance.before !== null && !isOlder(saved.version, "1.8")) {
        expect(covered(other.sensitiveBefore, instance.sensitiveBefore), instance.address).toBe(true);
      }
      if (
        instance.planned &&
        instance.after !== null &&
        !isOlder(saved.version, "1.8") &&
        instance.action !== "replace"
      ) {
        expect(covered(other.sensitiveAfter, instance.sensitiveAfter), instance.address).toBe(true);
      }
    });
  });
});

describe("the changes add up to the CLI's own summary", () => {
  it.each(cases().filter((name) => fixtureJson(`${name}/truth.json`).summary))("in %s", async (name) => {
    const { instances } = await readFixture(`${name}/plan.tfplan`);
    const count = (...actions) => instances.filter(({ action }) => actions.includes(action)).length;
    expect(fixtureJson(`${name}/truth.json`).summary).toMatchObject({
      add: count("create", "replace"),
      change: count("update"),
      destroy: count("delete", "replace"),
    });
  });
});
