import type { Edit } from "../../language/edits/edit.ts";
import type { Site } from "../../language/evaluate/origin.ts";
import type { Hop } from "../../language/evaluate/term.ts";
import type { Provenance } from "../../language/walk.ts";
import type { Place } from "../../model/expression.ts";

const holds = (outer: Place | undefined, inner: Place | undefined): boolean =>
  !!outer && outer.file === inner?.file && outer.start <= inner.start && inner.end <= outer.end;

function isIn({ target, path }: Edit, { role, name, block, file }: Site): boolean {
  if (target.kind === "assignment") return role === "variable" && name[1] === target.variable;
  if (target.kind === "file") return file === target.file;
  return (
    target.kind === "block" && (block ? block === target.block && name[0] === path[0] : name.join(".") === target.block)
  );
}

/** The references that lead from an edit to the value that it changes. */
export function routeTo(edit: Edit, { origins, reaches }: Provenance): Hop[] {
  const place = edit.after?.place;
  const exact = origins.find(({ origin }) => holds(place, origin.expression?.place));
  const near = exact ?? origins.find(({ origin }) => isIn(edit, origin.site));
  if (near) return near.route;
  // An edited reference is itself a hop on the way, and the route starts after it.
  for (const { route } of [...origins, ...reaches]) {
    const at = route.findLastIndex((hop) => holds(place, hop.place) || holds(hop.place, place));
    if (at >= 0) return route.slice(at + 1);
  }
  return [];
}
