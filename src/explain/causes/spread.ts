import { isManaged, type ModuleTree, type ResourceInstance } from "../../language/module-tree.ts";
import { append, groupBy, remember } from "../../model/collections.ts";
import { overlaps, type Path, withoutPositions } from "../../model/path.ts";
import { type Evidence, EvidenceSchema, weakest } from "../../model/review-parts.ts";
import { childOf, Unknown } from "../../model/value.ts";
import { mayRenew } from "../../providers/facts/index.ts";
import type { Reason } from "../reasons/reason.ts";

/** How a cause reaches a reason: by which reason before it, and how sure the whole way is. */
export interface Arrival {
  previous?: Reason;
  evidence: Evidence;
}

/** The arguments that force replacement in the built-in and utility providers, which a tainted plan entry omits. */
const ALWAYS_FORCING = /^(triggers|triggers_replace|keepers)$/;

/** Whether the plan says that this reason is behind the replacement. */
export function forcesReplacement({ to, into, aside, start }: Reason): boolean {
  const { action, replacePaths } = to.instance;
  if (action !== "replace" || aside || isRelabelling(start?.fallback.kind)) return false;
  return into.length === 0 || replacePaths.some((path) => overlaps(withoutPositions(path), withoutPositions(into)));
}

/** A move or an import changes nothing that others can see. */
const isRelabelling = (kind: string | undefined): boolean => kind === "moved" || kind === "imported";

/** Carries causes from their roots along the reasons, attribute by attribute. */
export class Spread {
  private readonly reasonsInto: Map<ResourceInstance, Reason[]>;
  /** Reasons that share a source are reached together, so that a splat read by thousands is crossed once. */
  private readonly followers = new Map<Reason, Reason[][]>();
  private readonly forcing = new Set<string>();
  private readonly recomputed = new Set<string>(["terraform_data output"]);

  constructor(tree: ModuleTree, reasons: Reason[]) {
    const causal = reasons.filter((reason) => !reason.aside);
    this.reasonsInto = groupBy(
      causal.filter(({ start }) => !isRelabelling(start?.fallback.kind)),
      (reason) => reason.to,
    );
    for (const resource of tree.resources) this.learnFrom(resource);
    const readers = new Map<ResourceInstance[], Map<string, Reason[]>>();
    for (const reason of causal) {
      const { source, kind } = reason;
      const how =
        kind === "wait" || (kind === "trigger" && source?.path.length === 0) ? "any" : `at ${source?.path.join("\0")}`;
      if (source)
        append(
          remember(readers, source.resources, () => new Map()),
          how,
          reason,
        );
    }
    for (const [resources, byHow] of readers) {
      for (const [how, group] of byHow) {
        const path = how === "any" ? [] : (group[0]?.source?.path ?? []);
        for (const resource of resources)
          for (const feeder of this.feeders(resource, path)) append(this.followers, feeder, group);
      }
    }
  }

  /** Every reason that a cause reaches, by its surest and then its shortest way. */
  from(roots: Reason[]): Map<Reason, Arrival> {
    const arrivals = new Map<Reason, Arrival>();
    const crossed = new Set<Reason[]>();
    const queues: Record<Evidence, [Reason, Reason | undefined][]> = { stated: [], traced: [], inferred: [] };
    for (const root of roots) queues[root.evidence].push([root, undefined]);
    for (const evidence of EvidenceSchema.options) {
      for (const [reason, previous] of queues[evidence]) {
        if (arrivals.has(reason)) continue;
        arrivals.set(reason, { previous, evidence });
        for (const group of this.followers.get(reason) ?? []) {
          if (crossed.has(group)) continue;
          crossed.add(group);
          for (const next of group) queues[weakest(evidence, next.evidence)].push([next, reason]);
        }
      }
    }
    return arrivals;
  }

  /** The plan's other entries show which arguments force replacement, and which attributes an update sets anew. */
  private learnFrom({ instance }: ResourceInstance): void {
    for (const [name] of instance.action === "replace" ? instance.replacePaths : [])
      this.forcing.add(`${instance.type} ${name}`);
    for (const name of instance.action === "update" ? Object.keys(instance.after ?? {}) : []) {
      if (childOf(instance.after, name) instanceof Unknown) this.recomputed.add(`${instance.type} ${name}`);
    }
  }

  /** The reasons behind the change of one attribute. */
  private feeders(resource: ResourceInstance, path: Path): Reason[] {
    const reasons = this.reasonsInto.get(resource) ?? [];
    if (path.length === 0 || !isManaged(resource)) return reasons;
    const setting = reasons.filter(({ into }) => into.length > 0 && overlaps(into, path));
    const { type, action, drift } = resource.instance;
    if (setting.length > 0) return setting;
    const isMadeAnew = action === "replace" || (action === "create" && !!drift);
    const renews = (reason: Reason): boolean =>
      forcesReplacement(reason) || mayRenew(type, String(reason.into[0]), String(path[0]));
    if (!isMadeAnew || this.recomputed.has(`${type} ${path[0]}`))
      return reasons.length > 1 && reasons.some(renews) ? reasons.filter(renews) : reasons;
    const forces = (reason: Reason): boolean => {
      const name = String(reason.into[0]);
      const isUnlisted = resource.instance.replacePaths.length === 0;
      return (
        forcesReplacement(reason) ||
        reason.into.length === 0 ||
        (isUnlisted && (ALWAYS_FORCING.test(name) || this.forcing.has(`${type} ${name}`) || type.startsWith("local_")))
      );
    };
    return reasons.some(forces) ? reasons.filter(forces) : reasons;
  }
}
