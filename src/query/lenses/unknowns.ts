import { groupBy, remember, unique } from "../../model/collections.ts";
import type { Link } from "../../model/link.ts";
import { overlaps, type Path } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../stack-index.ts";
import { unknownCall, unknownLinksInto } from "./births.ts";
import { instancesWhere, perStack } from "./blocks.ts";

/** The unknowns that one block gives birth to, and how far they spread. */
export interface Origin {
  instances: number[];
  /** The computed attributes that others read. */
  paths: Path[];
  /** In place of attributes: a function, such as `timestamp()`. */
  call?: string;
  /** Every link that carries one of them, the nearest first. */
  links: Link[];
  reached: number[];
  /** The links along which one of its unknowns forces a replacement, one for each instance. */
  forcing: Link[];
  inferred: boolean;
}

/**
 * `maybe`: all that differs is unknown, and the known parts still match. `opaque`: the same, but an edit could hide.
 * `new-id`: it takes the id of a new object, which seldom stays the same. `certain`: something known differs.
 */
export type Certainty = "maybe" | "opaque" | "new-id" | "certain";

/** Whether the link carries an unknown into something that this plan acts on. */
export function carriesUnknown(stack: Stack, link: Link): boolean {
  return link.kind === "unknown" && stack.instances[link.to]?.action !== "no-op";
}

function takesNewId(stack: Stack, link: Link): boolean {
  const { instances: [from = -1] = [], path = [] } = stack.detail.sources[link.source ?? -1] ?? {};
  const action = stack.instances[from]?.action;
  return action === "create" || (action === "replace" && path.at(-1) === "id");
}

function certaintyOf(stack: Stack, instance: number): Certainty {
  const reasons = indexOf(stack)
    .linksInto(instance)
    .flatMap((link) => stack.detail.links[link] ?? [])
    .filter((link) => link.back);
  // A guess at an edit behind an unknown makes nothing certain.
  const isSure = ({ kind, edit }: Link): boolean => edit === "found" || (kind !== "unknown" && edit !== "possible");
  if (reasons.length === 0 || reasons.some((link) => isSure(link) || unknownCall(stack, link))) return "certain";
  if (reasons.some((link) => takesNewId(stack, link))) return "new-id";
  return reasons.every(({ edit }) => edit === "none") ? "maybe" : "opaque";
}

/** For each update and replacement. */
export const certaintiesOf = perStack((stack) => {
  const changes = instancesWhere(stack, ({ action }) => action === "update" || action === "replace");
  return new Map(changes.map((instance) => [instance, certaintyOf(stack, instance)]));
});

/** Whether the unknown that arrives along the link is why an attribute of its instance is unknown in turn. */
function passesOn(stack: Stack, link: Link, path: Path): boolean {
  const action = stack.instances[link.to]?.action;
  if (link.forces || action === "read" || overlaps(link.into, path)) return true;
  return action === "update" && certaintiesOf(stack).get(link.to) !== "certain";
}

function spreadFrom(
  stack: Stack,
  sources: number[],
  calls: Link[],
): Pick<Origin, "links" | "reached" | "forcing" | "inferred"> {
  const index = indexOf(stack);
  const visited = new Set(sources);
  const links = [...calls];
  const follow = (source: number): void => {
    for (const position of index.linksFrom(source)) {
      const link = stack.detail.links[position] as Link;
      if (carriesUnknown(stack, link)) links.push(link);
    }
  };
  sources.forEach(follow);
  for (const link of links) {
    for (const source of index.sourcesWith(link.to)) {
      if (visited.has(source) || !passesOn(stack, link, stack.detail.sources[source]?.path ?? [])) continue;
      visited.add(source);
      follow(source);
    }
  }
  const forcing = new Map(links.filter((link) => link.forces).map((link) => [link.to, link]));
  return {
    links,
    reached: unique(links.map(({ to }) => to)),
    forcing: [...forcing.values()],
    inferred: links.some(({ evidence }) => evidence === "inferred"),
  };
}

function computedOrigins(stack: Stack): Origin[] {
  const { links, sources } = stack.detail;
  const read = unique(links.filter((link) => carriesUnknown(stack, link)).map(({ source = -1 }) => source));
  const first = (source: number): number => sources[source]?.instances[0] ?? -1;
  const pathOf = (source: number): Path => sources[source]?.path ?? [];
  const born = read.filter(
    (source) =>
      first(source) >= 0 &&
      (pathOf(source).length === 0 || unknownLinksInto(stack, first(source), pathOf(source)).length === 0),
  );
  return [...groupBy(born, (source) => indexOf(stack).blockOf(first(source))).values()].map((group) => {
    const paths = new Map<string, Path>();
    for (const source of group) remember(paths, pathOf(source).join("\0"), () => pathOf(source));
    const instances = unique(group.flatMap((source) => sources[source]?.instances ?? []));
    return { instances, paths: [...paths.values()], ...spreadFrom(stack, group, []) };
  });
}

function callOrigins(stack: Stack): Origin[] {
  if (!stack.causes.some(({ detail }) => detail.kind === "function")) return [];
  return [...groupBy(stack.detail.links, (link) => unknownCall(stack, link))].flatMap(([call, links]) =>
    call ? [{ call, instances: unique(links.map(({ to }) => to)), paths: [], ...spreadFrom(stack, [], links) }] : [],
  );
}

/** Those that force the most replacements first, then those that reach furthest. */
export const originsOf = perStack((stack): Origin[] =>
  [...computedOrigins(stack), ...callOrigins(stack)].sort(
    (a, b) => b.forcing.length - a.forcing.length || b.reached.length - a.reached.length,
  ),
);

/** The links that carry the unknowns born in this instance, and in others of its block. */
export function spreadOf(stack: Stack, instance: number): number[] {
  const born = originsOf(stack).filter(({ instances }) => instances.includes(instance));
  const carrying = new Set(born.flatMap(({ links }) => links));
  return stack.detail.links.flatMap((link, position) => (carrying.has(link) ? [position] : []));
}
