import { agrees } from "../../language/agreement.ts";
import { shapeOf } from "../../language/evaluate/access.ts";
import { type DeclaredBlock, declaredBlockOf, declaredCallOf } from "../../language/evaluate/declared-block.ts";
import type { Evaluator } from "../../language/evaluate/evaluator.ts";
import { keysOf } from "../../language/evaluate/instances.ts";
import { hasMark, Mark, type Term } from "../../language/evaluate/term.ts";
import { isArriving, isLeaving, isManaged, type ResourceInstance } from "../../language/module-tree.ts";
import { remember } from "../../model/collections.ts";
import { ignoredPart } from "../../model/configuration.ts";
import type { Expression } from "../../model/expression.ts";
import type { Value } from "../../model/value.ts";
import { type AttributeDiff, compare } from "../reasons/differences.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { argumentDiff } from "../trace/arguments.ts";
import { suspectOf } from "./suspects.ts";

/** Enough to see each block, and a few instances of it, in any real plan. */
const SAMPLES_PER_BLOCK = 8;
const MAX_SAMPLES = 1500;
const MAX_PROBES = 24;

/** Evaluates something that the plan leaves as it is. Undefined if it cannot be worked out. */
export type Probe = (evaluator: Evaluator) => Value | undefined;

function probeOf({ termIn }: AttributeDiff): Probe {
  return (evaluator) => {
    const term = termIn(evaluator);
    return term?.known ? term.value : undefined;
  };
}

/**
 * Where each origin feeds something that does not change. Had it been edited, that would most likely have changed
 * too, so this is the best evidence against a suspect that a single plan has.
 */
export class Usage {
  readonly asContent = new Map<string, number>();
  readonly asControl = new Map<string, number>();
  /** The origins that size a block or call which had instances already. */
  readonly sizing = new Set<string>();
  /** For each literal, some of the unchanged values that are made from it. */
  readonly probes = new Map<Expression, Probe[]>();
  private readonly tracing: Tracing;

  constructor(tracing: Tracing) {
    this.tracing = tracing;
    const { byBlock, modules } = tracing.tree;
    const existing = (resource: ResourceInstance): boolean =>
      isManaged(resource) && !isArriving(resource) && !isLeaving(resource);
    const samples = [...byBlock.values()].flatMap((resources) =>
      resources.filter(existing).slice(0, SAMPLES_PER_BLOCK),
    );
    const seen = new Set<ResourceInstance[]>();
    for (const resource of samples.slice(0, MAX_SAMPLES)) {
      this.noteArguments(resource);
      const siblings = resource.module.blocks.get(resource.localBlock) ?? [];
      if (!seen.has(siblings)) this.noteRepetition(declaredBlockOf(resource), siblings.every(existing));
      seen.add(siblings);
    }
    for (const { children } of [...modules.values()].slice(0, MAX_SAMPLES)) {
      for (const calls of children.values()) {
        const all = [...calls.values()];
        const old = all.find((module) => module.existed && module.remains);
        if (old)
          this.noteRepetition(
            declaredCallOf(old),
            all.every((module) => module.existed === module.remains),
          );
      }
    }
  }

  private noteArguments(resource: ResourceInstance): void {
    if (!resource.instance.planned) return;
    for (const name of resource.declaration?.arguments.keys() ?? []) {
      if (ignoredPart(resource.declaration, [name]) !== "none") continue;
      const whole = argumentDiff(this.tracing, resource, name, resource.instance.before);
      const { same, differing } = compare(whole, false);
      for (const diff of same) if (diff.term?.known) this.noteUnchanged(diff.term, probeOf(diff));
      // A value that changes only because of what it reads has an unchanged expression.
      for (const diff of differing) {
        const earlier = diff.term && hasMark(diff.term, Mark.pending) ? diff.termIn(this.tracing.before) : undefined;
        if (earlier?.known && agrees(earlier.value, diff.old) === "yes") this.noteUnchanged(earlier, probeOf(diff));
      }
    }
  }

  private noteRepetition(declaredBlock: DeclaredBlock | undefined, isUnchanged: boolean): void {
    const term = declaredBlock && this.tracing.after.repetition(declaredBlock);
    if (!declaredBlock || !term) return;
    for (const { origin, role } of this.tracing.everything.walk(shapeOf(term)).origins) {
      if (role === "content") this.sizing.add(suspectOf(origin).exact);
    }
    if (isUnchanged)
      this.noteUnchanged(shapeOf(term), (evaluator) =>
        keysOf(declaredBlock, evaluator.repetition(declaredBlock))?.join("\0"),
      );
  }

  private noteUnchanged(term: Term, probe: Probe): void {
    for (const { origin, role } of this.tracing.everything.walk(term).origins) {
      const probes = origin.expression && remember(this.probes, origin.expression, () => []);
      if (probes && probes.length < MAX_PROBES && probes.at(-1) !== probe) probes.push(probe);
      if (role === "position") continue;
      const counts = role === "content" ? this.asContent : this.asControl;
      const { exact } = suspectOf(origin);
      counts.set(exact, (counts.get(exact) ?? 0) + 1);
    }
  }
}
