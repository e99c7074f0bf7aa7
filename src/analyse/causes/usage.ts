import { childOf } from "../../model/value.ts";
import { isArriving, isLeaving, isManaged, type Subject } from "../estate.ts";
import { shapeOf } from "../evaluate/access.ts";
import { callHolderOf, type Holder, holderOf } from "../evaluate/holder.ts";
import type { Term } from "../evaluate/term.ts";
import { compare } from "../trace/differences.ts";
import type { Tracing } from "../trace/tracing.ts";
import { suspectOf } from "./suspects.ts";

/** Enough to see each block, and a few instances of it, in any real plan. */
const SAMPLES_PER_BLOCK = 8;
const MAX_SAMPLES = 1500;

/**
 * Where each origin feeds something that does not change. Had it been edited, that would most likely have changed
 * too, so this is the best evidence against a suspect that a single plan has.
 */
export class Usage {
  readonly asContent = new Map<string, number>();
  readonly asControl = new Map<string, number>();
  /** The origins that size a block or call which had instances already. */
  readonly sizing = new Set<string>();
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
    const { before, after } = subject.instance;
    const ignored = subject.declaration?.ignoreChanges ?? [];
    if (ignored === "all" || !subject.instance.planned) return;
    for (const name of subject.declaration?.arguments.keys() ?? []) {
      if (ignored.some((path) => path[0] === name)) continue;
      const term = this.tracing.after.argument(subject, name);
      const whole = {
        path: [name],
        term,
        earlier: () => undefined,
        old: childOf(before, name),
        now: childOf(after, name),
      };
      for (const spot of compare(whole, false).same) if (spot.term?.known) this.noteSteady(spot.term);
    }
  }

  private noteRepetition(holder: Holder | undefined, isSteady: boolean): void {
    const term = holder && this.tracing.after.repetition(holder);
    if (!term) return;
    for (const { origin, role } of this.tracing.everything.walk(shapeOf(term)).origins) {
      if (role === "content") this.sizing.add(suspectOf(origin).exact);
    }
    if (isSteady) this.noteSteady(shapeOf(term));
  }

  private noteSteady(term: Term): void {
    for (const { origin, role } of this.tracing.everything.walk(term).origins) {
      if (role === "position") continue;
      const counts = role === "content" ? this.asContent : this.asControl;
      const { exact } = suspectOf(origin);
      counts.set(exact, (counts.get(exact) ?? 0) + 1);
    }
  }
}
