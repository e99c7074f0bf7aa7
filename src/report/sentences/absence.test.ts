// Every lens, over each kind of input: it may say that there is none of something only where the input can show that.
import { describe, expect, it } from "vitest";
import { fixtureFile } from "../../../fixtures/load.ts";
import { textOf } from "../../../fixtures/reading.ts";
import { openFiles } from "../../open/index.ts";
import { coverageOf } from "../../query/coverage.ts";
import { NO_WHAT_IF, scopeOf } from "../../query/lenses/scope.ts";
import { onlyResource } from "../../share/subset.ts";
import { whatIfReport } from "../lenses/what-if.ts";
import { reviewMarkdown } from "../markdown/index.ts";
import { plainText } from "../phrase.ts";
import { reviewText } from "../terminal/index.ts";

const opened = async (name) => (await openFiles([fixtureFile(name)])).review;
const pasted = async (text) => (await openFiles([{ name: "plan.txt", bytes: Buffer.from(text) }])).review;
const changed = (review, change) => ({ ...review, stacks: review.stacks.map(change) });

const CASE = "aws/deferred-module-depends-on";
const printed = textOf(`${CASE}/plan.txt`);
const created = () => opened("actions/plan.tfplan");

/** All that is said of a review: its overview and lenses, each resource, and a what-if for each. */
function saidOf(review) {
  const [stack] = review.stacks;
  const addresses = stack.instances.map(({ address }) => address);
  const text = (address) => reviewText(review, { colour: false, width: 2000, all: true, address });
  const whatIfs = addresses.map((_, at) => scopeOf(stack, { ...NO_WHAT_IF, addresses: addresses.slice(at) }));
  const gists = whatIfs.map((scope) => plainText(whatIfReport(stack, scope).gist));
  return [reviewMarkdown(review), ...[undefined, ...addresses].map(text), ...gists].join("\n");
}

const OF_CHANGES = /No data source waits|Nothing is (destroyed|replaced)|destroys nothing\.|No changes\b|Plan: \d/;
const OF_THE_REST = /No change is left for later|Nothing else changes/;
const OF_REFERENCES =
  /causes no update|would change anyway\.|takes a value that is unknown until apply\.|Nothing depends on it/;

const INPUTS = {
  "a printed plan": [
    () => pasted(printed),
    { dependencies: "no-configuration" },
    [OF_REFERENCES, /Nothing else changes/],
  ],
  "plan JSON": [
    () => opened(`${CASE}/plan.json`),
    { dependencies: "references-only" },
    [/Nothing depends on it|Nothing else changes/],
  ],
  "a text that is cut off": [
    () => pasted(textOf("actions/plan.txt").split("# terraform_data.next")[0]),
    { changes: "cut-off" },
    [OF_CHANGES, OF_THE_REST, OF_REFERENCES, /no sign of/],
  ],
  "a plan that failed": [
    async () => changed(await created(), (stack) => ({ ...stack, detail: { ...stack.detail, errored: true } })),
    { changes: "failed" },
    [OF_CHANGES, OF_THE_REST],
  ],
  "a prediction that is not sure": [
    async () => changed(await created(), (stack) => ({ ...stack, predicted: true, undecided: ["module.m"] })),
    { changes: "unsure" },
    [OF_CHANGES, OF_THE_REST],
  ],
  "a trimmed review": [
    async () => onlyResource(await created(), "module.m"),
    { changes: "trimmed" },
    [/No data source waits|Nothing is (destroyed|replaced)|No dangers/, OF_THE_REST, OF_REFERENCES],
  ],
  "a targeted plan": [
    () => opened("targeted/plan.tfplan"),
    { changes: undefined, configuration: "targeted" },
    [OF_THE_REST],
  ],
  "a printed targeted plan": [
    () => opened("targeted/plan.txt"),
    { resources: "unlisted" },
    [OF_THE_REST, /\b0 (resources left out|pulled in)|plan JSON/],
  ],
  "a state": [
    () => opened("other-inputs/state-v4.tfstate"),
    { changes: "state" },
    [OF_CHANGES, OF_THE_REST, OF_REFERENCES],
  ],
};

describe.each(Object.entries(INPUTS))("%s", (_, [open, coverage, claims]) => {
  it("is not taken to show more than it does", async () => {
    const review = await open();
    expect(coverageOf(review.stacks[0])).toMatchObject(coverage);
    const said = saidOf(review);
    for (const claim of claims) expect(claim.exec(said)?.[0]).toBeUndefined();
    expect(said).toMatch(/whyplan cannot tell .*To be sure, /);
  });
});

it("says that there is none where a saved plan shows it", async () => {
  const said = saidOf(await created());
  for (const claim of [OF_CHANGES, OF_THE_REST]) expect(said).toMatch(claim);
  expect(said).not.toContain("cannot tell");
});

it("says what needs a resource that -target pulled in", async () => {
  expect(saidOf(await opened("targeted/plan.tfplan"))).toMatch(/pulled it in, because `\S+` depends on it/);
});
