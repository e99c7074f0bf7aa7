import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fixtureFile, fixtureJson, fixturePath } from "../../fixtures/load.ts";
import { openFiles } from "../open/index.ts";
import { compareWith } from "../query/compare.ts";
import { strayMarks } from "../query/mark-places.ts";
import { checklistOf, tickedIn } from "../query/ticks.ts";
import { isFormat1Relative, planIdOf } from "./plan-id.ts";
import { adoptedMarks, readStoredMarks } from "./stored-marks.ts";

const open = (name: string) => openFiles([fixtureFile(name)]);
const asFile = (name: string, json) => ({ name, bytes: Buffer.from(JSON.stringify(json)) });

test.each(["aws/shop-pr", "aws/deferred-policy-unknown", "features/secrets", "features/drift", "causal/01-delta"])(
  "%s is one plan as JSON and as a saved plan",
  async (name) => {
    const [json, saved] = [await open(`${name}/plan.json`), await open(`${name}/plan.tfplan`)];
    const facts = ({
      review: {
        stacks: [stack],
      },
      secretPrint,
    }) => [planIdOf(stack), stack.detail.plannedAt, stack.instances.map((_, position) => secretPrint(0, position))];
    expect(facts(saved)).toEqual(facts(json));
    const { instances } = compareWith(saved.review, json.review).stacks[0];
    expect(instances.filter(({ detail }) => ["new", "different"].includes(detail.novelty))).toEqual([]);
  },
);

test("the same change in another state is another plan", async () => {
  const text = JSON.stringify(fixtureJson("aws/deferred-module-depends-on/plan.json"));
  const idOf = async (json: string) => planIdOf((await openFiles([asFile("plan", JSON.parse(json))])).review.stacks[0]);
  expect(await idOf(text.replaceAll("123456789012", "210987654321"))).not.toBe(await idOf(text));
});

test("marks that format 1 stored are found for the plan, and each counts or is listed", async () => {
  const stored = readStoredMarks(readFileSync(fixturePath("released/1/stored-notes.json"), "utf8"));
  const [stack] = (await openFiles([fixtureFile("aws/shop-pr/plan.tfplan")], { fingerprints: "also-format-1" })).review
    .stacks;
  const list = checklistOf(stack, planIdOf(stack));
  expect(isFormat1Relative(stored.ticks[0].on.plan, list.plan)).toBe(true);
  const unsure = adoptedMarks(stored, list.plan, false);
  const ticked = [...tickedIn(list, unsure).changes].map((position) => stack.instances[position].address);
  expect(ticked).toEqual([stored.ticks[1].on.address]);
  expect(strayMarks(list, unsure)).toMatchObject({ ticks: [{ on: { cause: stored.ticks[0].on.cause } }], notes: [] });
});
