import { remember } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import { sameValue, Unknown, type Value, valueAt } from "../model/value.ts";
import { agrees } from "./agreement.ts";
import type { Origin } from "./evaluate/origin.ts";
import { type Core, type Hop, hasMark, Mark, partsOf, type Term } from "./evaluate/term.ts";
import { isManaged, isPending, lastApplied, type ResourceInstance } from "./module-tree.ts";

/** How something bears on a value: as its content, as what chose it, or as the list it was picked from. */
type Role = "content" | "control" | "position";

/** `data` is a data source's result, which has to be looked behind. `drift` changed outside Terraform. */
type Effect = "unknown" | "value" | "keys" | "drift" | "data" | "same";

/** An attribute of instances of one block that a value is made from. */
export interface Reach {
  effect: Effect;
  resources: ResourceInstance[];
  path: Path;
  /** From the source to the reader. */
  route: Hop[];
  role: Role;
}

export interface FoundOrigin {
  origin: Origin;
  value: Value;
  isCollection: boolean;
  /** The last data source that it passes through. */
  through?: ResourceInstance;
  route: Hop[];
  role: Role;
}

export interface Provenance {
  reaches: Reach[];
  origins: FoundOrigin[];
}

interface Visit {
  term: Term;
  route: Hop[];
  through?: ResourceInstance;
}

const ROLES: Role[] = ["content", "control", "position"];
export const MAX_ORIGINS = 400;
const MAX_HOPS = 24;
const SKIPPED: Hop = { name: "…" };
/** A term with this many parts is walked once, however many instances read it. */
const WIDE = 24;
const MAX_SHARED_DEPTH = 20;

/** Very long routes keep both ends, with a mark where the middle was. */
export function joinRoutes(inner: Hop[], outer: Hop[]): Hop[] {
  const route = [...inner, ...outer];
  return route.length > MAX_HOPS
    ? [...route.slice(0, MAX_HOPS / 2 - 1), SKIPPED, ...route.slice(-MAX_HOPS / 2)]
    : route;
}

const sameShape = (a: Value | undefined, b: Value | undefined): boolean =>
  typeof a === "object" && typeof b === "object" && a && b
    ? sameValue(Object.keys(a), Object.keys(b))
    : sameValue(a, b);

type Read = Extract<Core, { kind: "read" }>;
type EffectsOf = (read: Read) => Effect[];

function effectsOf({ resource, path, value, known, shapeOnly, repeated }: Read): Effect[] {
  const unknown = shapeOnly ? value instanceof Unknown : !known;
  if (!isManaged(resource))
    return [...(unknown ? (["unknown"] as const) : []), ...(repeated ? [] : (["data"] as const))];
  if (unknown) return ["unknown"];
  if (!isPending(resource) && !resource.instance.drift) return [];
  const same = shapeOnly ? sameShape : sameValue;
  const applied = valueAt(lastApplied(resource), path);
  const unchanged: Effect[] = isPending(resource) ? ["same"] : [];
  if (same(value, applied)) return unchanged;
  if (!same(value, valueAt(resource.instance.before, path))) return ["value"];
  return agrees(value, applied) === "yes" ? unchanged : ["drift"];
}

/** Finds what terms are made from. With `pendingOnly`, it looks only for instances that change. */
export class Walker {
  private readonly pendingOnly: boolean;
  private readonly results = new WeakMap<Term, Provenance>();
  private readonly effectsOf: EffectsOf;

  /** A value that is read and has no effect is no reach. */
  constructor(pendingOnly: boolean, effects: EffectsOf = effectsOf) {
    this.effectsOf = effects;
    this.pendingOnly = pendingOnly;
  }

  walk(term: Term, depth = 0): Provenance {
    return remember(this.results, term, () => this.search(term, depth));
  }

  private search(start: Term, depth: number): Provenance {
    const found = new Collected();
    const queues: Record<Role, Visit[]> = { content: [{ term: start, route: [] }], control: [], position: [] };
    const seen = new Set<Term>();
    for (const role of ROLES) {
      const queue = queues[role];
      const weaker = (other: Role): Role => (ROLES.indexOf(other) > ROLES.indexOf(role) ? other : role);
      for (const visit of queue) {
        const { term, route, through } = visit;
        if (seen.has(term) || (this.pendingOnly && !hasMark(term, Mark.pending))) continue;
        seen.add(term);
        if (term.kind === "via") {
          const { hop, control, position } = term.passage;
          queue.push({
            term: term.inner,
            route: hop ? joinRoutes([hop], route) : route,
            through: through ?? term.passage.through,
          });
          if (control) queues[weaker("control")].push({ ...visit, term: control });
          if (position && !this.pendingOnly) queues.position.push({ ...visit, term: position });
          continue;
        }
        const parts = [...partsOf(term), ...term.from];
        if (term !== start && parts.length >= WIDE && depth < MAX_SHARED_DEPTH) {
          found.include(this.walk(term, depth + 1), route, weaker);
          continue;
        }
        found.note(term, visit, role, this.effectsOf);
        for (const part of parts) queue.push({ term: part, route, through });
      }
    }
    return found;
  }
}

class Collected implements Provenance {
  readonly reaches: Reach[] = [];
  readonly origins: FoundOrigin[] = [];
  private readonly groups = new Map<string, { reach: Reach; members: Set<ResourceInstance> }>();

  note(core: Core, { route, through }: Visit, role: Role, effects: EffectsOf): void {
    const { origin, value } = core;
    if (origin && this.origins.length < MAX_ORIGINS) {
      const isCollection =
        core.kind === "object" || core.kind === "list" || (core.kind === "plain" && !!core.shapeOnly);
      this.origins.push({ origin, value, isCollection, through, route, role });
    }
    if (core.kind === "read")
      for (const effect of effects(core)) this.add(effect, core.resource, core.path, route, role);
    if (core.kind !== "members") return;
    for (const resources of core.blocks) this.reaches.push({ effect: "keys", resources, path: [], route, role });
  }

  include(inner: Provenance, outer: Hop[], weaker: (role: Role) => Role): void {
    const extended = <Item extends Reach | FoundOrigin>(item: Item): Item => ({
      ...item,
      route: joinRoutes(item.route, outer),
      role: weaker(item.role),
    });
    for (const reach of inner.reaches) this.reaches.push(extended(reach));
    this.origins.push(...inner.origins.slice(0, MAX_ORIGINS - this.origins.length).map(extended));
  }

  private add(effect: Effect, resource: ResourceInstance, path: Path, route: Hop[], role: Role): void {
    const { reach, members } = remember(this.groups, `${effect} ${resource.block} ${path.join("\0")}`, () => {
      const made: Reach = { effect, resources: [], path, route, role };
      this.reaches.push(made);
      return { reach: made, members: new Set<ResourceInstance>() };
    });
    if (!members.has(resource)) reach.resources.push(resource);
    members.add(resource);
  }
}
