import type { Link } from "../../model/link.ts";
import { overlaps, type Path } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import { entriesOf, isMarker, isShownFields, type Shown, shownAt, UNKNOWN_TEXT } from "../../model/shown.ts";
import { holdsUnknown } from "../../model/shown-shape.ts";
import { indexOf } from "../stack-index.ts";

/** Where an unknown value comes from. */
export interface UnknownOrigin {
  instance: number;
  /** The attribute that the provider computes, or that takes the function's result. */
  path: Path;
  /** Such as `timestamp()`. */
  call?: string;
  /** A link on the way there is a guess. */
  inferred: boolean;
}

const MOST_ORIGINS = 8;

/** The function whose result makes the link's attribute unknown. `plantimestamp()` changes too, but is known. */
export function unknownCall(stack: Stack, link: Link): string | undefined {
  if (link.kind !== "root") return undefined;
  const causes = Object.keys(link.back ?? {}).map((id) => indexOf(stack).cause(id)?.detail);
  const name = causes.find((cause) => cause?.kind === "function")?.name;
  if (name === undefined) return undefined;
  const isUnknown = link.edit !== undefined || holdsUnknown(shownAt(stack.instances[link.to]?.detail.after, link.into));
  return isUnknown ? name : undefined;
}

/** The links that make this attribute unknown. With none, the provider computes it. */
export function unknownLinksInto(stack: Stack, instance: number, path: Path): number[] {
  return indexOf(stack)
    .linksInto(instance)
    .filter((position) => {
      const link = stack.detail.links[position] as Link;
      return overlaps(link.into, path) && (link.kind === "unknown" || unknownCall(stack, link) !== undefined);
    });
}

/** The places inside a value that are unknown. */
export function* holesIn(value: Shown | undefined, path: Path): Iterable<Path> {
  if (isMarker(value) ? value.$ === "unknown" : typeof value === "string" && value.includes(UNKNOWN_TEXT)) yield path;
  else if (Array.isArray(value)) for (const [at, item] of value.entries()) yield* holesIn(item, [...path, at]);
  else if (isShownFields(value)) for (const [key, item] of entriesOf(value)) yield* holesIn(item, [...path, key]);
}

/** Follows unknown attributes back, through arguments that only pass them on. Of a splat, one instance stands for all. */
export function unknownOriginsOf(stack: Stack, instance: number, paths: Iterable<Path>): UnknownOrigin[] {
  const origins = new Map<string, UnknownOrigin>();
  const followed = new Set<number>();
  const queue: UnknownOrigin[] = Array.from(paths, (path) => ({ instance, path, inferred: false }));
  for (const at of queue) {
    const links = unknownLinksInto(stack, at.instance, at.path);
    if (links.length === 0) origins.set(at.instance === instance ? "here" : `${at.instance} ${at.path}`, at);
    for (const position of links.filter((link) => !followed.has(link))) {
      followed.add(position);
      const link = stack.detail.links[position] as Link;
      const { instances: [from] = [], path = [] } = stack.detail.sources[link.source ?? -1] ?? {};
      const inferred = at.inferred || link.evidence === "inferred";
      const call = unknownCall(stack, link);
      if (call) origins.set(`${at.instance} ${call}`, { ...at, call, inferred });
      else if (from !== undefined) queue.push({ instance: from, path, inferred });
    }
    if (origins.size >= MOST_ORIGINS) break;
  }
  return [...origins.values()];
}
