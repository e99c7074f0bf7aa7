import { remember } from "../../../model/collections.ts";
import type { Expression } from "../../../model/expression.ts";
import type { Value } from "../../../model/value.ts";
import { suspectOf } from "../../causes/suspects.ts";
import { isArriving, isLeaving, isManaged, type Subject } from "../../estate.ts";
import { shapeOf } from "../../evaluate/access.ts";
import { callHolderOf, type Holder, holderOf } from "../../evaluate/holder.ts";
import { keysOf } from "../../evaluate/instances.ts";
import { hasMark, Mark, type Term } from "../../evaluate/term.ts";
import type { World } from "../../evaluate/world.ts";
import { agrees } from "../../trace/agreement.ts";
import { argumentSpot } from "../../trace/arguments.ts";
import { compare, type Spot } from "../../trace/differences.ts";
import type { Tracing } from "../../trace/tracing.ts";

/** Enough to see each block, and a few instances of it, in any real plan. */
const SAMPLES_PER_BLOCK = 8;
const MAX_SAMPLES = 1500;
const MAX_PROBES = 24;

/** Evaluates something that the plan leaves as it is. Undefined if it cannot be worked out. */
export type Probe = (world: World) => Value | undefined;

function probeOf({ termIn }: Spot): Probe {
  return (world) => {
    const term = termIn(world);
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
    const { byBlock, modules } = tracing.estate;
    const existing = (subject: Subject): boolean => isManaged(subject) && !isArriving(subject) && !isLeaving(subject);
    const samples = [...byBlock.values()].flatMap((subjects) => subjects.filter(existing).slice(0, SAMPLES_PER_BLOCK));
    const seen = new Set<Subject[]>();
    for (const subject of samples.slice(0, MAX_SAMPLES)) {
      this.noteArguments(subject);
      const siblings = subject.module.blocks.get(subject.localBlock) ?? [];
      if (!seen.has(siblings)) this.noteRepetition(holderOf(subject), siblings.every(existing));
      seen.add(siblings);
    }
    for (const { children } of [...modules.values()].slice(0, MAX_SAMPLES)) {
      for (const calls of children.values()) {
        const all = [...calls.values()];
        const old = all.find((module) => module.existed && module.remains);
        if (old)
          this.noteRepetition(
            callHolderOf(old),
            all.every((module) => module.existed === module.remains),
          );
      }
    }
  }

  private noteArguments(subject: Subject): void {
    const ignored = subject.declaration?.ignoreChanges ?? [];
    if (ignored === "all" || !subject.instance.planned) return;
    for (const name of subject.declaration?.arguments.keys() ?? []) {
      if (ignored.some((path) => path[0] === name)) continue;
      const whole = argumentSpot(this.tracing, subject, name, subject.instance.before);
      const { same, differing } = compare(whole, false);
      for (const spot of same) if (spot.term?.known) this.noteUnchanged(spot.term, probeOf(spot));
      // A value that changes only because of what it reads has an unchanged expression.
      for (const spot of differing) {
        const earlier = spot.term && hasMark(spot.term, Mark.pending) ? spot.termIn(this.tracing.before) : undefined;
        if (earlier?.known && agrees(earlier.value, spot.old) === "yes") this.noteUnchanged(earlier, probeOf(spot));
      }
    }
  }

  private noteRepetition(holder: Holder | undefined, isUnchanged: boolean): void {
    const term = holder && this.tracing.after.repetition(holder);
    if (!holder || !term) return;
    for (const { origin, role } of this.tracing.everything.walk(shapeOf(term)).origins) {
      if (role === "content") this.sizing.add(suspectOf(origin).exact);
    }
    if (isUnchanged) this.noteUnchanged(shapeOf(term), (world) => keysOf(holder, world.repetition(holder))?.join("\0"));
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
