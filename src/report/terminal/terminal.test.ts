import { describe, expect, it } from "vitest";
import { cases, fixtureFile } from "../../../fixtures/load.ts";
import { instance, reviewOf, stackOf } from "../../../fixtures/sketch.ts";
import { Refusal } from "../../model/refusal.ts";
import { openFiles } from "../../open/index.ts";
import { isChange } from "../../query/actions.ts";
import { overviewOf } from "../overview/index.ts";
import { plainText } from "../phrase.ts";
import { explanationOf } from "../resource/explanation.ts";
import { reviewText } from "./index.ts";

const open = async (...names) => (await openFiles(names.map((name) => fixtureFile(name)))).review;
const text = async (name, address?) => reviewText(await open(name), { colour: false, width: 1000, address });

describe("the deferred module", () => {
  const subnet = "module.zones.aws_subnet.private[0]";

  it("tells the story of a replaced subnet, with its source lines", async () => {
    const review = await open("aws/deferred-module-depends-on/plan.tfplan");
    const [stack] = review.stacks;
    const overview = overviewOf(review, stack);
    expect(overview.headline).toBe("4 changes, 1 cause");
    expect(plainText(overview.causes[0].title)).toBe("tags.cost_centre on aws_vpc.main");
    expect(plainText(overview.causes[0].change)).toBe('"1100" → "2400"');
    const { chains, diff } = explanationOf(
      stack,
      stack.instances.findIndex(({ address }) => address === subnet),
    );
    expect(chains[0].steps.map((step) => plainText(step.text))).toEqual([
      'aws_vpc.main is updated: tags.cost_centre goes from "1100" to "2400".',
      "module.zones waits for it, so data.aws_availability_zones.open is not read until apply.",
      "availability_zone takes names[0] from that read, so it is unknown.",
      'An unknown availability_zone forces replacement, even if it turns out to be "us-east-1a" again.',
    ]);
    expect(chains[0].steps[1].excerpt.text).toContain("depends_on");
    expect(diff.changes).toMatchObject([{ label: "availability_zone", forces: true, unknown: true }]);
  });

  it("tells it from plan JSON too", async () => {
    expect(await text("aws/deferred-module-depends-on/plan.json", subnet)).toMatch(
      /cost_centre.*waits for.*forces replacement/s,
    );
  });

  it("refuses an unknown address, and offers a near one", async () => {
    const refusal = await text("aws/deferred-module-depends-on/plan.json", "aws_vpc.man").catch((error) => error);
    expect(refusal).toBeInstanceOf(Refusal);
    expect(refusal.advice).toBe("Did you mean aws_vpc.main?");
  });
});

it.each([
  ["features/secrets/plan.json", "P384"],
  ["features/secrets/plan.tfplan", "P384"],
  ["features/errored/plan.json", "Planning failed."],
  ["features/destroy-mode/plan.tfplan", "This is a destroy plan."],
  ["features/refresh-only/plan.tfplan", "This plan is refresh-only."],
  ["features/target/plan.tfplan", "This plan is targeted"],
  ["features/no-changes/plan.json", "No changes."],
  ["features/outputs-only/plan.json", "OUTPUTS THAT CHANGE"],
  ["features/drift/plan.json", "CHANGED OUTSIDE TERRAFORM"],
  ["features/check-blocks/plan.json", "CHECKS"],
  ["features/ephemeral-and-actions/plan.json", "ACTIONS THAT APPLY RUNS"],
  ["other-inputs/state-v4.tfstate", "needed by"],
])("shows for %s: %s", async (name, expected) => {
  expect(await text(name)).toContain(expected);
});

it("tells a block that only changes alike by its own value, and the real reason before a move", async () => {
  expect(await text("features/basic-actions/plan.tfplan", "terraform_data.swapped")).toContain(
    '1. `terraform_data.swapped` is replaced: `triggers_replace` goes from "v1" to "v2".',
  );
  expect(await text("features/moved/plan.tfplan", "terraform_data.c2")).toMatch(/forces replacement.*is moved here/s);
});

it("does not list null against empty as drift", async () => {
  expect(await text("aws/deferred-module-depends-on/plan.json")).not.toContain("CHANGED OUTSIDE");
});

it("gives the verdict and the causes before the findings", async () => {
  expect(await text("aws/shop-pr/plan.tfplan")).toMatch(
    /^.*\n2 dangers and 2 warnings\. Replaces [\s\S]*?\nPlan: [\s\S]*\nCAUSES\n[\s\S]*\nLOOK BEFORE[\s\S]*\nWHAT CHANGES\n/,
  );
});

it("is short for 3,000 like changes, and names each with all", () => {
  const values = { before: { size: 1 }, after: { size: 2 } };
  const instances = Array.from({ length: 3_000 }, (_, at) => instance(`test_disk.d${at}`, "update", values));
  const review = reviewOf(
    stackOf(
      instances,
      instances.map((_, to) => ({ to, into: ["size"] })),
    ),
  );
  const [short, whole] = [false, true].map((all) => reviewText(review, { colour: false, width: 120, all }));
  expect(short.split("\n").length).toBeLessThan(40);
  expect(whole.match(/size: 1 → 2/g)).toHaveLength(3_000);
});

it("tells several stacks as one review, as the comment does", async () => {
  const review = await open("features/moved/plan.json", "features/import/plan.json");
  const whole = reviewText(review, { colour: false, width: 100 });
  expect(whole.match(/^(Plan:|STACKS|CAUSES|WHAT CHANGES)/gm)).toEqual(["Plan:", "STACKS", "CAUSES", "WHAT CHANGES"]);
  expect(whole).toMatch(/CAUSES.*In `features\/moved`.*WHAT CHANGES/s);
  expect(whole).toMatch(/CAUSES.*In `features\/import`.*WHAT CHANGES/s);
});

const everyInput = [...cases("features"), "aws/shop-pr", "causal/03-indigo"].flatMap((name) => [
  `${name}/plan.json`,
  `${name}/plan.tfplan`,
]);

it.each(everyInput)("lists and explains every change of %s", async (name) => {
  const review = await open(name);
  const [stack] = review.stacks;
  const { causes } = overviewOf(review, stack);
  const listed = new Set(causes.flatMap(({ rows }) => rows.flatMap((row) => row.instances)));
  stack.instances.forEach((instance, position) => {
    const { chains, whyNot } = explanationOf(stack, position);
    for (const step of [...chains.flatMap((chain) => chain.steps), ...whyNot]) {
      expect(plainText(step.text)).toMatch(/\.$/);
      expect(plainText(step.text)).not.toMatch(/undefined|\[object|does not hold the steps/);
      expect(step.text).not.toContainEqual({ code: "" });
    }
    if (!isChange(instance)) return;
    expect(listed, instance.address).toContain(position);
    expect(chains.length, instance.address).toBeGreaterThan(0);
  });
});
