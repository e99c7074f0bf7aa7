import { parseAddress } from "../../model/address.ts";
import { type ApplyLog, type Invoked, type LoggedStep, TOTALLED } from "../../model/applied.ts";

/** The steps that an "Apply complete!" line counts. It can miscount a deposed object. */
const isCounted = ({ address, action, deposed }: LoggedStep): boolean =>
  action !== "read" && !deposed && parseAddress(address)?.resource?.mode === "managed";

/**
 * Runs that apply saved plans follow each other with no line between them. So an "Apply complete!" closes only the
 * steps that it can account for: an error, or more steps than it counts, belong to a run before it that did not succeed.
 */
export function splitAtSuccess(log: ApplyLog, stepsBeforeError: number): ApplyLog[] {
  const { steps, errors, totals, invocations } = log;
  if (!totals) return [log];
  const counted = TOTALLED.map(() => new Set<string>());
  const isTooMany = (step: LoggedStep): boolean => {
    const at = TOTALLED.indexOf(step.action);
    return isCounted(step) && (counted[at]?.add(step.address).size ?? 0) > (totals[at] ?? 0);
  };
  const start = steps.findLastIndex(isTooMany) + 1;
  // Another program's "Error:" may stand in the middle of a run.
  const isExact = `${counted.map(({ size }) => size)}` === `${totals}` && steps.every(({ state }) => state === "done");
  if (start === 0 && (errors.length === 0 || (isExact && stepsBeforeError > 0))) return [log];
  const at = errors.length > 0 ? Math.max(start, stepsBeforeError) : start;
  const own = new Set(steps.slice(at).map(({ address }) => address));
  const isOwn = ({ trigger = "" }: Invoked): boolean => own.has(trigger);
  return [
    { ...log, steps: steps.slice(0, at), invocations: invocations.filter((one) => !isOwn(one)), totals: undefined },
    { label: log.label, steps: steps.slice(at), invocations: invocations.filter(isOwn), errors: [], totals },
  ];
}
