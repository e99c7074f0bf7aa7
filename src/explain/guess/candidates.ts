import { positionOf } from "../../language/evaluate/origin.ts";
import type { Hop } from "../../language/evaluate/term.ts";
import type { FoundOrigin } from "../../language/walk.ts";
import type { Certainty } from "../../model/cause.ts";
import { groupBy } from "../../model/collections.ts";
import { constantKey } from "../../model/constants.ts";
import type { Place, TextLine } from "../../model/expression.ts";
import { lineLabel } from "../../model/lines.ts";
import { scalarText } from "../../model/value.ts";
import type { Naming, Start } from "../reasons/reason.ts";
import type { Group, Root } from "../reasons/root.ts";
import { contains, textOf } from "../trace/matching.ts";
import { suspectOf } from "./suspects.ts";

/** Somewhere that a cause may start: a value, or a reference that may be new. */
export interface Candidate {
  naming: Naming;
  place?: Place;
  hop?: Hop;
}

/** The plan itself gives these, with no expression to guess about. */
const STATED = /^(?!(value|keys|unset|file|sensitivity|unexplained)$)/;
const MAX_COMPARED_ROOTS = 50;

/** The line with a field's new value, else the first that the old value lacks, else the one after a line that is gone. */
function lineIn(lines: TextLine[], { diff, after }: Start): TextLine | undefined {
  const [key, now] = [diff?.path.at(-1), scalarText(after)];
  const isField = (diff?.path.length ?? 0) > 1 && !!now && !now.includes("\n");
  const holding = isField ? lines.filter(({ value }) => contains(value, now)) : [];
  const old = textOf(diff?.old).split("\n");
  const isNew = ({ value }: TextLine): boolean => !!value.trim() && !old.some((other) => other.includes(value.trim()));
  const isShifted = ({ value }: TextLine, at: number): boolean => value.trim() !== old[at]?.trim();
  const named = holding.find(({ value }) => value.includes(String(key)));
  return named ?? holding[0] ?? lines.find(isNew) ?? lines.find(isShifted) ?? lines[0];
}

/** In a text, the line that differs. In a map, the key that is new. */
function placeIn({ origin: { expression } }: FoundOrigin, start: Start): Place | undefined {
  if (expression?.kind === "literal" && expression.lines) return lineIn(expression.lines, start)?.place;
  const key = start.key ?? start.diff?.path.at(-1);
  const entry = expression?.kind === "object" ? expression.entries.find((one) => constantKey(one) === key) : undefined;
  return entry?.key.place ?? expression?.place;
}

function candidatesOfRoot({ chosen, rivals, naming, start, reason }: Root): Candidate[] {
  const values = [...(chosen ? [chosen] : []), ...rivals].map((found) => ({
    naming: suspectOf(found.origin),
    place: placeIn(found, start),
  }));
  const hops = reason.route.map((hop) => ({
    naming: { kind: "value", identity: hop.name, name: hop.name } as const,
    place: hop.place,
    hop,
  }));
  return [...(chosen ? [] : [{ naming, place: naming.place }]), ...values, ...(chosen ? hops : [])];
}

const keyOf = ({ naming, place }: Candidate): string => (place ? lineLabel(place) : naming.identity);

/** The lines that could account for all of a cause's roots, the likeliest first. */
export function candidatesOf([first, ...others]: Group): Candidate[] {
  const sharing = others.filter(({ naming }) => naming.identity === first.naming.identity).slice(0, MAX_COMPARED_ROOTS);
  const possible = sharing.map((root) => new Set(candidatesOfRoot(root).map(keyOf)));
  const [best, ...rest] = candidatesOfRoot(first);
  // Roots that change alike are one cause, although each has a line of its own.
  const apart = others.filter(({ naming }) => naming.identity !== first.naming.identity);
  const all = [
    ...(best ? [best] : []),
    ...rest.filter((candidate) => possible.every((keys) => keys.has(keyOf(candidate)))),
    ...apart.flatMap((root) => candidatesOfRoot(root).slice(0, 1)),
  ];
  return [...groupBy(all, keyOf).values()].flatMap((same) => same.slice(0, 1));
}

/** A literal that stands in the resource's own argument, with no function or reference between the two. */
function isOwnLiteral({ chosen, start, reason }: Root): boolean {
  const { origin } = chosen ?? {};
  const isLiteral =
    origin?.site.role === "argument" && origin.expression?.kind === "literal" && !origin.expression.lines;
  return (
    isLiteral &&
    start.origins.length === 1 &&
    reason.route.length === 0 &&
    !start.isNew &&
    !!positionOf(origin).isDirect
  );
}

/** Without the earlier configuration, a cause is certain only where no other line could have been edited. */
export function guessedCertainty(group: Group, candidates: Candidate[]): Certainty {
  const [{ naming, start }] = group;
  if (group.every(({ reason }) => reason.evidence === "inferred")) return "likely";
  if (STATED.test(naming.kind)) return start.level ? "likely" : "only";
  return candidates.length === 1 && group.every(isOwnLiteral) ? "only" : "likely";
}
