// Which changes in other stacks a value of the next plan is made from.

import { positionOf } from "../../../language/evaluate/origin.ts";
import type { Hop, Term } from "../../../language/evaluate/term.ts";
import { isManaged, isPending, isUnsureAt, type ResourceInstance } from "../../../language/module-tree.ts";
import { type FoundOrigin, joinRoutes, type Reach, Walker } from "../../../language/walk.ts";
import type { InstanceKey } from "../../../model/address.ts";
import { remember } from "../../../model/collections.ts";
import { differingPaths } from "../../../model/differing.ts";
import { formatPath, overlaps, type Path } from "../../../model/path.ts";
import { isFields, valueAt } from "../../../model/value.ts";
import { exportedTo, type Join } from "../join/join.ts";
import type { UnitInputs } from "./unit-inputs.ts";
import { upstreamPaths } from "./upstream-values.ts";

/** Where a value that will differ comes from: another stack, or an instance of this one. */
export interface Influence {
  from: { join: Join; path: Path } | { resource: ResourceInstance; path: Path };
  route: Hop[];
  /** It differs only if an update turns out to be a replacement. */
  isSpeculative: boolean;
  /** A data source on the way is deferred by it. */
  waits?: boolean;
}

/** Why a part of an instance or output will differ. */
export interface Explained extends Influence {
  into: Path;
}

export function fromUpstream(join: Join, path: Path): Influence {
  const isSpeculative = !!exportedTo(join)?.speculative.some((other) => overlaps(other, path));
  return { from: { join, path }, route: [], isSpeculative };
}

/**
 * A map that is read as a whole can change in many entries. The entry with the same key as an instance or field is the
 * one that explains it. Failing that, the one that lies least deep comes or goes, and so changes the keys.
 */
function chooser(influences: Influence[]): (key: InstanceKey) => Influence | undefined {
  const isSure = influences.some(({ isSpeculative }) => !isSpeculative);
  const counted = influences.filter(({ isSpeculative }) => isSpeculative !== isSure);
  const byKey = new Map<InstanceKey, Influence>();
  for (const influence of counted.toReversed())
    for (const step of influence.from.path.slice(1)) byKey.set(step, influence);
  const [shallowest] = counted.toSorted((a, b) => a.from.path.length - b.from.path.length);
  return (key) => byKey.get(key) ?? shallowest;
}

export class Influences {
  /** The instances that have been found to follow from another stack so far. */
  readonly explained = new Map<ResourceInstance, Explained[]>();
  private readonly joins: Map<string, Join>;
  private readonly inputs?: UnitInputs;
  private readonly variables: ReadonlySet<string>;
  private readonly walker = new Walker(false, ({ shapeOnly }) => [shapeOnly ? "keys" : "value"]);
  private readonly choosers = new WeakMap<Term, ReturnType<typeof chooser>[]>();
  private readonly bySource = new WeakMap<ResourceInstance[], Map<string, Influence[]>>();

  /** `variables` are those that Terragrunt will give another value. */
  constructor(joins: Join[], inputs: UnitInputs | undefined, variables: ReadonlySet<string>) {
    this.joins = new Map(joins.filter(({ upstream }) => upstream).map((join) => [join.name, join]));
    this.inputs = inputs;
    this.variables = variables;
  }

  joinOf({ instance }: ResourceInstance): Join | undefined {
    return this.joins.get(instance.address);
  }

  /** A value that is known to differ may do so only because the list that it is picked from has changed. */
  on(term: Term, key: InstanceKey, differs: boolean): Influence | undefined {
    const [direct, byPosition] = remember(this.choosers, term, () => {
      const { reaches, origins } = this.walker.walk(term);
      return [false, true].map((isPosition) => {
        const counts = ({ role }: Reach | FoundOrigin): boolean => (role === "position") === isPosition;
        return chooser([
          ...reaches.filter(counts).flatMap((reach) => this.through(reach)),
          ...origins.filter(counts).flatMap((origin) => this.ofVariable(origin)),
        ]);
      });
    });
    return direct?.(key) ?? (differs ? byPosition?.(key) : undefined);
  }

  through({ resources, path, route, effect }: Pick<Reach, "resources" | "path" | "route" | "effect">): Influence[] {
    const known = remember(this.bySource, resources, () => new Map<string, Influence[]>());
    const found = remember(known, `${effect} ${formatPath(path)}`, () => {
      const all = resources.map((resource) => this.ofResource(resource, path, effect === "keys"));
      return all.find((some) => some.some(({ isSpeculative }) => !isSpeculative)) ?? all.flat().slice(0, 1);
    });
    return found.map((one) => ({ ...one, route: joinRoutes(one.route, route) }));
  }

  ofInput(variable: string, path: Path): Influence[] {
    const { inputs } = this;
    if (!inputs || !this.variables.has(variable)) return [];
    return inputs
      .behind(variable, path)
      .flatMap((read) => inputs.changesIn(read).map((at) => fromUpstream(read.join, at)));
  }

  private ofVariable({ origin, route }: FoundOrigin): Influence[] {
    const found =
      origin.site.role === "variable" ? this.ofInput(String(origin.site.name[1]), positionOf(origin).path) : [];
    return found.map((one) => ({ ...one, route }));
  }

  private ofResource(resource: ResourceInstance, path: Path, isShape: boolean): Influence[] {
    const join = this.joinOf(resource);
    if (join) return this.ofRead(join, resource, path, isShape);
    const reasons = this.explained.get(resource) ?? [];
    const [first] = reasons;
    if (!first) return [];
    const { before, after } = resource.instance;
    const differs =
      differingPaths(valueAt(before, path), valueAt(after, path)).length > 0 ||
      (path.length === 0 && isPending(resource));
    if (!differs && !isUnsureAt(resource, path) && isManaged(resource)) return [];
    // A data source is no part of the forecast, so its readers get the reason for its change.
    if (!isManaged(resource)) return [first];
    const isOwn = reasons.some(({ into }) => into.length > 0 && overlaps(into, path));
    const isSpeculative = reasons.every((reason) => reason.isSpeculative) || !(differs || isOwn);
    return [{ from: { resource, path }, route: [], isSpeculative }];
  }

  private ofRead(join: Join, { instance }: ResourceInstance, path: Path, isShape: boolean): Influence[] {
    const [now, later] = [join.data?.after, instance.after].map((side) => valueAt(side, path));
    const comesOrGoes = (at: Path): boolean =>
      [now, later].some((side) => valueAt(side, at.slice(path.length, path.length + 1)) === undefined);
    const isMap = isShape && isFields(now) && isFields(later);
    const inUpstream = upstreamPaths(join);
    return differingPaths(now, later, path)
      .filter((at) => !isMap || comesOrGoes(at))
      .map((at) => fromUpstream(join, inUpstream(at)));
  }
}
