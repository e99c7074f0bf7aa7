// How each stack of a review stands to the plans that this browser has seen before.

import { isSameChange } from "../../model/fingerprint.ts";
import { type Marks, mergeMarks, NO_MARKS, targetKey } from "../../model/marks.ts";
import type { Review, Stack } from "../../model/review.ts";
import { compareWith } from "../../query/compare.ts";
import { carriedMarks, follows, isSameState, type Outline, outlineOf } from "../../query/compare-ticks.ts";
import type { Checklist } from "../../query/ticks.ts";
import { isFormat1Relative, planIdOf } from "../../share/plan-id.ts";

/** One plan of one stack, in outline. */
export interface Version {
  plan: string;
  outline: Outline;
  /** The id of the plan that it came after. */
  previous?: string;
  /** Set while it is open. `key` is that of its inputs, if it was read from the plan itself. */
  open?: { key?: string; omitted: number };
}

export const alone = (review: Review, stack: Stack): Review => ({
  ...review,
  stacks: [stack],
  detail: { ...review.detail, unreadable: [] },
});

export function versionOf(review: Review, stack: Stack, checklist?: Checklist): Version {
  const outline = outlineOf(alone(review, stack), planIdOf);
  const stacks = outline.stacks.map((one) => ({ ...one, checklist: checklist ?? one.checklist }));
  return { plan: planIdOf(stack), outline: { ...outline, stacks } };
}

const nameOf = ({ outline }: Version): string | undefined => outline.seen.stacks[0]?.name;
const timeOf = ({ outline }: Version): number | undefined => outline.stacks[0]?.plannedAt;

/** Positive if the stack was planned later, and 0 if either does not say. */
const laterBy = ({ detail }: Stack, version: Version): number =>
  (detail.plannedAt ?? Number.NaN) - (timeOf(version) ?? Number.NaN) || 0;

/** Plans with one id can still differ in a secret, or behind an unknown value. */
export function isSamePlan(now: Checklist, { plan, outline }: Version): boolean {
  if (now.plan !== plan) return false;
  const earlier = new Map(
    [...(outline.stacks[0]?.checklist.changes.values() ?? [])].map((change) => [targetKey(change.on), change]),
  );
  return [...now.changes.values()].every(({ on, fingerprint, secretPrint }) => {
    const then = earlier.get(targetKey(on));
    const secretsDiffer = secretPrint && then?.secretPrint && secretPrint !== then.secretPrint;
    return (
      !secretsDiffer && !(fingerprint && then?.fingerprint && isSameChange(fingerprint, then.fingerprint) === false)
    );
  });
}

/** Without objects to tell two states apart, it takes the same name, or one stack that replaces the only open one. */
function isOfStack(review: Review, stack: Stack, version: Version, isOneForOne: boolean): boolean {
  const [other] = version.outline.stacks;
  if (!other || stack.detail.input === "state" || !follows(alone(review, stack), version.outline)) return false;
  if (stack.detail.objectPrints?.length && other.objectPrints?.length) return isSameState(stack.detail, other);
  return nameOf(version) === stack.detail.name || (isOneForOne && !!version.open);
}

/** The versions of a stack, the open one first and then the newest. `versions` start with the one seen last. */
export function versionsOfStack(review: Review, stack: Stack, versions: Version[]): Version[] {
  const isOneForOne = review.stacks.length === 1 && versions.filter(({ open }) => open).length === 1;
  const related = versions.filter((version) => isOfStack(review, stack, version, isOneForOne));
  const named = related.filter((version) => nameOf(version) === stack.detail.name);
  return (review.stacks.length > 1 && named.length > 0 ? named : related).sort(
    (a, b) => Number(!!b.open) - Number(!!a.open) || (timeOf(b) ?? 0) - (timeOf(a) ?? 0),
  );
}

/** The plan that a stack came after. A plan that undoes an edit has the id of an older one, so time decides first. */
export function predecessorOf(stack: Stack, list: Checklist, related: Version[], all: Version[]): Version | undefined {
  const known = related.filter((version) => laterBy(stack, version) >= 0);
  const same = known.find(
    (version, at) => isSamePlan(list, version) && (at === 0 || (laterBy(stack, version) === 0 && !known[0]?.open)),
  );
  if (same) return all.find(({ plan }) => plan === same.previous && plan !== list.plan);
  return known[0];
}

/** How a link or page stands to what is open, if it should only hand over its marks. */
export function replyKind(review: Review, lists: Checklist[], versions: Version[]): "same" | "late" | undefined {
  const omitted = review.detail.omitted.length + (review.detail.hidden?.length ?? 0);
  const kinds = review.stacks.map((stack, at) => {
    const list = lists[at] as Checklist;
    const same = versions.find((one) => one.open && (isSamePlan(list, one) || isFormat1Relative(list.plan, one.plan)));
    if (same?.open) return same.open.key !== undefined || same.open.omitted < omitted ? "same" : undefined;
    const [open] = versionsOfStack(review, stack, versions);
    if (!open?.open) return undefined;
    const wasReplaced = versions.some(({ plan }) => plan === list.plan);
    return laterBy(stack, open) < 0 || (laterBy(stack, open) === 0 && wasReplaced) ? "late" : undefined;
  });
  if (kinds.includes("late")) return "late";
  return kinds.length > 0 && kinds.every(Boolean) ? "same" : undefined;
}

/** The marks of another plan of one stack, copied to it. */
export function marksFrom({ outline }: Version, marks: Marks, review: Review, stack: Stack): Marks {
  return carriedMarks(compareWith(alone(review, stack), outline.seen), outline, marks, planIdOf);
}

/** The marks of a reply about older plans, copied to each stack that it is about. */
export function marksOfReply(versions: Version[], marks: Marks, review: Review): Marks {
  const asOpen = versions.map((version) => ({ ...version, open: { omitted: 0 } }));
  const carried = review.stacks.map((stack) => {
    const [version] = versionsOfStack(review, stack, asOpen);
    return version ? marksFrom(version, marks, review, stack) : NO_MARKS;
  });
  return mergeMarks(...carried);
}
