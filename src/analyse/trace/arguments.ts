import { append, unique } from "../../model/collections.ts";
import { overlaps, type Path, startsWith } from "../../model/path.ts";
import {
  childOf,
  eachLeaf,
  hasUnknown,
  isEmpty,
  isFields,
  sameValue,
  Unknown,
  type Value,
  valueAt,
} from "../../model/value.ts";
import { isPending, type Subject } from "../estate.ts";
import { isUnknown } from "../evaluate/access.ts";
import { coreOf, gap, hasMark, Mark, type Term } from "../evaluate/term.ts";
import { guessValues } from "../guess/plan-json/values.ts";
import { attributeUnedited, proveValues } from "../proof/values.ts";
import { providerSettings } from "../providers/settings.ts";
import { type ComparedArgument, compare, type Spot, unknownParts } from "./differences.ts";
import { isCosmetic, isFilledIn } from "./filled-in.ts";
import { followsSetting, inheritedSpot } from "./provider-settings.ts";
import { asProvidersDoing, isReverted, revertedRoot } from "./read-back.ts";
import { type Reason, rootReason } from "./reason.ts";
import { valueStart } from "./starts.ts";
import { steadyReasons } from "./steady.ts";
import type { Tracing } from "./tracing.ts";
import { type LookBehind, traceValue } from "./values.ts";
import type { FoundOrigin } from "./walk.ts";

const isBlockList = (value: Value | undefined): value is Value[] =>
  Array.isArray(value) && value.length > 0 && value.every(isFields);

/** The term of an argument. Plan JSON drops dynamic blocks, so blocks that it does not list may come from anywhere. */
export function argumentTerm(tracing: Tracing, subject: Subject, name: string): Term | undefined {
  const { instance, module, declaration } = subject;
  const term = tracing.after.argument(subject, name);
  if (module.node.configuration.fromSource) return term;
  const now = childOf(instance.after, name);
  const hasMoreBlocks = isBlockList(now) && (!term || (Array.isArray(term.value) && term.value.length !== now.length));
  const forcesUnseen = !term && now instanceof Unknown && instance.replacePaths.some((path) => path[0] === name);
  const mayBeArgument = !declaration && (name !== "id" || !(now instanceof Unknown));
  const hides = hasMoreBlocks || forcesUnseen || mayBeArgument;
  return hides ? gap(term ? [term] : [], Mark.hidden | Mark.loose | Mark.gaveUp) : term;
}

/** Whether an argument gives this spot a value. A null, or a dynamic block with no turns, leaves it to the provider. */
function isSet({ term }: Spot): boolean {
  if (!term || hasMark(term, Mark.pending)) return !!term;
  const core = coreOf(term);
  return term.value !== null || (core.kind === "plain" && !!core.shapeOnly)
    ? !(core.kind === "list" && core.items.length === 0)
    : false;
}

/**
 * Among the spots that no argument sets, or that differ only in form, those that are changes in their own right. The
 * rest are the provider's answer to the other changes: a replacement, above all, resets whatever is not configured.
 */
function ownChanges(subject: Subject, doubtful: Spot[], configured: Spot[], isExplained: boolean): Spot[] {
  const { replacePaths, action } = subject.instance;
  const copies = (spot: Spot): boolean =>
    configured.some((other) => other.path.at(-1) === spot.path.at(-1) && sameValue(other.now, spot.now));
  return doubtful.filter((spot) => {
    const isUnknown = !!spot.workedOut || hasUnknown(spot.now);
    if (replacePaths.some((path) => overlaps(path, spot.path)))
      return !isExplained || (!isUnknown && !isCosmetic(spot));
    if (isUnknown || (action !== "update" && (isExplained || replacePaths.length > 0)) || copies(spot)) return false;
    return !isExplained || (!isEmpty(spot.old) && (isEmpty(spot.now) || spot.path[0] === "tags_all"));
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
function judgeUnknowns(tracing: Tracing, subject: Subject, name: string, term: Term, reasons: Reason[]): void {
  for (const part of unknownParts(term, childOf(subject.instance.after, name), [name])) {
    const inside = reasons.filter((reason) => overlaps(reason.into, part.path));
    const isReal = ({ kind, start }: Reason): boolean =>
      kind !== "unknown" && start?.origins[0]?.origin.kind !== "function";
    const readsUnrecorded = inside.some(({ source }) =>
      source?.subjects
        .slice(0, 1)
        .some(({ instance }) => instance.mode === "data" && !tracing.estate.plan.previousResult(instance.address)),
    );
    const isOpaque = hasMark(part.term, Mark.gaveUp) || readsUnrecorded;
    for (const reason of inside) reason.edit = inside.some(isReal) ? "found" : isOpaque ? "possible" : "none";
    noteWorkedOut(tracing, subject, part.path, part.term);
  }
}

export function noteWorkedOut(tracing: Tracing, subject: Subject, path: Path, term: Term): void {
  if (isUnknown(term) || term.known || hasMark(term, Mark.gaveUp | Mark.sensitive)) return;
  let saysSomething = false;
  eachLeaf(term.value, (leaf) => {
    saysSomething ||= !(leaf instanceof Unknown);
  });
  if (saysSomething) append(tracing.workedOut, subject, { path, value: term.value });
}

function explainSpots(tracing: Tracing, subject: Subject, spots: Spot[], lookBehind: LookBehind): Reason[] {
  const isLoose = ({ term }: Spot): boolean => !!term && hasMark(term, Mark.loose);
  const traced = spots.flatMap((spot) =>
    spot.term && !isLoose(spot) ? traceValue(tracing, subject, spot, spot.term, lookBehind) : [],
  );
  return [...traced, ...guessValues(tracing, subject, spots.filter(isLoose), lookBehind)];
}

export function argumentSpot(tracing: Tracing, subject: Subject, name: string, old: Value): Spot {
  return {
    path: [name],
    term: argumentTerm(tracing, subject, name),
    termIn: (world) => world.argument(subject, name),
    old: childOf(old, name),
    now: childOf(subject.instance.after, name),
  };
}

/** Why an instance's values go from `old` to what the plan gives it. */
export function traceArguments(tracing: Tracing, subject: Subject, old: Value, lookBehind: LookBehind): Reason[] {
  const { instance, declaration } = subject;
  const isManaged = instance.mode === "managed";
  const names = unique([...Object.keys(old ?? {}), ...Object.keys(instance.after ?? {})]).sort();
  const reasons: Reason[] = [];
  const [configured, doubtful]: [Spot[], Spot[]] = [[], []];
  const compared: ComparedArgument[] = [];
  const settings = providerSettings(instance.provider);
  for (const name of names) {
    const whole = inheritedSpot(tracing.after, subject, name, old) ?? argumentSpot(tracing, subject, name, old);
    const { term } = whole;
    if (!term && !isManaged && !tracing.proof) continue;
    const comparison = compare(whole, !isManaged);
    const { same } = comparison;
    const differing = comparison.differing.filter(({ path }) => !followsSetting(subject, path, settings));
    const reverted = differing.filter((spot) => isReverted(subject, spot));
    const spots = differing.filter((spot) => !reverted.includes(spot));
    compared.push({ whole, differing: spots });
    if (!term && !isManaged) continue;
    const isSure = (spot: Spot): boolean =>
      isSet(spot) && !(isManaged && (isCosmetic(spot) || isFilledIn(spot, spots)));
    configured.push(...spots.filter(isSure));
    doubtful.push(...spots.filter((spot) => !isSure(spot) && !isFilledIn(spot, spots)));
    const found = explainSpots(tracing, subject, spots.filter(isSure), lookBehind).filter(
      (reason) => !isLaidBare(reason),
    );
    if (term && isPending(subject)) judgeUnknowns(tracing, subject, name, term, found);
    reasons.push(...found, ...reverted.flatMap((spot) => revertedRoot(subject, spot) ?? []));
    if (declaration && isManaged)
      reasons.push(...same.flatMap((spot) => steadyReasons(tracing, subject, spot.path, spot.term)));
  }
  const proved = proveValues(tracing, subject, compared, reasons);
  const isExplained = proved.some((reason) => !reason.aside) || !!instance.reason?.match(/tainted|request|triggers/);
  const isProved = ({ path }: Spot): boolean =>
    proved.some(({ into, start }) => start?.attribution?.step && overlaps(into, path));
  const own = isManaged
    ? ownChanges(
        subject,
        doubtful.filter((spot) => !isProved(spot)),
        configured,
        isExplained,
      )
    : [];
  const unset = own
    .filter(({ term }) => !term)
    .map((spot) => rootReason(subject, spot.path, valueStart(subject, spot, []), "traced"));
  const all = [
    ...proved,
    ...attributeUnedited(tracing, [...unset, ...explainSpots(tracing, subject, own, lookBehind)]),
  ];
  return isManaged ? all.map((reason) => asProvidersDoing(subject, reason) ?? reason) : all;
}

/** The paths whose sensitivity changes while their value stays. */
export function sensitivityChanges({ instance }: Subject): Path[] {
  const { sensitiveBefore, sensitiveAfter, before, after, action } = instance;
  if (action !== "update") return [];
  const lacking = (paths: Path[], others: Path[]): Path[] =>
    paths.filter((path) => !others.some((other) => startsWith(path, other)));
  const changed = [...lacking(sensitiveBefore, sensitiveAfter), ...lacking(sensitiveAfter, sensitiveBefore)];
  return changed.filter(
    (path) => !isEmpty(valueAt(after, path)) && sameValue(valueAt(before, path), valueAt(after, path)),
  );
}
