import { lazy, unique } from "../../model/collections.ts";
import { scalarText } from "../../model/value.ts";
import { contains, textOf } from "../trace/matching.ts";
import type { Reason, Start } from "../trace/reason.ts";
import type { Tracing } from "../trace/tracing.ts";
import type { FoundOrigin } from "../trace/walk.ts";
import { suspectOf } from "./suspects.ts";
import { Usage } from "./usage.ts";

export interface Verdict {
  /** Missing when the root's own fallback is the better name. */
  chosen?: FoundOrigin;
  /** Those that the plan speaks neither for nor against. */
  rivals: FoundOrigin[];
}

/** How much each sign counts. Only their order matters much: the plan's own evidence outweighs habits of editing. */
const WEIGHT = {
  feedsSomethingSteady: -100,
  steersSomethingSteady: -30,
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
const RIVAL_MARGIN = 15;
/** Below this, an origin is so unlikely that "the block is new" explains its instances better. */
const NEW_BLOCK_THRESHOLD = -15;

/** Picks, for each root, the origin that was most likely edited. */
class Ranking {
  private readonly usage: () => Usage;
  private readonly rootsFed = new Map<string, number>();
  private readonly rootCount: number;

  constructor(tracing: Tracing, roots: Reason[]) {
    this.usage = lazy(() => new Usage(tracing));
    this.rootCount = roots.length;
    for (const { start } of roots) {
      for (const identity of unique(start?.origins.map(({ origin }) => suspectOf(origin).identity) ?? [])) {
        this.rootsFed.set(identity, (this.rootsFed.get(identity) ?? 0) + 1);
      }
    }
  }

  judge({ to }: Reason, start: Start): Verdict {
    const isNewBlock = start.fallback.kind === "added";
    const possible = isNewBlock ? start.origins.filter((found) => this.couldSwitchOn(found)) : start.origins;
    // Plan JSON cannot show that `count = var.n` holds nothing else, but it seldom does.
    const named = possible.filter(({ origin }) => origin.expression?.kind !== "references");
    const origins = start.keys && named.length > 0 ? named : possible;
    const identities = new Set(origins.map(({ origin }) => suspectOf(origin).identity));
    if (identities.size <= 1 && !isNewBlock) return { chosen: origins[0], rivals: [] };
    const ranked = origins
      .map((found) => ({ found, score: this.score(found, start) }))
      .sort((a, b) => b.score - a.score);
    const [best] = ranked;
    const ownCode =
      to.module.node.depth * WEIGHT.perModuleLevel + (to.module.node.installed ? WEIGHT.installedModule : 0);
    if (!best || (isNewBlock && best.score < NEW_BLOCK_THRESHOLD + ownCode)) return { rivals: [] };
    const isRival = ({ found, score }: typeof best): boolean =>
      score > best.score - RIVAL_MARGIN && suspectOf(found.origin).identity !== suspectOf(best.found.origin).identity;
    return { chosen: best.found, rivals: ranked.filter(isRival).map(({ found }) => found) };
  }

  /** A block with no objects is either new or newly switched on. What sizes an older block cannot have done that. */
  private couldSwitchOn({ origin, role }: FoundOrigin): boolean {
    const { exact } = suspectOf(origin);
    return origin.site.role !== "argument" && !(role === "content" && this.usage().sizing.has(exact));
  }

  private score(found: FoundOrigin, start: Start): number {
    const { origin, role, value, isCollection } = found;
    const { site } = origin;
    const { exact, identity, inline, path } = suspectOf(origin);
    const { asContent, asControl } = this.usage();
    const fed = this.rootsFed.get(identity) ?? 1;
    const steered = asControl.get(exact) ?? 0;
    const text = role === "content" && start.before !== undefined ? scalarText(value) : undefined;
    const isInOld = !!text && contains(textOf(start.before), text);
    const signs: [boolean, number][] = [
      [asContent.has(exact), WEIGHT.feedsSomethingSteady],
      [true, (WEIGHT.steersSomethingSteady * steered) / (steered + fed)],
      [isInOld, WEIGHT.valueIsInOld],
      [!!text && !isInOld && contains(textOf(start.after), text), WEIGHT.valueIsOnlyInNew],
      [start.key !== undefined && (path.includes(start.key) || value === start.key), WEIGHT.namesTheKey],
      [site.module.installed, WEIGHT.installedModule],
      [site.role === "default", WEIGHT.moduleDefault],
      [true, site.module.depth * WEIGHT.perModuleLevel],
      [inline, WEIGHT.fragment],
      [role === "control", WEIGHT.control],
      [role === "position", WEIGHT.position],
      [isCollection, start.keys || start.after === null ? WEIGHT.collectionOfKeys : -1],
      [origin.kind === "file", WEIGHT.file],
      [true, (WEIGHT.sharedByAllRoots * fed) / this.rootCount],
    ];
    return signs.reduce((sum, [holds, weight]) => (holds ? sum + weight : sum), 0);
  }
}

/** Judges every root. Between rivals, the fewest edits win: one that other roots already need is preferred. */
export function judgeRoots(tracing: Tracing, roots: Reason[]): Map<Reason, Verdict> {
  const ranking = new Ranking(tracing, roots);
  const verdicts = new Map(
    roots.flatMap((reason) => (reason.start ? [[reason, ranking.judge(reason, reason.start)] as const] : [])),
  );
  const identityOf = ({ origin }: FoundOrigin): string => suspectOf(origin).identity;
  const needed = new Set(
    [...verdicts.values()].flatMap(({ chosen, rivals }) => (chosen && rivals.length === 0 ? [identityOf(chosen)] : [])),
  );
  for (const [reason, { chosen, rivals }] of verdicts) {
    const settled = chosen && [chosen, ...rivals].find((found) => needed.has(identityOf(found)));
    if (settled) verdicts.set(reason, { chosen: settled, rivals: [] });
  }
  return verdicts;
}
