import { hasMark, Mark } from "../../language/evaluate/term.ts";
import type { FoundOrigin } from "../../language/walk.ts";
import { append, lazy, unique, uniqueBy } from "../../model/collections.ts";
import { scalarText } from "../../model/value.ts";
import type { Reason, Start } from "../reasons/reason.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { contains, textOf } from "../trace/matching.ts";
import { Experiments } from "./experiments.ts";
import { suspectOf } from "./suspects.ts";
import { Usage } from "./usage.ts";

/** The origins of a root that the plan does not rule out. */
export interface Ranked {
  /** The likeliest. Missing when the root's own fallback is the better name. */
  chosen?: FoundOrigin;
  /** The others, the likelier first. */
  rivals: FoundOrigin[];
}

/** Signs put origins in order, and never remove one. The plan's own evidence outweighs habits of editing. */
const WEIGHT = {
  feedsSomethingUnchanged: -100,
  steersSomethingUnchanged: -30,
  valueIsInOld: -60,
  valueIsOnlyInNew: 40,
  namesTheKey: 25,
  installedModule: -40,
  moduleDefault: -25,
  perModuleLevel: -6,
  fragment: -20,
  control: -8,
  position: -50,
  collectionOfKeys: 12,
  file: 10,
  sharedByAllRoots: 10,
};
/** Origins that score within this of the best are about as likely. */
const CLOSE_MARGIN = 15;
/** Below this, an origin is so unlikely that "the block is new" explains its instances better. */
const NEW_BLOCK_THRESHOLD = -15;

interface Scored {
  found: FoundOrigin;
  score: number;
  /** How many roots one other value for it accounts for, if this root is among them. */
  explains: number;
}

const identityOf = ({ origin }: FoundOrigin): string => suspectOf(origin).identity;

class Ranking {
  private readonly usage: () => Usage;
  private readonly experiments: Experiments;
  /** Also those in the parts of a value that seem not to differ. */
  private readonly allOrigins: Map<Reason, FoundOrigin[]>;
  private readonly rootsFed = new Map<string, number>();
  private readonly rootCount: number;

  constructor(tracing: Tracing, roots: Reason[]) {
    this.usage = lazy(() => new Usage(tracing));
    const wholeOf = ({ start }: Reason): FoundOrigin[] => {
      const term = start?.fallback.kind === "value" ? start.diff?.term : undefined;
      return unique([
        ...(start?.origins ?? []),
        ...(term && !hasMark(term, Mark.loose) ? tracing.everything.walk(term).origins : []),
      ]);
    };
    this.allOrigins = new Map(roots.map((root) => [root, wholeOf(root)]));
    this.experiments = new Experiments(tracing.tree, this.usage, this.allOrigins);
    this.rootCount = roots.length;
    for (const { start } of roots) {
      for (const identity of unique(start?.origins.map(identityOf) ?? []))
        this.rootsFed.set(identity, (this.rootsFed.get(identity) ?? 0) + 1);
    }
  }

  rank(root: Reason, start: Start): Scored[] {
    const isNewBlock = start.fallback.kind === "added";
    const possible = isNewBlock ? start.origins.filter((found) => this.couldSwitchOn(found)) : start.origins;
    // Plan JSON cannot show that `count = var.n` holds nothing else, but it seldom does.
    const named = possible.filter(({ origin }) => origin.expression?.kind !== "references");
    const origins = uniqueBy(
      (start.keys && named.length > 0 ? named : possible).toReversed(),
      ({ origin }) => origin,
    ).reverse();
    if (origins.length <= 1 && !isNewBlock) return origins.map((found) => ({ found, score: 0, explains: 0 }));
    const byHabit = origins
      .map((found) => ({ found, score: this.score(found, start) }))
      .sort((a, b) => b.score - a.score);
    // The budget may not last for all, so those go first that show in the new value and not in the old.
    for (const { found } of byHabit)
      if (this.sightingOf(found, start) === "new") this.experiments.resultFor(found.origin.expression);
    const tried = byHabit.map((one) => ({ ...one, result: this.experiments.resultFor(one.found.origin.expression) }));
    // If the plan speaks against every origin, one of them was not edited alone.
    const open = tried.some(({ result }) => !result?.isRuledOut)
      ? tried.filter(({ result }) => !result?.isRuledOut)
      : tried;
    return open
      .map(({ found, score, result }) => ({ found, score, explains: result?.fits.has(root) ? result.fits.size : 0 }))
      .sort((a, b) => b.explains - a.explains);
  }

  /** Adds the origins that account for a root although they were tried for another. */
  widen(root: Reason, ranked: Scored[]): Scored[] {
    const known = new Set(ranked.map(({ found }) => found.origin));
    const fitting = (this.allOrigins.get(root) ?? []).filter(
      ({ origin }) => !known.has(origin) && this.experiments.hasFit(origin.expression, root),
    );
    if (!root.start || fitting.length === 0) return ranked;
    const more = fitting.map((found) => ({
      found,
      score: this.score(found, root.start as Start),
      explains: this.experiments.resultFor(found.origin.expression)?.fits.size ?? 0,
    }));
    return [...ranked, ...more].sort((a, b) => b.explains - a.explains || b.score - a.score);
  }

  /** A block with no objects is either new or newly switched on. What sizes an older block cannot have done that. */
  private couldSwitchOn({ origin, role }: FoundOrigin): boolean {
    const { exact } = suspectOf(origin);
    return origin.site.role !== "argument" && !(role === "content" && this.usage().sizing.has(exact));
  }

  /** Whether an origin's value stands in the old value, or else in the new one. */
  private sightingOf({ role, value }: FoundOrigin, start: Start): "old" | "new" | undefined {
    const text = role === "content" && start.before !== undefined ? scalarText(value) : undefined;
    if (!text) return undefined;
    return contains(textOf(start.before), text) ? "old" : contains(textOf(start.after), text) ? "new" : undefined;
  }

  private score(found: FoundOrigin, start: Start): number {
    const { origin, role, value, isCollection } = found;
    const { site } = origin;
    const { exact, identity, inline, path } = suspectOf(origin);
    const { asContent, asControl } = this.usage();
    const fed = this.rootsFed.get(identity) ?? 1;
    const steered = asControl.get(exact) ?? 0;
    const sighting = this.sightingOf(found, start);
    const signs: [boolean, number][] = [
      [asContent.has(exact), WEIGHT.feedsSomethingUnchanged],
      [true, (WEIGHT.steersSomethingUnchanged * steered) / (steered + fed)],
      [sighting === "old", WEIGHT.valueIsInOld],
      [sighting === "new", WEIGHT.valueIsOnlyInNew],
      [start.key !== undefined && (path.includes(start.key) || value === start.key), WEIGHT.namesTheKey],
      [site.module.installed, WEIGHT.installedModule],
      [site.role === "default", WEIGHT.moduleDefault],
      [true, site.module.depth * WEIGHT.perModuleLevel],
      [!!inline, WEIGHT.fragment],
      [role === "control", WEIGHT.control],
      [role === "position", WEIGHT.position],
      [isCollection, start.keys || start.after === null ? WEIGHT.collectionOfKeys : -1],
      [origin.kind === "file", WEIGHT.file],
      [true, (WEIGHT.sharedByAllRoots * fed) / this.rootCount],
    ];
    return signs.reduce((sum, [holds, weight]) => (holds ? sum + weight : sum), 0);
  }
}

function isBlockNew({ to, start }: Reason, best: Scored | undefined): boolean {
  const { depth, installed } = to.module.node;
  const ownCode = depth * WEIGHT.perModuleLevel + (installed ? WEIGHT.installedModule : 0);
  return start?.fallback.kind === "added" && (!best || best.score < NEW_BLOCK_THRESHOLD + ownCode);
}

/** Ranks the origins of every root. The fewest edits win: an origin that other roots already need is preferred. */
export function rankOrigins(tracing: Tracing, roots: Reason[]): Map<Reason, Ranked> {
  const ranking = new Ranking(tracing, roots);
  const apart = roots.map((root) => (root.start ? ranking.rank(root, root.start) : []));
  const ranked = new Map(roots.map((root, at) => [root, ranking.widen(root, apart[at] ?? [])]));
  const contenders = ([best, ...rest]: Scored[]): Scored[] =>
    best
      ? [best, ...rest.filter(({ score, explains }) => explains === best.explains && score > best.score - CLOSE_MARGIN)]
      : [];
  const needed = new Map<string, Scored[]>();
  for (const [best, ...rest] of Array.from(ranked.values(), contenders)) {
    const isClear =
      best && (best.explains > 0 || rest.every(({ found }) => identityOf(found) === identityOf(best.found)));
    if (isClear) append(needed, identityOf(best.found), best);
  }
  return new Map(
    Array.from(ranked, ([root, all]) => {
      const isNeeded = ({ found }: Scored): boolean => needed.has(identityOf(found));
      const best = contenders(all).find(isNeeded) ?? all[0];
      const chosen = isBlockNew(root, best) ? undefined : best?.found;
      return [root, { chosen, rivals: all.map(({ found }) => found).filter((found) => found !== chosen) }];
    }),
  );
}
