// Which folder is a plan's source, and which is the configuration as it was.

import { compareText } from "../../model/collections.ts";
import type { Plan } from "../../model/plan.ts";
import { joinPath, splitPath } from "../../read/source/paths.ts";
import { type Fit, fitter } from "./fit.ts";
import type { Tree } from "./trees.ts";

export interface Whereabouts {
  /** The tree that the plan came in, and its folder there. */
  home?: Tree;
  folder: string;
  isAlone: boolean;
  /** The trees that hold a plan. Each is the source of that plan, even of an older push. */
  homes: Set<Tree | undefined>;
}

const MIN_OVERLAP = 0.5;
export const ENVIRONMENT =
  /(?<![a-z])(?:dev|development|test|qa|uat|stage|staging|sandbox|preprod|prod|production)(?![a-z])/i;

/** How many last steps two paths have in common. */
function sharedEnd(one: string, other: string): number {
  const [a, b] = [one.split("/").reverse(), other.split("/").reverse()];
  const at = a.findIndex((step, index) => step !== b[index] || step === ".");
  return at < 0 ? a.length : at;
}

/** The one that ranks highest by the first measure that tells them apart. Measures are costly, so they are taken in turn. */
function highest(fits: Fit[], ...measures: ((fit: Fit) => number)[]): Fit[] {
  return measures.reduce((left, measure) => {
    const scores = left.length > 1 ? left.map(measure) : [0];
    return left.filter((_, at) => scores[at] === Math.max(...scores));
  }, fits);
}

const lastStep = ({ root }: Fit): string => splitPath(root).name;
const environmentOf = (fit?: Fit): string | undefined => fit && ENVIRONMENT.exec(lastStep(fit))?.[0];

/** A tree's root module for this plan. Environments are often copies of each other, so the path counts before the content. */
function rootIn(fits: Fit[], path: string, side: "before" | "after", { isAlone }: Whereabouts): Fit[] {
  const isTold = ({ tree, overlap }: Fit): boolean =>
    (!!tree.role || (tree.hint !== 0 && fits.length === 1)) && (isAlone || overlap > 0);
  const alike = fits.filter(
    (fit) => fit.overlap >= MIN_OVERLAP || sharedEnd(fit.root, path) > 0 || isTold(fit) || fit.isExact(),
  );
  return highest(
    alike,
    ({ root }) => sharedEnd(root, path),
    (fit) => Number(side === "after" && !!fit.isExact()),
    ({ overlap }) => Number(overlap >= MIN_OVERLAP),
    (fit) => fit.shares(side),
    ({ overlap }) => overlap,
    ({ root }) => -root.split("/").length,
  );
}

function sourceAmong(candidates: Fit[], { home }: Whereabouts): Fit | undefined {
  const spansEnvironments = new Set(candidates.map(environmentOf)).size > 1;
  const isPlaced = ({ tree }: Fit): number => (tree.role === "source" ? 2 : Number(tree === home));
  const [best] = highest(
    candidates.toSorted((a, b) => compareText(a.root, b.root)),
    isPlaced,
    (fit) => Number(!!fit.isExact()),
    (fit) => (spansEnvironments ? fit.shares("after") : 0),
    (fit) => fit.newness(),
    ({ tree }) => tree.hint,
    (fit) => fit.shares("after"),
  );
  if (!best || isPlaced(best)) return best;
  if (best.isExact() === false) return best.tree.hint > 0 ? best : undefined;
  if (candidates.length > 1) return best;
  // With nothing to compare it with, only its name can say that it holds the earlier variables.
  return best.tree.hint < 0 ? undefined : best;
}

/** A folder that nobody called earlier must show it, since it may as well be another environment. */
function showsEarlier(fit: Fit, source: Fit | undefined, { isAlone, homes }: Whereabouts): boolean {
  const isElsewhere = environmentOf(fit) !== environmentOf(source) && (!!source || !isAlone);
  if (fit.overlap < MIN_OVERLAP || isElsewhere || homes.has(fit.tree)) return false;
  if (!source || (source.isExact() && !fit.isExact())) return true;
  return (fit.newness() - source.newness() || fit.shares("after") - source.shares("after")) < 0;
}

export function versionsFor(plan: Plan, trees: Tree[], where: Whereabouts): { source?: Fit; earlier?: Fit } {
  const fitsOf = fitter(plan);
  const fits = new Map(trees.map((tree) => [tree, fitsOf(tree)]));
  const path = joinPath(plan.workingDirectory ?? where.folder);
  const sourceIn = (tree: Tree): Fit[] => {
    const own = fits.get(tree) ?? [];
    const beside = tree === where.home && !plan.workingDirectory && own.find(({ root }) => root === path);
    if (beside) return [beside];
    // Among several plans, one with no source beside it must not borrow that of another environment.
    const [best, tied] = rootIn(own, path, "after", where);
    const isSure =
      where.isAlone || (!tied && !!best && (tree !== where.home || sharedEnd(best.root, path) > 0 || !!best.isExact()));
    return best && isSure ? [best] : where.isAlone && tree === where.home ? own.slice(0, 1) : [];
  };
  const source = sourceAmong(trees.filter(({ role }) => role !== "earlier").flatMap(sourceIn), where);

  const earlierIn = (tree: Tree): Fit[] => {
    const own = fits.get(tree) ?? [];
    const [best, tied] = rootIn(own, source?.root ?? path, "before", where);
    const [now, then] = [environmentOf(source) ?? ENVIRONMENT.exec(path)?.[0], environmentOf(best)];
    if (!best || tied || (now && then && now !== then && own.length > 1)) return [];
    return tree.role === "earlier" || tree.hint < 0 || showsEarlier(best, source, where) ? [best] : [];
  };
  const others = trees.filter((tree) => tree !== source?.tree && tree !== where.home && tree.role !== "source");
  const [earlier] = highest(
    others.flatMap(earlierIn).sort((a, b) => compareText(a.root, b.root)),
    ({ tree }) => Number(tree.role === "earlier"),
    ({ tree }) => -tree.hint,
    ({ overlap }) => overlap,
  );
  return { source, earlier };
}
