import { describe, expect, it } from "vitest";
import { stackAt } from "../../fixtures/findings.ts";
import { cases, fixtureFile, fixtureFolder, fixtureJson, hasFixture } from "../../fixtures/load.ts";
import { RULES } from "../model/finding.ts";
import { openFiles } from "../open/index.ts";

const labelled = cases()
  .map((name) => ({ name, findings: [], noFindings: [], ...fixtureJson(`${name}/truth.json`) }))
  .filter(({ findings, noFindings }) => findings.length + noFindings.length > 0);

const named = ({ rule, address }) => `${rule} ${address}`;
const missed = (stack, expected) => expected.filter((one) => !stack.findings.map(named).includes(named(one)));
const falseAlarms = (stack, rules) => stack.findings.filter(({ rule }) => rules.includes(rule));

describe.each(labelled)("$name", ({ name, findings, noFindings }) => {
  it("raises what it should from the saved plan", async () => {
    const stack = await stackAt(name);
    expect([missed(stack, findings), falseAlarms(stack, noFindings)]).toEqual([[], []]);
    expect(stack.detail.uncheckedRules).toEqual([]);
  });

  it("from JSON raises it too, or says that the rule was not checked", async () => {
    const stack = await stackAt(`${name}/plan.json`);
    // The JSON of a targeted plan that leaves nothing out can look untargeted.
    const excused = [...stack.detail.uncheckedRules, ...(stack.targeting ? [] : ["target-skipped"])];
    const unexcused = missed(stack, findings).filter(({ rule }) => !excused.includes(rule));
    expect([unexcused, falseAlarms(stack, noFindings)]).toEqual([[], []]);
  });
});

it("has a page for each rule", () => {
  expect(RULES.filter((rule) => !hasFixture(`../docs/findings/${rule}.md`))).toEqual([]);
});

it.each(["aws/shop-create", "features/first-apply", "aws/read-own-ecr-create-ok"])(
  "raises nothing on the first apply of %s",
  async (name) => {
    for (const file of ["plan.tfplan", "plan.json"]) expect((await stackAt(`${name}/${file}`)).findings).toEqual([]);
  },
);

it("raises only the failed lookup on a first apply that has one", async () => {
  expect((await stackAt("findings/errored")).findings.map(named)).toEqual([
    'read-own-resource module.reader["high"].data.aws_sns_topic.this',
  ]);
});

it.each(["features/no-changes", "features/refresh-only", "other-inputs/state-v4.tfstate"])(
  "has nothing to raise, and nothing unchecked, in %s",
  async (name) => {
    const { findings, detail } = await stackAt(name);
    expect([findings, detail.uncheckedRules]).toEqual([[], []]);
  },
);

it("checks from JSON with its source what JSON alone hides", async () => {
  const json = fixtureFile("features/always-changes/plan.json");
  const [alone] = (await openFiles([json])).review.stacks;
  expect([alone.findings, alone.detail.uncheckedRules]).toEqual([[], expect.arrayContaining(["always-changes"])]);

  const files = [{ ...json, name: "plan.json" }, ...fixtureFolder("features/always-changes/after")];
  const [withSource] = (await openFiles(files)).review.stacks;
  expect(withSource.findings).toEqual((await stackAt("features/always-changes")).findings);
  expect(withSource.detail.uncheckedRules).toEqual([]);
});
