import { type MadeFrom, remember, rememberWhile, tally } from "../model/collections.ts";
import { digest } from "../model/digest.ts";
import { splitFingerprint } from "../model/fingerprint.ts";
import type { Instance, Stack } from "../model/review.ts";

/** What the first part of an id is made from. */
interface Planned {
  instances: (Pick<Instance, "address" | "deposed" | "action"> & {
    detail: Pick<Instance["detail"], "unplanned" | "fingerprint">;
  })[];
}

const ACTION_DIGITS = 16;
/** Enough to tell two plans apart, and too few to confirm a guess at a hidden value. */
const VALUE_DIGITS = 4;

const ids = new WeakMap<Stack, string>();
/** While the reader types, one prediction after another has the same actions. */
const lastActions = new Map<"", MadeFrom<string>>();

function actionsDigest({ instances }: Planned): string {
  const managed = instances.filter(({ action, detail }) => action !== "no-op" || !detail.unplanned);
  const changes = (managed.length > 0 ? managed : instances).map((one) => [one.address, one.deposed, one.action]);
  return rememberWhile(lastActions, "", changes.flat(), () => digest(changes, ACTION_DIGITS));
}

function fingerprintsOf({ instances }: Planned, part: "format1" | "planned"): string[] {
  return instances.flatMap(({ detail }) => (detail.fingerprint ? [splitFingerprint(detail.fingerprint)[part]] : []));
}

function workOut(stack: Stack): string {
  const { objectPrints, outputs, plannedAt } = stack.detail;
  const changedOutputs = outputs
    .filter(({ action }) => action !== "no-op")
    .map(({ name, after }) => JSON.stringify([name, after], (_, part) => (part?.$ === "unknown" ? "unknown" : part)));
  // Nothing else in a Review distinguishes two changes to a secret.
  const time = stack.instances.some(({ detail }) => detail.secretChanges) ? plannedAt : undefined;
  const values = [fingerprintsOf(stack, "planned"), changedOutputs, objectPrints, time];
  return `${actionsDigest(stack)}-${digest(values, VALUE_DIGITS)}`;
}

/** Names "the same plan", whatever its file's name and format, and however it was trimmed since. */
export function planIdOf(stack: Stack): string {
  // Ticks on a prediction must not count for a real plan that says the same.
  return stack.detail.planId ?? remember(ids, stack, () => (stack.predicted ? "predicted-" : "") + workOut(stack));
}

/** The id that format 1 gave the plan, under which its ticks and notes may be stored. */
export function format1IdOf(stack: Planned): string {
  return actionsDigest(stack) + digest(fingerprintsOf(stack, "format1"), VALUE_DIGITS);
}

export const isFormat1Id = (id: string): boolean => !id.includes("-");

/** Whether `id` is of format 1, and names a plan with the same addresses and actions as `plan`. */
export function isFormat1Relative(id: string, plan: string): boolean {
  return isFormat1Id(id) && plan.startsWith(`${id.slice(0, ACTION_DIGITS)}-`);
}

/** Two stacks can make the very same changes. Each is then named as well, so that it is ticked on its own. */
export function withDistinctIds(stacks: Stack[]): Stack[] {
  if (stacks.length < 2) return stacks;
  // A saved plan beside its own JSON is still one plan.
  const keyOf = (stack: Stack): string => `${planIdOf(stack)} ${stack.detail.input}`;
  const counts = tally(stacks.map(keyOf));
  return stacks.map((stack, position) => {
    if (stack.detail.planId !== undefined || counts.get(keyOf(stack)) === 1) return stack;
    const { name } = stack.detail;
    const namesakes = stacks.slice(0, position).filter(({ detail }) => detail.name === name).length;
    return { ...stack, detail: { ...stack.detail, planId: `${planIdOf(stack)}-${digest([name, namesakes], 6)}` } };
  });
}
