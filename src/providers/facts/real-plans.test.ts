import { expect, test } from "vitest";
import { cases, fixtureFile } from "../../../fixtures/load.ts";
import { judgeFacts } from "../../../fixtures/real-changes.ts";
import { readPlans } from "../../read/index.ts";

test("the facts tell an update from a replacement as the real providers did", async () => {
  const plans = await Promise.all(cases().map((name) => readPlans(fixtureFile(`${name}/plan.tfplan`))));
  const judged = plans.flat().flatMap(judgeFacts);
  expect(judged.filter(({ verdict }) => verdict === "wrong")).toEqual([]);
  for (const action of ["update", "replace"]) {
    const all = judged.filter((change) => change.action === action);
    expect(all.filter(({ verdict }) => verdict === "right").length).toBeGreaterThan(0.9 * all.length);
  }
}, 60_000);
