import { isUnknown } from "../../language/evaluate/access.ts";
import { coreOf, gap, hasMark, Mark, type Term } from "../../language/evaluate/term.ts";
import { isPending, type ResourceInstance } from "../../language/module-tree.ts";
import type { FoundOrigin } from "../../language/walk.ts";
import { append } from "../../model/collections.ts";
import { overlaps, type Path, startsWith } from "../../model/path.ts";
import {
  childOf,
  eachLeaf,
  hasUnknown,
  isEmpty,
  isFields,
  sameValue,
  sortedKeys,
  Unknown,
  type Value,
  valueAt,
} from "../../model/value.ts";
import { providerSettings } from "../../providers/settings.ts";
import { attributeUnedited, proveValues } from "../proof/values.ts";
import { type AttributeDiff, type ComparedArgument, compare, unknownParts } from "../reasons/differences.ts";
import { isCosmetic, isFilledIn } from "../reasons/filled-in.ts";
import { type Reason, rootReason } from "../reasons/reason.ts";
import { valueStart } from "../reasons/starts.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { guessValues } from "./plan-json/values.ts";
import { followsSetting, inheritedDiff } from "./provider-settings.ts";
import { asProvidersDoing, isReverted, revertedRoot } from "./read-back.ts";
import { unchangedReasons } from "./unchanged.ts";
import { type LookBehind, traceValue } from "./values.ts";

const isBlockList = (value: Value | undefined): value is Value[] =>
  Array.isArray(value) && value.length > 0 && value.every(isFields);

/** The term of an argument. Plan JSON drops dynamic blocks, so blocks that it does not list may come from anywhere. */
export function argumentTerm(tracing: Tracing, resource: ResourceInstance, name: string): Term | undefined {
  const { instance, module, declaration } = resource;
  const term = tracing.after.argument(resource, name);
  if (module.node.configuration.fromSource) return term;
  const now = childOf(instance.after, name);
  const hasMoreBlocks = isBlockList(now) && (!term || (Array.isArray(term.value) && term.value.length !== now.length));
  const forcesUnseen = !term && now instanceof Unknown && instance.replacePaths.some((path) => path[0] === name);
  const mayBeArgument = !declaration && (name !== "id" || !(now instanceof Unknown));
  const hides = hasMoreBlocks || forcesUnseen || mayBeArgument;
  return hides ? gap(term ? [term] : [], Mark.hidden | Mark.loose | Mark.gaveUp) : term;
}

/** Whether an argument gives this diff a value. A null, or a dynamic block with no turns, leaves it to the provider. */
function isSet({ term }: AttributeDiff): boolean {
  if (!term || hasMark(term, Mark.pending)) return !!term;
  const core = coreOf(term);
  return term.value !== null || (core.kind === "plain" && !!core.shapeOnly)
    ? !(core.kind === "list" && core.items.length === 0)
    : false;
}

/**
 * Among the diffs that no argument sets, or that differ only in form, those that are changes in their own right. The
 * rest are the provider's answer to the other changes: a replacement, above all, resets whatever is not configured.
 */
function ownChanges(
  resource: ResourceInstance,
  doubtful: AttributeDiff[],
  configured: AttributeDiff[],
  isExplained: boolean,
): AttributeDiff[] {
  const { replacePaths, action } = resource.instance;
  const copies = (diff: AttributeDiff): boolean =>
    configured.some((other) => other.path.at(-1) === diff.path.at(-1) && sameValue(other.now, diff.now));
  return doubtful.filter((diff) => {
    const isUnknown = !!diff.workedOut || hasUnknown(diff.now);
    if (replacePaths.some((path) => overlaps(path, diff.path)))
      return !isExplained || (!isUnknown && !isCosmetic(diff));
    if (isUnknown || (action !== "update" && (isExplained || replacePaths.length > 0)) || copies(diff)) return false;
    return !isExplained || (!isEmpty(diff.old) && (isEmpty(diff.now) || diff.path[0] === "tags_all"));
  });
}

/** A replacement shows differences that the provider otherwise overlooks. In a module's own defaults, that is what they are. */
function isLaidBare({ start, to, into }: Reason): boolean {
  const { action, replacePaths } = to.instance;
  const isModulesOwn = ({ origin, role }: FoundOrigin): boolean =>
    role !== "content" || origin.site.role === "default" || origin.site.module.installed;
  const mayForce = replacePaths.length === 0 || replacePaths.some((path) => path[0] === into[0]);
  return action === "replace" && !mayForce && !!start?.origins.length && start.origins.every(isModulesOwn);
}

/** Says, of each link into an unknown, whether a real change lies behind that unknown too. */
function judgeUnknowns(
  tracing: Tracing,
  resource: ResourceInstance,
  name: string,
  term: Term,
  reasons: Reason[],
): void {
  for (const part of unknownParts(term, childOf(resource.instance.after, name), [name])) {
    const inside = reasons.filter((reason) => overlaps(reason.into, part.path));
    const isReal = ({ kind, start }: Reason): boolean =>
      kind !== "unknown" && start?.origins[0]?.origin.kind !== "function";
    const readsUnrecorded = inside.some(({ source }) =>
      source?.resources
        .slice(0, 1)
        .some(({ instance }) => instance.mode === "data" && !tracing.tree.plan.previousResult(instance.address)),
    );
    const isOpaque = hasMark(part.term, Mark.gaveUp) || readsUnrecorded;
    for (const reason of inside) reason.edit = inside.some(isReal) ? "found" : isOpaque ? "possible" : "none";
    noteWorkedOut(tracing, resource, part.path, part.term);
  }
}

export function noteWorkedOut(tracing: Tracing, resource: ResourceInstance, path: Path, term: Term): void {
  if (isUnknown(term) || term.known || hasMark(term, Mark.gaveUp | Mark.sensitive)) return;
  let saysSomething = false;
  eachLeaf(term.value, (leaf) => {
    saysSomething ||= !(leaf instanceof Unknown);
  });
  if (saysSomething) append(tracing.workedOut, resource, { path, value: term.value });
}

function explainDiffs(
  tracing: Tracing,
  resource: ResourceInstance,
  diffs: AttributeDiff[],
  lookBehind: LookBehind,
): Reason[] {
  if (diffs.length === 0) return [];
  const isLoose = ({ term }: AttributeDiff): boolean => !!term && hasMark(term, Mark.loose);
  const traced = diffs.flatMap((diff) =>
    diff.term && !isLoose(diff) ? traceValue(tracing, resource, diff, diff.term, lookBehind) : [],
  );
  return [...traced, ...guessValues(tracing, resource, diffs.filter(isLoose), lookBehind)];
}

export function argumentDiff(tracing: Tracing, resource: ResourceInstance, name: string, old: Value): AttributeDiff {
  return {
    path: [name],
    term: argumentTerm(tracing, resource, name),
    termIn: (evaluator) => evaluator.argument(resource, name),
    old: childOf(old, name),
    now: childOf(resource.instance.after, name),
  };
}

/** Why an instance's values go from `old` to what the plan gives it. */
export function traceArguments(
  tracing: Tracing,
  resource: ResourceInstance,
  old: Value,
  lookBehind: LookBehind,
): Reason[] {
  const { instance, declaration } = resource;
  const isManaged = instance.mode === "managed";
  const reasons: Reason[] = [];
  const [configured, doubtful]: [AttributeDiff[], AttributeDiff[]] = [[], []];
  const compared: ComparedArgument[] = [];
  const settings = providerSettings(instance.provider);
  for (const name of sortedKeys(old, instance.after)) {
    const whole = inheritedDiff(tracing.after, resource, name, old) ?? argumentDiff(tracing, resource, name, old);
    const { term } = whole;
    if (!term && !isManaged && !tracing.proof) continue;
    const comparison = compare(whole, !isManaged);
    const { same } = comparison;
    const differing = comparison.differing.filter(({ path }) => !followsSetting(resource, path, settings));
    const reverted = differing.filter((diff) => isReverted(resource, diff));
    const diffs = differing.filter((diff) => !reverted.includes(diff));
    compared.push({ whole, differing: diffs });
    if (!term && !isManaged) continue;
    const isSure = (diff: AttributeDiff): boolean =>
      isSet(diff) && !(isManaged && (isCosmetic(diff) || isFilledIn(resource, diff, diffs)));
    const sure = diffs.filter(isSure);
    configured.push(...sure);
    if (sure.length < diffs.length)
      doubtful.push(...diffs.filter((diff) => !isSure(diff) && !isFilledIn(resource, diff, diffs)));
    const found = explainDiffs(tracing, resource, sure, lookBehind).filter((reason) => !isLaidBare(reason));
    if (term && isPending(resource)) judgeUnknowns(tracing, resource, name, term, found);
    reasons.push(...found, ...reverted.flatMap((diff) => revertedRoot(resource, diff) ?? []));
    if (declaration && isManaged && term && hasMark(term, Mark.pending))
      reasons.push(...same.flatMap((diff) => unchangedReasons(tracing, resource, diff.path, diff.term)));
  }
  const proved = proveValues(tracing, resource, compared, reasons);
  const isExplained = proved.some((reason) => !reason.aside) || !!instance.reason?.match(/tainted|request|triggers/);
  const isProved = ({ path }: AttributeDiff): boolean =>
    proved.some(({ into, start }) => start?.attribution?.step && overlaps(into, path));
  const own = isManaged
    ? ownChanges(
        resource,
        doubtful.filter((diff) => !isProved(diff)),
        configured,
        isExplained,
      )
    : [];
  const unset = own
    .filter(({ term }) => !term)
    .map((diff) => rootReason(resource, diff.path, valueStart(resource, diff, []), "traced"));
  const all = [
    ...proved,
    ...attributeUnedited(tracing, [...unset, ...explainDiffs(tracing, resource, own, lookBehind)]),
  ];
  return isManaged ? all.map((reason) => asProvidersDoing(resource, reason) ?? reason) : all;
}

/** The paths whose sensitivity changes while their value stays. */
export function sensitivityChanges({ instance }: ResourceInstance): Path[] {
  const { sensitiveBefore, sensitiveAfter, before, after, action } = instance;
  if (action !== "update") return [];
  const lacking = (paths: Path[], others: Path[]): Path[] =>
    paths.filter((path) => !others.some((other) => startsWith(path, other)));
  const changed = [...lacking(sensitiveBefore, sensitiveAfter), ...lacking(sensitiveAfter, sensitiveBefore)];
  return changed.filter(
    (path) => !isEmpty(valueAt(after, path)) && sameValue(valueAt(before, path), valueAt(after, path)),
  );
}
