import type { Reason } from "../explain/reasons/reason.ts";
import type { Tracing } from "../explain/reasons/tracing.ts";
import { unchangedReasons } from "../explain/trace/unchanged.ts";
import { isManaged, type ModuleTree, type ResourceInstance } from "../language/module-tree.ts";
import { groupBy, lazy, remember } from "../model/collections.ts";
import { ignoredPart } from "../model/configuration.ts";
import type { FindingOf } from "../model/finding.ts";
import type { Path } from "../model/path.ts";
import type { Stack, Targeting } from "../model/review.ts";
import { Sequence } from "./conflicts/sequence.ts";
import { Foresight } from "./foresight.ts";

export type Raised<Name extends string = string> = Omit<FindingOf<Name>, "rule">;
export type Check = (inspection: Inspection) => Raised[];
/** Cuts a path short where its keys would give a secret away. */
type Show = (value: string, isPublic?: boolean) => string;
export type SafePath = (resource: ResourceInstance, path: Path) => Path;

/** Their objects live in the state or on the local disk, so what holds for a cloud does not hold for them. */
const LOGICAL_PROVIDERS = new Set(["terraform", "null", "random", "time", "tls", "local"]);

export const isLogical = ({ instance }: ResourceInstance): boolean => LOGICAL_PROVIDERS.has(instance.provider);

export function ignores({ declaration }: ResourceInstance, path: Path): boolean {
  return ignoredPart(declaration, path) !== "none";
}

/** What the rules share while they look over one plan. Each table is built on first use. */
export class Inspection {
  readonly tracing: Tracing;
  readonly tree: ModuleTree;
  readonly reasons: Reason[];
  readonly targeting: Targeting | null;
  /** The Review so far, without its findings. */
  readonly stack: Stack;
  readonly sequence: Sequence;
  readonly safePath: SafePath;
  /** Masks a value, and leaves out the words that Terraform does not print. */
  readonly show: Show;
  readonly foresight: Foresight;
  private readonly current = lazy(() => this.tree.resources.filter((one) => isManaged(one) && !one.instance.deposed));
  private readonly byAction = lazy(() => groupBy(this.current(), ({ instance }) => instance.action));
  private readonly byType = lazy(() => groupBy(this.current(), ({ instance }) => instance.type));
  private readonly byTarget = lazy(() => groupBy(this.reasons, ({ to }) => to));
  private readonly memberships = new WeakMap<ResourceInstance[], Set<ResourceInstance>>();
  private readonly scope = lazy(() => {
    const planned = this.tree.resources.filter(({ instance }) => instance.planned);
    return new Set(this.tracing.dependencies.upstream(planned.map(({ block }) => block)));
  });

  constructor(tracing: Tracing, reasons: Reason[], stack: Stack, safePath: SafePath, show: Show) {
    this.show = show;
    this.tracing = tracing;
    this.tree = tracing.tree;
    this.foresight = new Foresight(tracing.tree);
    this.reasons = reasons;
    this.stack = stack;
    this.targeting = stack.targeting;
    this.sequence = new Sequence(stack);
    this.safePath = safePath;
  }

  /** Managed objects, deposed ones apart. */
  planned(...actions: string[]): ResourceInstance[] {
    return actions.flatMap((action) => this.byAction().get(action) ?? []);
  }

  /** The types of the managed objects. */
  types(): string[] {
    return [...this.byType().keys()];
  }

  ofType(type: string): ResourceInstance[] {
    return this.byType().get(type) ?? [];
  }

  reasonsInto(resource: ResourceInstance): Reason[] {
    return this.byTarget().get(resource) ?? [];
  }

  /** The instances of the blocks that come directly after one of these. */
  dependentsOf(resources: Iterable<ResourceInstance>): ResourceInstance[] {
    const blocks = new Set(Array.from(resources, ({ block }) => block));
    if (blocks.size === 0) return [];
    return [...this.tracing.dependencies.direct].flatMap(([block, upstream]) =>
      upstream.some((other) => blocks.has(other)) ? (this.tree.byBlock.get(block) ?? []) : [],
    );
  }

  /** What an instance's arguments read from changing instances, as if none of its own values changed. */
  readsOf(
    resource: ResourceInstance,
    names: Iterable<string> = resource.declaration?.arguments.keys() ?? [],
  ): Reason[] {
    const { tracing } = this;
    return [...names].flatMap((name) =>
      unchangedReasons(tracing, resource, [name], tracing.after.argument(resource, name)),
    );
  }

  sourcesOf(resource: ResourceInstance, name: string): ResourceInstance[][] {
    return this.tracing.sourcesOf(resource, name);
  }

  /** Whether an argument reads a changing instance. Many readers share one splat, so each becomes a set once. */
  refersTo(resource: ResourceInstance, name: string, source: ResourceInstance): boolean {
    return this.sourcesOf(resource, name).some((all) =>
      remember(this.memberships, all, () => new Set(all)).has(source),
    );
  }

  /** A data source that targeting leaves out stays in the state, looking freshly read. */
  isLeftOut(resource: ResourceInstance): boolean {
    if (!this.targeting || resource.instance.planned) return false;
    return isManaged(resource) || !this.scope().has(resource.block);
  }
}
