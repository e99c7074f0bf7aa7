import { remember } from "../../../model/collections.ts";
import { type Path, startsWith } from "../../../model/path.ts";
import { UNKNOWN, Unknown, type Value, valueAt } from "../../../model/value.ts";
import { findChild } from "../../evaluate/access.ts";
import { asPlanned } from "../../evaluate/holes.ts";
import { hasFailed, hasMark, Mark, type Term } from "../../evaluate/term.ts";
import { couldBecome, differingPaths } from "../values.ts";
import { type Difference, influenceByKey } from "./differences.ts";
import type { NextPlan } from "./next-plan.ts";

/** An argument or output that will differ. */
export interface ChangedValue {
  name: string;
  before: Value;
  after: Value;
  /** Each path starts with `name`. */
  differences: Difference[];
  secretPaths: Path[];
  /** Some part is known to differ. Otherwise it is unknown, and may turn out the same. */
  isSure: boolean;
  fails: boolean;
}

/** A change that the next plan will have. */
export interface NextChange {
  address: string;
  /** The block whose sensitive places hold for it. */
  block: string;
  type?: string;
  action: string;
  values: ChangedValue[];
  /** Why it comes, goes or is replaced, if that is not for one of its values. */
  own?: Difference;
  mayReplace?: boolean;
  /** What decides the action is not known yet: its keys, or the value that would replace it. */
  isOpen?: boolean;
  fails?: boolean;
}

export const differencesOf = ({ own, values }: NextChange): Difference[] => [
  ...(own ? [own] : []),
  ...values.flatMap(({ differences }) => differences),
];

export const isSpeculative = (change: NextChange): boolean =>
  differencesOf(change).every(({ influence }) => influence.isSpeculative);

const termAt = (term: Term, path: Path): Term => path.reduce((part, step) => findChild(part, step) ?? part, term);

/**
 * Compares what an expression will give with what it gives in the real plan. `planned` is the plan's own value, which
 * stands in where whyplan cannot evaluate the expression. Differences under `ignored` do not count.
 */
export function changedValue(
  next: NextPlan,
  name: string,
  term: Term,
  now: () => { term: Term | undefined; planned: Value | undefined },
  ignored: readonly Path[] = [],
): ChangedValue | undefined {
  if (!hasMark(term, Mark.pending)) return undefined;
  const direct = next.influencesOn(term);
  const [influence] = direct.length > 0 ? direct : next.nearbyInfluences(term);
  if (!influence) return undefined;
  const { term: current, planned } = now();
  const fails = hasFailed(term) && !(current && hasFailed(current));
  const before =
    !current || (current.value instanceof Unknown && planned !== undefined) ? (planned ?? null) : current.value;
  const after = fails ? UNKNOWN : term.value;
  const paths = differingPaths(before, after);
  // Two unknowns look the same, although one of them has another value behind it.
  const open = paths.length === 0 && !term.known && direct.length > 0 ? [[]] : paths;
  const counted = open.filter((path) => !ignored.some((prefix) => startsWith([name, ...path], prefix)));
  if (counted.length === 0) return undefined;
  const choosers = new Map<Term, ReturnType<typeof influenceByKey>>();
  const differences = counted.map((path) => {
    const part = termAt(term, path);
    const choose = remember(choosers, part, () => influenceByKey(next.influencesOn(part)));
    return { path: [name, ...path], influence: choose(path.at(-1)) ?? influence };
  });
  const isKnown = (path: Path): boolean => {
    const part = valueAt(after, path);
    return part === undefined || differsForSure(valueAt(before, path), asPlanned(part));
  };
  const secretPaths = counted.filter((path) =>
    [term, current].some((side) => side && hasMark(termAt(side, path), Mark.sensitive)),
  );
  return { name, before, after, differences, secretPaths, isSure: counted.some(isKnown), fails };
}

function differsForSure(before: Value | undefined, after: Value): boolean {
  return !couldBecome(after, before) && !couldBecome(before, after);
}
