import { groupBy, lazy, remember } from "../../model/collections.ts";
import type { Finding } from "../../model/finding.ts";
import { overlaps, type Path } from "../../model/path.ts";
import type { Stack, Targeting } from "../../model/review.ts";
import { type Estate, isManaged, type Subject } from "../estate.ts";
import type { Reason } from "../trace/reason.ts";
import { steadyReasons } from "../trace/steady.ts";
import type { Tracing } from "../trace/tracing.ts";
import { Sequence } from "./conflicts/sequence.ts";
import { Foresight } from "./foresight.ts";

export type Raised = Omit<Finding, "rule">;
export type Check = (inspection: Inspection) => Raised[];
/** Cuts a path short where its keys would give a secret away. */
export type SafePath = (subject: Subject, path: Path) => Path;

/** Their objects live in the state or on the local disk, so what holds for a cloud does not hold for them. */
const LOGICAL_PROVIDERS = new Set(["terraform", "null", "random", "time", "tls", "local"]);

export const isLogical = ({ instance }: Subject): boolean => LOGICAL_PROVIDERS.has(instance.provider);

export function ignores({ declaration }: Subject, path: Path): boolean {
  const ignored = declaration?.ignoreChanges ?? [];
  return ignored === "all" || ignored.some((prefix) => overlaps(prefix, path));
}

/** What the rules share while they look over one plan. Each table is built on first use. */
export class Inspection {
  readonly tracing: Tracing;
  readonly estate: Estate;
  readonly reasons: Reason[];
  readonly targeting: Targeting | null;
  /** The Review so far, without its findings. */
  readonly stack: Stack;
  readonly sequence: Sequence;
  readonly safePath: SafePath;
  readonly foresight: Foresight;
  private readonly current = lazy(() => this.estate.subjects.filter((one) => isManaged(one) && !one.instance.deposed));
  private readonly byAction = lazy(() => groupBy(this.current(), ({ instance }) => instance.action));
  private readonly byType = lazy(() => groupBy(this.current(), ({ instance }) => instance.type));
  private readonly byTarget = lazy(() => groupBy(this.reasons, ({ to }) => to));
  private readonly memberships = new WeakMap<Subject[], Set<Subject>>();
  private readonly scope = lazy(() => {
    const planned = this.estate.subjects.filter(({ instance }) => instance.planned);
    return new Set(this.tracing.dependencies.upstream(planned.map(({ block }) => block)));
  });

  constructor(tracing: Tracing, reasons: Reason[], stack: Stack, safePath: SafePath) {
    this.tracing = tracing;
    this.estate = tracing.estate;
    this.foresight = new Foresight(tracing.estate);
    this.reasons = reasons;
    this.stack = stack;
    this.targeting = stack.targeting;
    this.sequence = new Sequence(stack);
    this.safePath = safePath;
  }

  /** Managed objects, deposed ones apart. */
  planned(...actions: string[]): Subject[] {
    return actions.flatMap((action) => this.byAction().get(action) ?? []);
  }

  /** The types of the managed objects. */
  types(): string[] {
    return [...this.byType().keys()];
  }

  ofType(type: string): Subject[] {
    return this.byType().get(type) ?? [];
  }

  reasonsInto(subject: Subject): Reason[] {
    return this.byTarget().get(subject) ?? [];
  }

  /** The instances of the blocks that come directly after one of these. */
  dependentsOf(subjects: Iterable<Subject>): Subject[] {
    const blocks = new Set(Array.from(subjects, ({ block }) => block));
    if (blocks.size === 0) return [];
    return [...this.tracing.dependencies.direct].flatMap(([block, upstream]) =>
      upstream.some((other) => blocks.has(other)) ? (this.estate.byBlock.get(block) ?? []) : [],
    );
  }

  /** What an instance's arguments read from changing instances, as if none of its own values changed. */
  readsOf(subject: Subject, names: Iterable<string> = subject.declaration?.arguments.keys() ?? []): Reason[] {
    const { tracing } = this;
    return [...names].flatMap((name) => steadyReasons(tracing, subject, [name], tracing.after.argument(subject, name)));
  }

  sourcesOf(subject: Subject, name: string): Subject[][] {
    return this.tracing.sourcesOf(subject, name);
  }

  /** Whether an argument reads a changing instance. Many readers share one splat, so each becomes a set once. */
  refersTo(subject: Subject, name: string, source: Subject): boolean {
    return this.sourcesOf(subject, name).some((all) => remember(this.memberships, all, () => new Set(all)).has(source));
  }

  /** A data source that targeting leaves out stays in the state, looking freshly read. */
  isLeftOut(subject: Subject): boolean {
    if (!this.targeting || subject.instance.planned) return false;
    return isManaged(subject) || !this.scope().has(subject.block);
  }
}
