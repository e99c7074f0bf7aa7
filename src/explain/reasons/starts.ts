import { hasMark, Mark } from "../../language/evaluate/term.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import type { FoundOrigin } from "../../language/walk.ts";
import { formatPath, type Path, withoutPositions } from "../../model/path.ts";
import { scalarText, type Value } from "../../model/value.ts";
import { type AttributeDiff, unmatched } from "./differences.ts";
import type { Naming, Start } from "./reason.ts";

const MAX_TRANSITION_TEXT = 20_000;
const BETWEEN_WORDS = /[^\w.-]+/;

export function wordsOf(value: Value | undefined): string[] {
  return (scalarText(value) ?? JSON.stringify(value ?? null))
    .slice(0, MAX_TRANSITION_TEXT)
    .toLowerCase()
    .split(BETWEEN_WORDS)
    .filter(Boolean);
}

/** The words that differ between two texts: "app:v1" to "app:v2" gives v1 and v2. */
export function transitionOf(before: Value | undefined, after: Value | undefined): [string, string] {
  const lacking = (value: Value | undefined, other: Value | undefined): Value | undefined =>
    Array.isArray(value) && Array.isArray(other) ? unmatched(value, other).map((index) => value[index] ?? null) : value;
  const [old, now] = [wordsOf(lacking(before, after)), wordsOf(lacking(after, before))];
  const only = (these: string[], others: Set<string>): string =>
    [...new Set(these)].filter((word) => !others.has(word)).join(" ");
  return [only(old, new Set(now)), only(now, new Set(old))];
}

/** Names a cause after the attribute itself, for when nothing further back can be named. */
export function attributeNaming(kind: Naming["kind"], resource: ResourceInstance, path: Path): Naming {
  const name = formatPath(withoutPositions(resource.module.node.publicPath?.(path, resource.localBlock) ?? path));
  const place = resource.declaration?.arguments.get(String(path[0]))?.place;
  return { kind, identity: `${kind} ${resource.block} ${name}`, name, owner: resource.block, place };
}

export function valueStart(
  resource: ResourceInstance,
  diff: AttributeDiff,
  origins: FoundOrigin[],
  isNew = diff.old === undefined,
): Start {
  const fallback = attributeNaming(diff.term ? "value" : "unset", resource, diff.path);
  const sensitive = diff.term && hasMark(diff.term, Mark.sensitive) && !hasMark(diff.term, Mark.loose);
  return {
    origins,
    fallback,
    isNew,
    before: diff.old ?? null,
    after: diff.now ?? null,
    heldBy: { resource, path: diff.path },
    sensitive,
    diff,
  };
}
