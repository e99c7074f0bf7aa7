import { expect, test } from "vitest";
import { fixtureFile } from "../../fixtures/load.ts";
import type { Review } from "../model/review.ts";
import { openInputs } from "../open/index.ts";
import { overviewOf } from "../report/overview/index.ts";
import { plainText } from "../report/phrase.ts";
import { withoutValues } from "../share/omit.ts";
import { pack, unpack } from "../share/pack.ts";
import { planIdOf } from "../share/plan-id.ts";
import { onlyResource } from "../share/subset.ts";
import { isChange } from "./actions.ts";
import { compareWith, matchStacks, seenIn } from "./compare.ts";
import { carriedMarks, follows, outlineOf } from "./compare-ticks.ts";
import { checklistOf, tickedIn } from "./ticks.ts";

async function open(cases: Record<string, string>): Promise<Review> {
  const inputs = Object.entries(cases).map(([stackName, name]) => ({
    file: fixtureFile(`${name}/plan.tfplan`),
    stackName,
  }));
  return (await openInputs(inputs)).review;
}

const changes = (review: Review) => review.stacks.flatMap((stack) => stack.instances.filter(isChange));
const novelties = (review: Review) =>
  changes(review).flatMap(({ address, detail }) => (detail.novelty ? [[address, detail.novelty]] : []));
const shop = await open({ shop: "aws/shop-pr" });
const [first, second] = changes(shop).filter(({ action, detail }) => action === "update" && !detail.secretChanges);

/** The shop as it was: without one change, with another one different, and with one more. */
function earlierShop(): Review {
  const earlier = structuredClone(shop);
  for (const instance of changes(earlier)) {
    if (instance.address === first?.address) instance.address = "aws_s3_bucket.dropped";
    if (instance.address === second?.address) instance.detail.fingerprint = "other.other";
  }
  return earlier;
}

test("finds what is new, different and gone, from a review or from its fingerprints", () => {
  const compared = compareWith(shop, earlierShop());
  expect(novelties(compared).filter(([, novelty]) => novelty !== "unsure")).toEqual([
    [first?.address, "new"],
    [second?.address, "different"],
  ]);
  expect(compared.stacks[0]?.detail.comparison?.gone).toEqual([
    { address: "aws_s3_bucket.dropped", action: first?.action },
  ]);
  expect(compareWith(shop, seenIn(earlierShop()))).toEqual(compared);
});

test("a link carries the comparison, and the overview words it", () => {
  const review = unpack(pack(compareWith(shop, earlierShop())));
  const [{ notices, sections } = { notices: [], sections: [] }] = review.stacks.map((stack) =>
    overviewOf(review, stack),
  );
  expect(notices.map(({ text }) => plainText(text)).join()).toMatch(
    /Since the earlier plan: 1 new, 1 different, .*1 gone and \d+ as before/,
  );
  expect(sections[0]?.items.map(({ text }) => plainText(text))).toEqual(
    expect.arrayContaining(["New: 1 change", "Gone: 1 change"]),
  );
});

test("a change to a secret never counts as seen, nor does one without values", async () => {
  const review = await open({ plan: "features/secrets" });
  const secret = changes(review).filter(({ detail }) => detail.secretChanges);
  expect(secret.length).toBeGreaterThan(0);
  expect(novelties(compareWith(review, review))).toEqual(secret.map(({ address }) => [address, "unsure"]));
  expect(novelties(compareWith(shop, withoutValues(shop)))).toHaveLength(changes(shop).length);
});

test("part of a review makes nothing new or gone", () => {
  const part = onlyResource(shop, first?.address ?? "");
  expect(novelties(compareWith(shop, part)).map(([, novelty]) => novelty)).not.toContain("new");
  expect(compareWith(part, shop).stacks[0]?.detail.comparison?.gone).toEqual([]);
});

test("stacks match by name, or because there is one of each", async () => {
  expect(matchStacks(["new.tfplan"], ["old.tfplan"])).toEqual([0]);
  expect(matchStacks(["a", "b", "b", "c"], ["b", "a", "b"])).toEqual([1, 0, 2, undefined]);
  const earlier = await open({ shop: "aws/shop-pr", old: "features/moved", broken: "features/drift" });
  const now = await open({ shop: "aws/shop-pr", fresh: "features/basic-actions" });
  now.detail.unreadable.push({ name: "broken", message: "It is empty." });
  const compared = compareWith(now, earlier);
  expect(compared.stacks.map(({ detail }) => detail.comparison?.earlier)).toEqual(["shop", undefined]);
  expect(compared.detail.goneStacks?.map(({ name }) => name)).toEqual(["old"]);
});

function tickedNames(review: Review, marks) {
  const [stack] = review.stacks;
  const ticked = tickedIn(checklistOf(stack, planIdOf(stack)), marks);
  return [...ticked.causes, ...[...ticked.changes].map((position) => stack.instances[position].address)];
}

const everyCauseTicked = ({ stacks: [stack] }: Review) =>
  stack.causes.map(({ id }) => ({ on: { plan: planIdOf(stack), cause: id }, done: true, at: 1 }));

test("every note carries over, and a tick only where nothing differs", () => {
  const earlier = earlierShop();
  const compared = compareWith(shop, earlier);
  const notes = changes(earlier).map(({ address }) => ({
    on: { plan: planIdOf(earlier.stacks[0]), address },
    text: address,
    at: 1,
  }));
  const carried = carriedMarks(
    compared,
    outlineOf(earlier, planIdOf),
    { ticks: everyCauseTicked(earlier), notes },
    planIdOf,
  );
  const unseen = changes(compared).filter(({ detail }) => detail.novelty);
  const barred = new Set(unseen.flatMap(({ address, causes }) => [address, ...causes]));
  const same = changes(shop).flatMap(({ address }) => (barred.has(address) ? [] : [address]));
  const sameCauses = shop.stacks[0].causes.flatMap(({ id }) => (barred.has(id) ? [] : [id]));
  expect(tickedNames(compared, carried)).toEqual([...sameCauses, ...same]);
  expect(new Set(carried.notes.map(({ text }) => text))).toEqual(new Set(notes.map(({ text }) => text)));
  expect(same.length).toBeGreaterThan(3);
});

test("a plan follows one of the same configuration, and no other", async () => {
  const outline = outlineOf(shop, planIdOf);
  expect(follows(await open({ next: "aws/shop-destroy" }), outline)).toBe(true);
  expect(follows(await open({ next: "features/count-shift" }), outline)).toBe(false);
});
