import { groupBy, reachable, remember } from "../../model/collections.ts";
import { type Finding, type Severity, SeveritySchema } from "../../model/finding.ts";
import type { Link } from "../../model/link.ts";
import { formatPath } from "../../model/path.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { isChange, shownAction } from "../actions.ts";
import { indexOf } from "../stack-index.ts";
import type { Connection, EdgeStyle, Scene, SceneItem } from "./picture.ts";

const LEFT_AS = {
  missing: "is gone",
  tainted: "tainted",
  "maybe-tainted": undefined,
  deposed: "old object left",
};

/** What a failed apply made of an instance. What is done needs no mark. */
function outcomeOf({ outcome, detail }: Instance): Pick<SceneItem, "tag" | "isAlarm" | "severity"> | undefined {
  if (outcome === undefined || outcome === "done") return undefined;
  if (outcome === "skipped") return { tag: "never started" };
  const left = detail.applied?.left && LEFT_AS[detail.applied.left];
  const tag = outcome === "failed" ? ["failed", left].filter(Boolean).join(", ") : (left ?? "half done");
  return { tag, isAlarm: true, severity: "danger" };
}

/** Each instance as it is usually drawn, marked with its worst finding and with how its apply went wrong. */
export function subjectsOf(stack: Stack, instances: Iterable<number>, found: Finding[] = stack.findings): SceneItem[] {
  const open = found.filter((finding) => !finding.detail.accepted);
  const findings = groupBy(open, (finding) => finding.address);
  const worst = (address: string): Severity | undefined =>
    SeveritySchema.options.find((severity) => findings.get(address)?.some((found) => found.severity === severity));
  return Array.from(instances, (index) => {
    const instance = stack.instances[index] as Instance;
    return {
      instance: index,
      action: shownAction(instance),
      severity: worst(instance.address),
      ...(instance.sure === false && { tag: "not sure", isUnsure: true }),
      ...outcomeOf(instance),
    };
  });
}

function styleOf({ kind, evidence }: Link): EdgeStyle {
  if (evidence === "inferred") return "guess";
  return kind === "unknown" || kind === "wait" ? kind : "value";
}

function edgeLabel(stack: Stack, link: Link): string {
  if (link.kind === "wait") return link.wait === "reference" || link.wait === "condition" ? link.wait : "depends_on";
  if (link.kind === "trigger") return "triggers";
  const path = stack.detail.sources[link.source ?? -1]?.path ?? [];
  // Where the list is unknown, the path has its position as text.
  const steps = (path.length > 0 ? path : link.into).map((step) =>
    /^(0|[1-9]\d{0,8})$/.test(String(step)) ? Number(step) : step,
  );
  return formatPath(steps) || "keys";
}

/** The links that `keep` accepts, wherever both ends are among the subjects. */
export function linkConnections(stack: Stack, subjects: SceneItem[], keep: (link: Link) => boolean): Connection[] {
  const positions = groupBy(subjects.keys(), (subject) => subjects[subject]?.instance);
  const sources = new Map<number, number[]>();
  return stack.detail.links.flatMap((link, index) => {
    const { source } = link;
    const to = positions.get(link.to);
    if (source === undefined || !to || !keep(link)) return [];
    const from = remember(sources, source, () =>
      (stack.detail.sources[source]?.instances ?? []).flatMap((instance) => positions.get(instance) ?? []),
    );
    return from.length > 0 ? [{ from, to, style: styleOf(link), label: edgeLabel(stack, link), link: index }] : [];
  });
}

/** The stack's dependencies between the subjects that `keep` accepts. */
export function orderConnections(
  stack: Stack,
  subjects: SceneItem[],
  keep: (subject: SceneItem) => boolean = () => true,
): Connection[] {
  const kept = [...subjects.keys()].filter((subject) => keep(subjects[subject] as SceneItem));
  const blocks = groupBy(kept, (subject) => indexOf(stack).blockOf((subjects[subject] as SceneItem).instance));
  return Object.entries(stack.dependencies).flatMap(([block, upstream]) =>
    upstream.flatMap((other): Connection[] => {
      const [from, to] = [blocks.get(other), blocks.get(block)];
      // What a state records is a fact about that state, and only a guess about a configuration.
      const guessed =
        stack.detail.input !== "state" && stack.detail.blocks[block]?.inferredDependencies?.includes(other);
      return from && to ? [{ from, to, style: guessed ? "guess" : "order" }] : [];
    }),
  );
}

export function instancesOf(stack: Stack, only?: ReadonlySet<number>): number[] {
  return [...stack.instances.keys()].filter((instance) => !only || only.has(instance));
}

/** The changes, and unchanged instances that a chain passes through, such as a data source with a new result. */
function involved(stack: Stack, only?: ReadonlySet<number>): number[] {
  const { links, sources } = stack.detail;
  const chainSources = new Set(links.filter((link) => link.back).map((link) => link.source ?? -1));
  const inChain = new Set([...chainSources].flatMap((source) => sources[source]?.instances ?? []));
  return instancesOf(stack, only).filter((index) => isChange(stack.instances[index] as Instance) || inChain.has(index));
}

/** What the filters hide of the chains to these instances. Without it, they would seem to come from elsewhere. */
function standInsFor(stack: Stack, shown: number[]): SceneItem[] {
  const { links, sources } = stack.detail;
  const passed = new Set<number>();
  const upstream = (instance: number): number[] =>
    indexOf(stack)
      .linksInto(instance)
      .flatMap((position) => {
        const { source = -1, back } = links[position] as Link;
        return back && passed.size < passed.add(source).size ? (sources[source]?.instances ?? []) : [];
      });
  const hidden = [...reachable(shown, upstream).keys()].slice(shown.length);
  return subjectsOf(stack, hidden, []).map((one) => ({ ...one, tone: "no-op", tag: "filtered out", isStandIn: true }));
}

/** What changes, joined by what makes it change. */
export function causesScene(stack: Stack, only?: ReadonlySet<number>): Scene {
  const shown = involved(stack, only);
  const subjects = [...subjectsOf(stack, shown), ...(only ? standInsFor(stack, shown) : [])];
  const connections = [
    ...linkConnections(stack, subjects, (link) => link.kind !== "same" && link.kind !== "ignored"),
    // No value flows between deletes, so they are joined by their order.
    ...orderConnections(stack, subjects, (subject) => subject.action === "delete"),
  ];
  return { subjects, connections };
}

/** Every instance, joined by its dependencies. */
export function dependenciesScene(stack: Stack, only?: ReadonlySet<number>): Scene {
  const subjects = subjectsOf(stack, instancesOf(stack, only));
  return { subjects, connections: orderConnections(stack, subjects), boxesKinds: true, undimmed: true };
}
