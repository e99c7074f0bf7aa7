import { groupBy, remember, unique } from "../../model/collections.ts";
import { sameValue } from "../../model/value.ts";
import { type Ranked, rankOrigins } from "../guess/ranking.ts";
import { suspectOf } from "../guess/suspects.ts";
import type { Reason, Start } from "../reasons/reason.ts";
import type { Group, Root } from "../reasons/root.ts";
import { transitionOf } from "../reasons/starts.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { namingOfStep } from "./edit-naming.ts";
import { Merger } from "./merger.ts";
import { forcesReplacement } from "./spread.ts";

const MIN_DISTINCTIVE_LENGTH = 4;

const byIdentity = (roots: Root[], merger: Merger<string>): Map<string, Root[]> =>
  groupBy(roots, ({ naming }) => merger.find(naming.identity));

/** An entry added to a collection, or shifted inside a list, is the edit that also changes the collection's keys. */
function mergeIntoCollections(roots: Root[], merger: Merger<string>): void {
  const collections = new Set(
    roots.filter((root) => root.start.keys || root.chosen?.isCollection).map((root) => root.naming.identity),
  );
  for (const [identity, group] of byIdentity(roots, merger)) {
    const origin = group[0]?.chosen?.origin;
    if (!origin) continue;
    const { enclosing, path } = suspectOf(origin);
    const isInList = path.slice(0, -1).some((step) => typeof step === "number") && origin.site.role !== "argument";
    const collection = enclosing.find((outer) => collections.has(outer));
    if (collection && (isInList || group.every(({ start }) => start.isNew || start.keys)))
      merger.join(collection, identity);
  }
}

/** Whether nothing further back than the resource's own argument is known. */
const isUnshared = ({ chosen }: Root): boolean => !chosen || chosen.origin.site.role === "argument";

/** Where several attributes could name a cause, the one that forces a replacement says most. */
const forcingFirst = (roots: Root[]): Root[] =>
  roots.toSorted((a, b) => Number(forcesReplacement(b.reason)) - Number(forcesReplacement(a.reason)));

/** The same attribute going from the same value to the same value is one cause, such as a provider's new default. */
function mergeAlike(roots: Root[], merger: Merger<string>): void {
  const keyOf = ({ start, reason }: Root): string => {
    const [old, now] = transitionOf(start.before, start.after);
    const isDistinctive = [old, now].every(
      (words) => words.length >= MIN_DISTINCTIVE_LENGTH && !/^\d+$/.test(words) && !/^(true|false|null)$/.test(words),
    );
    const seesSource = reason.to.module.node.configuration.fromSource;
    // Without source the attribute's name says little, since a local may feed any number of them.
    const attribute = isDistinctive && !seesSource ? "" : reason.into.findLast((step) => typeof step === "string");
    return old || now ? `${attribute} ${old} → ${now}` : `${reason.to.block} ${attribute}`;
  };
  const valued = roots.filter(({ start, naming }) => start.before !== undefined && /^(value|unset)$/.test(naming.kind));
  for (const alike of groupBy(forcingFirst(valued), keyOf).values()) {
    const isGuess = (root: Root): boolean => !root.reason.to.module.node.configuration.fromSource;
    const keeper = alike.find((root) => !isUnshared(root) && isGuess(root)) ?? alike.find(isUnshared);
    const joins = (root: Root): boolean =>
      isUnshared(root) || (isGuess(root) && root.chosen?.origin.site.role !== "variable");
    for (const root of alike) if (keeper && joins(root)) merger.join(keeper.naming.identity, root.naming.identity);
  }
}

/** Several arguments of one block that change the same instances read as one edit to that block. */
function mergeWithinBlocks(roots: Root[], merger: Merger<string>): void {
  const keepers = new Map<string, string>();
  for (const [identity, group] of byIdentity(roots, merger)) {
    const kinds = unique(group.map(({ naming }) => naming.kind));
    if (!group.every(isUnshared) || !kinds.every((kind) => /^(value|unset|sensitivity)$/.test(kind))) continue;
    const reached = unique(group.map(({ reason }) => reason.to.index)).join();
    const isSeen = group.every((root) => root.chosen || root.naming.kind !== "value");
    if (isSeen)
      merger.join(
        remember(keepers, reached, () => identity),
        identity,
      );
  }
}

function nameRoot(reason: Reason, start: Start, { chosen, rivals }: Ranked): Root {
  if (!chosen) return { reason, start, naming: start.fallback, rivals };
  const suspect = suspectOf(chosen.origin);
  reason.route = start.isSeenElsewhere ? [] : chosen.route;
  const kind = suspect.kind === "value" && start.keys ? "keys" : suspect.kind;
  return { reason, start, naming: { ...suspect, kind }, chosen, rivals };
}

/** Groups roots into causes, so that one edit reads as one cause. */
export function groupRoots(tracing: Tracing, reasons: Reason[]): Group[] {
  const all = reasons.filter((reason) => reason.start && !reason.aside);
  const proved = all.flatMap((reason): Root[] => {
    const { start } = reason;
    const step = start?.attribution?.step;
    const isFunction = start?.origins[0]?.origin.kind === "function";
    return step && !isFunction ? [{ reason, start, naming: namingOfStep(tracing.tree, step, start), rivals: [] }] : [];
  });
  const named = new Set(proved.map(({ reason }) => reason));
  const ranked = rankOrigins(
    tracing,
    all.filter((reason) => !named.has(reason)),
  );
  const guessed = [...ranked].flatMap(([reason, origins]) =>
    reason.start ? [nameRoot(reason, reason.start, origins)] : [],
  );
  // What is from this change is never one cause with what is not.
  const byTie = groupBy(guessed, ({ start }) => !!start.attribution?.edits.length);
  const byEdit = groupBy(proved, ({ naming }) => `${naming.identity} ${naming.line}`);
  return [
    ...Array.from(byEdit.values(), (group) => forcingFirst(group) as Group),
    ...[...byTie.values()].flatMap(groupGuesses),
  ];
}

function groupGuesses(roots: Root[]): Group[] {
  const merger = new Merger<string>();
  mergeIntoCollections(roots, merger);
  mergeAlike(roots, merger);
  mergeWithinBlocks(roots, merger);
  return Array.from(byIdentity(roots, merger), ([identity, group]) => {
    const rank = ({ naming, start, chosen }: Root): number =>
      Number(naming.identity === identity) * 4 +
      Number(!start.isSeenElsewhere) * 2 +
      Number(!!start.keys || sameValue(chosen?.value, start.part?.after ?? start.after));
    return group.sort((a, b) => rank(b) - rank(a)) as Group;
  });
}
