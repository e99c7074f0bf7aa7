import { forcesReplacement } from "../explain/causes/spread.ts";
import type { Reason } from "../explain/reasons/reason.ts";
import { isManaged, type ResourceInstance } from "../language/module-tree.ts";
import { sameValueOrPolicy } from "../language/policies/policy.ts";
import { groupBy, reachable, remember, uniqueBy } from "../model/collections.ts";
import { type Evidence, weakest } from "../model/review-parts.ts";
import { childOf, valueAt } from "../model/value.ts";
import type { Inspection, Raised } from "./inspection.ts";

const isDeferred = (resource: ResourceInstance): boolean => !isManaged(resource) && resource.instance.action === "read";

/** The deferred reads behind these links, through any other deferred reads. */
function readsBehind(inspection: Inspection, links: Reason[]): Set<ResourceInstance> {
  const passed = new Set<ResourceInstance[]>();
  const sourcesOf = ({ kind, source }: Reason): ResourceInstance[] => {
    if (kind !== "unknown" || !source || passed.has(source.resources)) return [];
    passed.add(source.resources);
    return source.resources.filter(isDeferred);
  };
  const before = (read: ResourceInstance): ResourceInstance[] => inspection.reasonsInto(read).flatMap(sourcesOf);
  return new Set(reachable(links.flatMap(sourcesOf), before).keys());
}

/** An unknown argument comes first, since the read would wait for it whatever else were put right. */
function deferralOf(inspection: Inspection, read: ResourceInstance): Reason | undefined {
  const reasons = inspection.reasonsInto(read);
  return (
    reasons.find(({ kind }) => kind === "unknown") ??
    reasons.find(({ start }) => start?.fallback.kind === "always-deferred") ??
    reasons.find(({ kind }) => kind === "wait")
  );
}

/** The first in a row of reads that each wait for the result of the one before. */
function firstInRow(
  inspection: Inspection,
  read: ResourceInstance,
  firsts: Map<ResourceInstance, ResourceInstance>,
): ResourceInstance {
  const row = new Set([read]);
  let first = read;
  for (const member of row) {
    first = firsts.get(member) ?? member;
    const { kind, source } = (!firsts.has(member) && deferralOf(inspection, member)) || {};
    const [earlier] = kind === "unknown" && source ? source.resources : [];
    if (earlier && isDeferred(earlier)) row.add(earlier);
  }
  for (const member of row) firsts.set(member, first);
  return first;
}

/** It reads back a resource of its own type, which has all that its readers take. */
function readsBack(read: ResourceInstance, source: ResourceInstance | undefined, taken: Reason[]): boolean {
  if (source?.instance.type !== read.instance.type || source.module !== read.module) return false;
  const has = (name: string | number | undefined): boolean => childOf(source.instance.after, name ?? "") !== undefined;
  return taken.length > 0 && taken.every((link) => has(link.source?.path[0]));
}

function describe(
  inspection: Inspection,
  read: ResourceInstance,
  taken: Reason[],
): Raised<"deferred-cascade">["detail"] {
  const deferral = deferralOf(inspection, read);
  if (!deferral) return { evidence: "inferred" };
  const { kind, wait, waiter, route, evidence, source: from } = deferral;
  const [source] = from?.resources ?? [];
  const cause = kind === "root" ? "always" : (wait ?? "unknown");
  const isReadBack = (cause === "reference" || cause === "unknown") && readsBack(read, source, taken);
  // It may look up the very object that changes, and then it does well to wait.
  const isOwnType = cause === "reference" && source?.instance.type === read.instance.type;
  const [entry] = kind === "wait" ? route : [];
  return {
    evidence,
    variant: isReadBack ? "read-back" : isOwnType ? "own-type" : cause,
    paths: uniqueBy(taken.map((link) => link.source?.path.slice(0, 1) ?? [])),
    other: source && { address: source.instance.address, path: inspection.safePath(source, from?.path ?? []) },
    // Keys are left off: one may be a secret, and the whole block is what a read waits for.
    wait: entry && { entry: entry.name.replace(/\[.*/s, ""), call: waiter },
  };
}

/**
 * Whether a read will give its reader what it gave before. A saved plan holds the last result. Without that, the
 * reader's old value has to show it.
 */
function givesTheSame({ foresight, tree }: Inspection, read: ResourceInstance, { to, into, source }: Reason): boolean {
  const result = valueAt(foresight.resultOf(read), source?.path ?? []);
  const previous = tree.plan.previousResult(read.instance.address);
  if (previous) return sameValueOrPolicy(result, valueAt(previous, source?.path ?? []));
  const old = valueAt(to.instance.before, into);
  return (
    sameValueOrPolicy(result, old) ||
    sameValueOrPolicy(valueAt(foresight.valueOf(to, `${into[0]}`), into.slice(1)), old)
  );
}

/** The reads that may give something new to a resource that exists, directly or through other deferred reads. */
function readsInDoubt(inspection: Inspection, links: Reason[]): Set<ResourceInstance> {
  const verdicts = new Map<ResourceInstance[], Map<string, boolean>>();
  const isSettled = (link: Reason): boolean => {
    const { resources = [], path = [] } = link.source ?? {};
    const judge = (): boolean => resources.filter(isDeferred).every((read) => givesTheSame(inspection, read, link));
    // Many readers share one splat.
    return resources.length === 1
      ? judge()
      : remember(
          remember(verdicts, resources, () => new Map()),
          path.join("."),
          judge,
        );
  };
  return readsBehind(
    inspection,
    links.filter((link) => !isSettled(link)),
  );
}

export function deferredCascade(inspection: Inspection): Raised<"deferred-cascade">[] {
  const unknowns = inspection.reasons.filter(({ kind, source }) => {
    const [first] = source?.resources ?? [];
    return kind === "unknown" && first && !isManaged(first);
  });
  const links = unknowns.filter(
    (link) => !link.aside && isManaged(link.to) && (link.to.instance.action === "update" || forcesReplacement(link)),
  );
  const replacing = readsBehind(inspection, links.filter(forcesReplacement));
  const isSure = ({ evidence }: Reason): boolean => evidence !== "inferred";
  const sure = readsBehind(inspection, links.filter(isSure));
  const inDoubt = readsInDoubt(inspection, links);
  const byBlock = groupBy(unknowns, ({ source }) => source?.resources[0]?.block);
  const samples = new Map<string, Reason[]>();
  const takenFrom = ({ block }: ResourceInstance): Reason[] =>
    remember(samples, block, () => uniqueBy(byBlock.get(block) ?? [], (one) => one.source?.path[0]));
  const firsts = new Map<ResourceInstance, ResourceInstance>();
  return [...readsBehind(inspection, links)].map((read) => {
    const first = firstInRow(inspection, read, firsts);
    const behind = first === read ? undefined : first.instance.address;
    const detail = { ...describe(inspection, first, takenFrom(first)), behind };
    const onwards: Evidence = sure.has(read) ? "traced" : "inferred";
    // A read that has to wait for something new is doing its job.
    const awaited = deferralOf(inspection, first);
    const isNeeded = awaited?.kind === "unknown" && awaited.source?.resources[0]?.instance.action === "create";
    const sameResult = inDoubt.has(read) ? undefined : true;
    return {
      address: read.instance.address,
      severity: replacing.has(read) ? "danger" : isNeeded || sameResult ? "note" : "warning",
      detail: { ...detail, sameResult, evidence: weakest(detail.evidence, onwards) },
    };
  });
}
