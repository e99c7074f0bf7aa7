import { hasMark, Mark, type Term } from "../../../language/evaluate/term.ts";
import { isArriving, type ResourceInstance } from "../../../language/module-tree.ts";
import { parseStructure } from "../../../language/structure.ts";
import type { FoundOrigin, Reach } from "../../../language/walk.ts";
import type { InstanceKey } from "../../../model/address.ts";
import { groupBy, unique } from "../../../model/collections.ts";
import type { Evidence } from "../../../model/review-parts.ts";
import { hasUnknown } from "../../../model/value.ts";
import type { AttributeDiff } from "../../reasons/differences.ts";
import { changeKind, type Reason, reasonFrom, rootReason } from "../../reasons/reason.ts";
import { valueStart } from "../../reasons/starts.ts";
import type { Tracing } from "../../reasons/tracing.ts";
import { contains, cover, identifiersIn, type Match, matchesIn, textOf } from "../matching.ts";
import { driftReasons, type LookBehind } from "../values.ts";
import { HiddenLocals } from "./hidden-locals.ts";
import { HiddenSources } from "./hidden-sources.ts";
import { guessBehindLocals, guessUnknown, hiddenBy, type UnknownPart, unmatchedReads } from "./unknowns.ts";
import { writtenIn } from "./written.ts";

// Plan JSON keeps only a bag of references for each argument. This file finds out which of them feeds which part of
// the value, by matching values: an attribute's old value contains the old value of what it reads.

const MIN_TELLING_LENGTH = 4;

const keyOf = ({ instance, module }: ResourceInstance): InstanceKey => instance.key ?? module.key;

class Guess {
  /** Whether the visible references account for all of the old value. */
  isSettled = false;
  readonly isUnknown: boolean;
  private readonly tracing: Tracing;
  private readonly resource: ResourceInstance;
  private readonly diff: AttributeDiff;
  private readonly term: Term;
  private readonly reaches: Reach[];
  private readonly old: string;
  private readonly now: string;

  constructor(tracing: Tracing, resource: ResourceInstance, diff: AttributeDiff, term: Term) {
    this.tracing = tracing;
    this.resource = resource;
    this.diff = diff;
    this.term = term;
    this.reaches = tracing.everything.walk(term).reaches;
    this.old = textOf(diff.old);
    this.now = textOf(diff.now);
    this.isUnknown = hasUnknown(diff.now);
  }

  get part(): UnknownPart {
    return { resource: this.resource, path: this.diff.path, term: this.term, wasMatched: true };
  }

  reasons(lookBehind: LookBehind, isOnlyDifference: boolean): Reason[] {
    const visible = cover(this.old, this.matching(this.reaches.filter(changeKind)));
    const links = visible.chosen.flatMap((alike) => this.links(alike, "traced"));
    this.isSettled = links.length > 0 && !/\w/.test(visible.rest);
    const written = this.isUnknown
      ? []
      : this.newlyWritten(this.tracing.everything.walk(this.term).origins, visible.chosen.flat());
    const searchesHidden =
      hasMark(this.term, Mark.hidden) &&
      !this.isSettled &&
      written.length === 0 &&
      (this.isUnknown || links.length === 0);
    const found = [
      ...links,
      ...(searchesHidden ? this.hiddenLinks(visible.rest, links) : []),
      ...this.gainedInstances(links),
    ];
    if (written.length > 0) return [...found, this.root(written, false)];
    if (found.length > 0) return found;
    if (this.isUnknown) return this.resource.declaration ? guessUnknown(this.tracing, this.part) : [];
    const unverified = this.unverified(lookBehind, isOnlyDifference);
    if (unverified.length > 0) return unverified;
    const behindLocals = this.newlyWritten(HiddenLocals.of(this.tracing).unclaimedVariables(this.term), []);
    const isTelling = behindLocals.length === 1 && textOf(behindLocals[0]?.value).length >= MIN_TELLING_LENGTH;
    return [this.root(isTelling ? behindLocals : [], true)];
  }

  /** The links of a text that differs only by holding another attribute's new value in place of its old one. */
  copies(): Reason[] {
    const accounts = ({ old, now }: Match): boolean =>
      !!parseStructure(old) && this.old.replaceAll(old, () => now ?? "") === this.now;
    const visible = this.matching(this.reaches.filter(changeKind)).filter(accounts);
    // Without a configuration, nothing says which of two equal texts is the copy.
    const searchesHidden = visible.length === 0 && hasMark(this.term, Mark.hidden) && !!this.resource.declaration;
    if (!searchesHidden) return this.links(visible, "traced");
    const hidden = HiddenSources.of(this.tracing);
    const mayFeed = ({ resource, path }: Match): boolean => hidden.relevance(resource, path) > 0;
    return this.links(this.matching(hidden.candidates(this.resource)).filter(accounts).filter(mayFeed), "inferred");
  }

  private matching(reaches: Reach[], find = matchesIn): Match[] {
    const fits = ({ kind, now, old }: Match): boolean => {
      if (this.isUnknown) return true;
      return kind === "keys"
        ? this.now.length < this.old.length && old.length > 2
        : now !== undefined && contains(this.now, now);
    };
    return find(reaches, this.old).filter(fits);
  }

  private newlyWritten(origins: FoundOrigin[], explained: Match[]): FoundOrigin[] {
    const isNew = (text: string): boolean => contains(this.now, text) && !contains(this.old, text);
    return writtenIn(
      origins,
      this.now,
      (text) => isNew(text) && !explained.some((match) => contains(match.now ?? "", text)),
    );
  }

  /** One link for each attribute that held the same text. If they are of several blocks, any may be the one. */
  private links(alike: Match[], evidence: Evidence): Reason[] {
    const ownKey = alike.filter(({ resource }) => keyOf(resource) === keyOf(this.resource));
    const standsOnce = (): boolean => this.old.split(alike[0]?.old ?? "").length <= 2;
    const single = alike.length > 1 && ownKey.length > 0 && standsOnce() ? ownKey : alike;
    const groups = [...groupBy(single, ({ resource, kind }) => `${resource.block} ${kind}`).values()];
    return groups.flatMap(([first, ...others]) => {
      if (!first) return [];
      const resources = [...new Set([first, ...others].map((match) => match.resource))];
      const reach = { ...first.reach, resources, path: first.kind === "keys" ? [] : first.path };
      const isSure = evidence === "traced" && groups.length === 1 && (this.isUnknown || first.kind !== "keys");
      return [
        this.worded(reasonFrom(reach, first.kind, this.resource, this.diff.path, isSure ? "traced" : "inferred")),
      ];
    });
  }

  private hiddenLinks(rest: string, visibleLinks: Reason[]): Reason[] {
    const hidden = HiddenSources.of(this.tracing);
    const { recovered } = this.tracing.dependencies;
    const isPlausible = ({ resource, path, kind, old }: Match): boolean => {
      if (!this.resource.declaration) return resource !== this.resource;
      const mayFeed = kind === "keys" || hidden.relevance(resource, path) > 0;
      return mayFeed && contains(rest, old) && (visibleLinks.length === 0 || kind !== "keys");
    };
    const rank = ({ resource, path, kind }: Match): number =>
      hidden.relevance(resource, path) * 2 +
      Number(!!recovered.get(this.resource.block)?.includes(resource.block)) +
      (this.isUnknown && kind === "unknown" ? 4 : 0);
    // Without a configuration, only an identifier is distinctive enough to tie two resources.
    const find = this.resource.declaration ? matchesIn : identifiersIn;
    const { chosen } = cover(rest, this.matching(hidden.candidates(this.resource), find).filter(isPlausible));
    const links = chosen.flatMap((alike) => {
      const best = alike.reduce((a, b) => (rank(b) > rank(a) ? b : a));
      return this.links(
        alike.filter(({ resource, kind }) => resource.block === best.resource.block && kind === best.kind),
        "inferred",
      );
    });
    // An unknown needs an unknown behind it, whatever else matches.
    const hasOrigin = !this.isUnknown || [...visibleLinks, ...links].some((link) => link.kind === "unknown");
    return hasOrigin || links.length === 0 ? links : [...links, ...guessUnknown(this.tracing, this.part)];
  }

  /** A new instance has no old value to match, so it counts where its siblings do, or where the value grows. */
  private gainedInstances(links: Reason[]): Reason[] {
    const linked = new Set(links.map((link) => link.source?.resources[0]?.block));
    return this.reaches.flatMap((reach) => {
      const [first] = reach.resources;
      if (reach.effect !== "keys" || !first || !isArriving(first)) return [];
      const grows =
        !this.isUnknown &&
        this.now.length > this.old.length &&
        this.old.split(",").every((item) => this.now.includes(item));
      const joinsSiblings =
        this.isUnknown && linked.has(first.block) && links.some((link) => (link.source?.resources.length ?? 0) > 1);
      return grows || joinsSiblings
        ? [this.worded(reasonFrom(reach, "keys", this.resource, this.diff.path, "inferred"))]
        : [];
    });
  }

  /** A function may have made the value unrecognisable; a changed reference is then still the best guess. */
  private unverified(lookBehind: LookBehind, isOnlyDifference: boolean): Reason[] {
    const reasons = this.reaches.flatMap((reach) => {
      if (reach.effect === "drift") return driftReasons(reach, this.resource, this.diff);
      if (!isOnlyDifference || reach.path.length === 0) return [];
      if (reach.effect === "data") return lookBehind(reach, this.resource, this.diff);
      return reach.effect === "value" ? [reasonFrom(reach, "value", this.resource, this.diff.path)] : [];
    });
    return reasons.map((reason) => this.worded({ ...reason, evidence: "inferred" }));
  }

  private root(written: FoundOrigin[], isUnseen: boolean): Reason {
    const mayLeadFurther =
      hasMark(this.term, Mark.hidden) || this.reaches.some((reach) => changeKind(reach) && reach.effect !== "unknown");
    const evidence = isUnseen && mayLeadFurther ? "inferred" : "traced";
    return this.worded(
      rootReason(this.resource, this.diff.path, valueStart(this.resource, this.diff, written), evidence),
    );
  }

  private worded(reason: Reason): Reason {
    return reason.evidence === "inferred"
      ? { ...reason, hiddenBy: hiddenBy(this.tracing, this.resource, this.term) }
      : reason;
  }
}

/** The outermost JSON string around each diff that is a copy of a changed attribute, with the links that say so. */
function copiedStrings(
  tracing: Tracing,
  resource: ResourceInstance,
  diffs: AttributeDiff[],
): Map<AttributeDiff, Reason[]> {
  const strings = unique(diffs.flatMap(({ encodedIn = [] }) => encodedIn));
  return new Map(
    strings.map((diff) => [diff, diff.term ? new Guess(tracing, resource, diff, diff.term).copies() : []]),
  );
}

/** Why the parts of one argument differ. */
export function guessValues(
  tracing: Tracing,
  resource: ResourceInstance,
  diffs: AttributeDiff[],
  lookBehind: LookBehind,
): Reason[] {
  const copies = copiedStrings(tracing, resource, diffs);
  const outermost = unique(diffs.map((diff) => diff.encodedIn?.find((outer) => copies.get(outer)?.length) ?? diff));
  const guesses = outermost.flatMap((diff) =>
    diff.term && !copies.has(diff) ? [new Guess(tracing, resource, diff, diff.term)] : [],
  );
  const reasons = [
    ...outermost.flatMap((diff) => copies.get(diff) ?? []),
    ...guesses.flatMap((guess) => guess.reasons(lookBehind, diffs.length === 1)),
  ];
  const unknowns = guesses.filter(({ isUnknown }) => isUnknown);
  const open = unknowns.find(({ isSettled }) => !isSettled);
  const first = open ?? unknowns[0];
  if (first) reasons.push(...unmatchedReads(tracing, first.part, reasons));
  return open ? [...reasons, ...guessBehindLocals(tracing, open.part, reasons, false)] : reasons;
}
