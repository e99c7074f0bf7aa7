import {
  type Applied,
  type Apply,
  type ApplyLog,
  type LoggedStep,
  type Outcome,
  type StepAction,
  TOTALLED,
} from "../../model/applied.ts";
import { groupBy } from "../../model/collections.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { placeErrors } from "./errors.ts";
import { blockedBy, lacksStart, withImpliedHalf } from "./lost-start.ts";

const MAX_ERRORS = 1_000;
const MAX_MESSAGE_LENGTH = 1_500;
const STEP_ACTIONS: StepAction[] = ["create", "update", "delete", "read"];

/** The calls to a provider that an instance's action takes. Moving, importing and forgetting take none. */
export function plannedSteps({ action }: Instance): StepAction[] {
  return action === "replace" ? ["delete", "create"] : STEP_ACTIONS.filter((step) => action.split(",").includes(step));
}

function resultOf({ totals, errors, steps, invocations }: ApplyLog): Apply["result"] {
  if (totals) return "succeeded";
  return errors.length > 0 || [...steps, ...invocations].some(({ state }) => state === "failed") ? "failed" : "unknown";
}

/** Hands each logged step to the instance that it was planned for, and gives back those that are left. */
function matchSteps(
  instances: Instance[],
  log: ApplyLog,
): { matched: Map<Instance, LoggedStep[]>; left: LoggedStep[] } {
  const waiting = groupBy(log.steps, ({ action, address }) => `${action} ${address}`);
  const matched = new Map<Instance, LoggedStep[]>();
  const take = (instance: Instance, action: StepAction): LoggedStep[] => {
    const steps = waiting.get(`${action} ${instance.address}`) ?? [];
    const exact = steps.findIndex(({ deposed }) => deposed === instance.deposed);
    // Only the printed log names a deposed object. A replacement that creates first deposes the old one under a new key.
    const at = exact >= 0 || !instance.deposed ? Math.max(exact, 0) : steps.findIndex(({ deposed }) => !deposed);
    return at >= 0 ? steps.splice(at, 1) : [];
  };
  const deposedFirst = instances.toSorted((a, b) => Number(!!b.deposed) - Number(!!a.deposed));
  for (const instance of deposedFirst)
    matched.set(
      instance,
      plannedSteps(instance).flatMap((action) => take(instance, action)),
    );
  return { matched, left: [...waiting.values()].flat() };
}

function outcomeOf(
  instance: Instance,
  steps: LoggedStep[],
  result: Apply["result"],
  hasError: boolean,
): Outcome | undefined {
  const planned = plannedSteps(instance).length;
  const done = steps.filter(({ state }) => state === "done").length;
  if (planned === 0) return result === "succeeded" ? "done" : hasError ? "failed" : undefined;
  if (steps.some(({ state }) => state === "failed")) return "failed";
  // A postcondition can still fail after this, but the change has been made.
  if (done === planned) return "done";
  if (result === "unknown") return undefined;
  return hasError ? "failed" : done > 0 ? "partial" : "skipped";
}

function leftOf({ action, detail }: Instance, steps: LoggedStep[], result: Apply["result"]): Applied["left"] {
  const [create, destroy] = ["create", "delete"].map((wanted) => steps.find((step) => step.action === wanted));
  if (create?.state === "failed" && create.provisioned) return "tainted";
  if (action === "replace" && result !== "succeeded") {
    if (destroy?.state === "done" && create?.state !== "done" && !detail.createsFirst) return "missing";
    if (create?.state === "done" && destroy?.state !== "done" && detail.createsFirst) return "deposed";
  }
  return create?.state === "failed" ? "maybe-tainted" : undefined;
}

/** Gives each change of a stack its outcome. `mask` makes the text of an error safe for a Review. */
export function withOutcomes(stack: Stack, log: ApplyLog, mask: (text: string) => string): Stack {
  const result = resultOf(log);
  const changes = stack.instances.filter(
    ({ action, movedFrom, imported }) => action !== "no-op" || movedFrom || imported,
  );
  const { matched, left } = matchSteps(changes, log);
  const errors = placeErrors(log, matched);
  const failing = new Set(errors.map(({ address }) => address));
  const { add, change, destroy } = stack.summary;
  // The totals vouch for steps whose lines are missing, as when only the end of a log was copied.
  const counted = TOTALLED.filter((_, at) => log.totals?.[at] === [add, change, destroy][at]);
  const isVouchedFor = (instance: Instance): boolean =>
    counted.length === TOTALLED.length ||
    (result === "succeeded" && plannedSteps(instance).every((step) => counted.includes(step)));
  const hasFailed = (instance: Instance, action: StepAction): boolean => {
    const state = matched.get(instance)?.find((step) => step.action === action)?.state;
    return state ? state !== "done" : failing.has(instance.address);
  };
  // Without its start, a log shows that a change never started only if that change waits for one that failed.
  const blocked = lacksStart(stack, log, matched) ? blockedBy(stack, hasFailed) : undefined;
  const instances = stack.instances.map((instance): Instance => {
    const logged = matched.get(instance);
    if (!logged) return instance;
    // The printed log has no line for a step that fails.
    const ended = (step: LoggedStep): LoggedStep["state"] =>
      step.state !== "running" || result === "unknown" ? step.state : result === "failed" ? "failed" : "done";
    const steps = withImpliedHalf(instance, logged).map((step) => ({ ...step, state: ended(step) }));
    const hasError =
      failing.has(instance.address) && (!instance.deposed || steps.some(({ state }) => state === "failed"));
    const applied: Applied = {
      steps: steps.map(({ action, state, seconds }) => ({ action, state, seconds })),
      left: leftOf(instance, steps, result),
    };
    const told = isVouchedFor(instance) ? "done" : outcomeOf(instance, steps, result, hasError);
    const outcome = told === "skipped" && blocked && !blocked.has(instance) ? undefined : told;
    return { ...instance, outcome, detail: { ...instance.detail, applied } };
  });
  const shortened = (text: string): string =>
    text.length > MAX_MESSAGE_LENGTH ? `${text.slice(0, MAX_MESSAGE_LENGTH)}…` : text;
  const safe = (text: string | undefined): string | undefined => text && shortened(mask(text));
  const known = new Set([...stack.instances, ...stack.detail.invocations].map(({ address }) => address));
  const safeAddress = (address: string): string => (known.has(address) ? address : mask(address));
  const apply: Apply = {
    result,
    errors: (result === "succeeded" ? [] : errors.slice(0, MAX_ERRORS)).map(({ address, message, file, line }) => ({
      address: address && safeAddress(address),
      message: safe(message),
      file: safe(file),
      line,
    })),
    unplanned: left.flatMap(({ address, action }) =>
      action === "read" ? [] : { address: safeAddress(address), action },
    ),
  };
  if (log.invocations.length > 0)
    apply.invocations = log.invocations.map(({ address, trigger, state }) => ({
      address: safeAddress(address),
      trigger: trigger && safeAddress(trigger),
      state,
    }));
  return { ...stack, instances, detail: { ...stack.detail, apply } };
}
