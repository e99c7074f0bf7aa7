import { isArriving, isLeaving, isManaged, isPending, lastApplied, type Subject } from "../estate.ts";
import { guessHiddenEdits } from "../guess/plan-json/hidden-edits.ts";
import { proveExistence } from "../proof/existence.ts";
import { sensitivityChanges, traceArguments } from "./arguments.ts";
import { argumentChanges, lookBehindWith } from "./data.ts";
import { Existence } from "./existence.ts";
import { named, type Reason, rootReason, statedRoot } from "./reason.ts";
import { attributeNaming } from "./starts.ts";
import { providerForced, statedReasons } from "./stated.ts";
import { traceUnchanged } from "./steady.ts";
import type { Tracing } from "./tracing.ts";
import { traceTriggers } from "./triggers.ts";
import { traceUnknowns } from "./unknowns.ts";
import { Waits } from "./waits.ts";

const aside = (reason: Reason): Reason => ({ ...reason, aside: true });

function traceChange(tracing: Tracing, subject: Subject): Reason[] {
  const { instance } = subject;
  const old = instance.action === "create" ? lastApplied(subject) : instance.before;
  const reasons = [
    ...traceArguments(tracing, subject, old, lookBehindWith(tracing)),
    ...traceTriggers(tracing, subject),
  ];
  for (const path of sensitivityChanges(subject)) {
    reasons.push(
      rootReason(subject, path, { origins: [], fallback: attributeNaming("sensitivity", subject, path) }, "stated"),
    );
  }
  return [...reasons, ...providerForced(subject, reasons)];
}

/** Why each instance changes, or does not, each looked at by itself. */
export function traceAll(tracing: Tracing): Reason[] {
  const { plan, subjects } = tracing.estate;
  const isFirstApply = subjects.filter(isManaged).every(isArriving);
  const existence = new Existence(tracing);
  const waits = new Waits(tracing);
  const traceOne = (subject: Subject): Reason[] => {
    if (!isPending(subject)) return traceUnchanged(tracing, subject);
    if (!isManaged(subject)) {
      // Comparing with the last read works out what lies behind its unknown arguments.
      argumentChanges(tracing, subject);
      return waits.explain(subject);
    }
    if (subject.instance.deposed || subject.instance.action === "forget") return [];
    if (plan.mode === "destroy") return [statedRoot(subject, named("destroy", ""))];
    if (isLeaving(subject)) return proveExistence(tracing, subject, existence.explain(subject));
    if (!isArriving(subject)) return traceChange(tracing, subject);
    const why = isFirstApply ? [statedRoot(subject, named("first-apply", ""))] : existence.explain(subject);
    return [...proveExistence(tracing, subject, why), ...traceUnknowns(tracing, subject).map(aside)];
  };
  const reasons = subjects.flatMap((subject) => [...statedReasons(subject), ...traceOne(subject)]);
  return [...reasons, ...guessHiddenEdits(tracing, reasons)];
}
