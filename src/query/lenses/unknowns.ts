import { append, groupBy, lazy, reachable, remember, unique, uniqueBy } from "../../model/collections.ts";
import type { Link } from "../../model/link.ts";
import { overlaps, type Path } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import { shownAt } from "../../model/shown.ts";
import { holdsUnknown } from "../../model/shown-shape.ts";
import { indexOf } from "../stack-index.ts";
import { perStack } from "./blocks.ts";
import { certaintiesOf } from "./certainty.ts";
import { unknownCall, unknownLinksInto } from "./unknown-origins.ts";

/** How far some unknowns get. */
export interface Spread {
  /** Every link that carries one of them, the nearest first. */
  links: Link[];
  /** The sources that they start from or make unknown. */
  sources: ReadonlySet<number>;
  reached: number[];
  /** The names of the root outputs that they make unknown. */
  outputs: string[];
  /** The links along which one of them forces a replacement, one for each instance. */
  forcing: Link[];
  inferred: boolean;
}

interface UnknownStart {
  sources: number[];
  calls: Link[];
}

/** The unknowns that start in one block. */
export interface Origin extends UnknownStart {
  instances: number[];
  /** The computed attributes that others read. */
  paths: Path[];
  /** In place of attributes: a function, such as `timestamp()`. */
  call?: string;
  spread(): Spread;
}

/** This many origins are in exact order. Measuring every origin on a long chain would take quadratic time. */
export const RANKED_ORIGINS = 30;

/** Whether the link carries an unknown into something that this plan acts on. */
export function carriesUnknown(stack: Stack, link: Link): boolean {
  return link.kind === "unknown" && stack.instances[link.to]?.action !== "no-op";
}

/** Whether the unknown that arrives along the link is why every unknown attribute of its instance is unknown in turn. */
function passesOnAll(stack: Stack, link: Link): boolean {
  const action = stack.instances[link.to]?.action;
  if (link.forces || action === "read") return true;
  return action === "update" && certaintiesOf(stack).get(link.to) !== "certain";
}

/** The outputs that take each source while it is unknown. */
const outputsBySource = perStack(({ instances, detail }) => {
  const outputs = new Map<number, string[]>();
  for (const { name, sources = [] } of detail.outputs) {
    for (const source of sources) {
      const { instances: [first = -1] = [], path = [] } = detail.sources[source] ?? {};
      if (holdsUnknown(shownAt(instances[first]?.detail.after, path))) append(outputs, source, name);
    }
  }
  return outputs;
});

function spreadFrom(stack: Stack, { sources, calls }: UnknownStart): Spread {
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
    const onward = index.sourcesWith(link.to);
    const passesAll = onward.length > 0 && passesOnAll(stack, link);
    for (const source of onward) {
      if (visited.has(source) || !(passesAll || overlaps(link.into, stack.detail.sources[source]?.path ?? [])))
        continue;
      visited.add(source);
      follow(source);
    }
  }
  const reached = new Set<number>();
  const forcing = new Map<number, Link>();
  for (const link of links) {
    reached.add(link.to);
    if (link.forces) forcing.set(link.to, link);
  }
  return {
    links,
    sources: visited,
    reached: [...reached],
    outputs: unique(
      [...outputsBySource(stack)].flatMap(([source, names]) => (visited.has(source) ? names : [])),
    ).sort(),
    forcing: [...forcing.values()],
    inferred: links.some(({ evidence }) => evidence === "inferred"),
  };
}

function withSpread(stack: Stack, origin: Omit<Origin, "spread">): Origin {
  return { ...origin, spread: lazy(() => spreadFrom(stack, origin)) };
}

function computedOrigins(stack: Stack): Origin[] {
  const { links, sources } = stack.detail;
  const carried = links.filter((link) => carriesUnknown(stack, link)).map(({ source = -1 }) => source);
  const read = unique([...carried, ...outputsBySource(stack).keys()]);
  const first = (source: number): number => sources[source]?.instances[0] ?? -1;
  const pathOf = (source: number): Path => sources[source]?.path ?? [];
  const computed = read.filter(
    (source) =>
      first(source) >= 0 &&
      (pathOf(source).length === 0 || unknownLinksInto(stack, first(source), pathOf(source)).length === 0),
  );
  return [...groupBy(computed, (source) => indexOf(stack).blockOf(first(source))).values()].map((group) => {
    const paths = new Map<string, Path>();
    for (const source of group) remember(paths, pathOf(source).join("\0"), () => pathOf(source));
    const instances = unique(group.flatMap((source) => sources[source]?.instances ?? []));
    return withSpread(stack, { instances, paths: [...paths.values()], sources: group, calls: [] });
  });
}

function callOrigins(stack: Stack): Origin[] {
  if (!stack.causes.some(({ detail }) => detail.kind === "function")) return [];
  return [...groupBy(stack.detail.links, (link) => unknownCall(stack, link))].flatMap(([call, links]) =>
    call
      ? [
          withSpread(stack, {
            call,
            instances: unique(links.map(({ to }) => to)),
            paths: [],
            sources: [],
            calls: links,
          }),
        ]
      : [],
  );
}

/** The origins that could rank high. One that lies wholly within the spread of enough others cannot. */
function contenders(stack: Stack, origins: Origin[]): Set<Origin> {
  const byFirstSource = new Map(origins.map((origin) => [origin.sources[0], origin]));
  const outranked = new Map<Origin, number>();
  const measured = new Set<Origin>();
  const measure = (origin: Origin): Origin[] => {
    if (measured.has(origin) || (outranked.get(origin) ?? 0) >= RANKED_ORIGINS) return [];
    measured.add(origin);
    const { sources } = origin.spread();
    const within: Origin[] = [];
    for (const source of sources) {
      const other = byFirstSource.get(source);
      if (other?.sources.every((each) => sources.has(each))) within.push(other);
    }
    for (const other of within) outranked.set(other, (outranked.get(other) ?? 0) + 1);
    return within;
  };
  const isFirst = ({ instances: [first = -1] }: Origin): boolean => unknownLinksInto(stack, first, []).length === 0;
  // From upstream down, so that the end of a chain is ruled out before it is measured.
  reachable(origins.filter(isFirst), measure);
  reachable(origins, measure);
  return measured;
}

/** Those that force the most replacements first, then those that reach furthest. */
export const originsOf = perStack((stack): Origin[] => {
  const origins = [...computedOrigins(stack), ...callOrigins(stack)];
  const measured = contenders(stack, origins);
  const further = (a: Spread, b: Spread): number =>
    b.forcing.length - a.forcing.length || b.reached.length - a.reached.length;
  return [
    ...origins.filter((origin) => measured.has(origin)).sort((a, b) => further(a.spread(), b.spread())),
    ...origins.filter((origin) => !measured.has(origin)),
  ];
});

/** The spread from all origins together. */
export const wholeSpreadOf = perStack((stack): Spread => {
  const origins = originsOf(stack);
  return spreadFrom(stack, {
    sources: origins.flatMap(({ sources }) => sources),
    calls: origins.flatMap(({ calls }) => calls),
  });
});

/** The unknowns that start in this instance, without those of the others in its block. */
export function originsIn(stack: Stack, instance: number): Origin[] {
  const own = new Set(indexOf(stack).sourcesWith(instance));
  return originsOf(stack)
    .filter(({ instances }) => instances.includes(instance))
    .map(({ call, sources, calls }) => {
      const starts = sources.filter((source) => own.has(source));
      const paths = uniqueBy(starts.map((source) => stack.detail.sources[source]?.path ?? []));
      const ownCalls = calls.filter(({ to }) => to === instance);
      return withSpread(stack, { call, instances: [instance], paths, sources: starts, calls: ownCalls });
    });
}

/** The links that carry the unknowns which start in this instance. */
export function spreadOf(stack: Stack, instance: number): number[] {
  const carrying = new Set(originsIn(stack, instance).flatMap(({ spread }) => spread().links));
  return stack.detail.links.flatMap((link, position) => (carrying.has(link) ? [position] : []));
}
