import type { ResourceInstance } from "../../language/module-tree.ts";
import { orderOf } from "../../model/apply/order.ts";
import { lazy, reachable, remember } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";

/** Says which of two steps of apply comes first. */
export class Sequence {
  private readonly stack: Stack;
  private readonly awaited = new Map<number, Set<number>>();
  /** By instance, the position of its destroy and of its other step. */
  private readonly steps = lazy(() => {
    const [destroys, makes] = [new Map<number, number>(), new Map<number, number>()];
    orderOf(this.stack).operations.forEach(({ step, instances }, operation) => {
      for (const instance of instances) (step === "delete" ? destroys : makes).set(instance, operation);
    });
    return { destroys, makes };
  });

  constructor(stack: Stack) {
    this.stack = stack;
  }

  /** When one instance is destroyed, seen from the create or update of another. */
  destroyOf(destroyed: ResourceInstance, made: ResourceInstance): "before" | "after" | "unordered" {
    const { destroys, makes } = this.steps();
    const [destroy = -1, make = -1] = [destroys.get(destroyed.index), makes.get(made.index)];
    if (this.waits(make, destroy)) return "before";
    return this.waits(destroy, make) ? "after" : "unordered";
  }

  isDestroyedLast({ index }: ResourceInstance): boolean {
    return !!orderOf(this.stack).operations[this.steps().destroys.get(index) ?? -1]?.late;
  }

  /** The halves of a replacement wait for each other only within one instance, so that wait does not count. */
  private waits(waiter: number, leader: number): boolean {
    const { operations, waitsFor } = orderOf(this.stack);
    const all = remember(this.awaited, waiter, () => {
      const first = waitsFor[waiter] ?? [];
      const further = reachable(
        first.flatMap((at) => waitsFor[at] ?? []),
        (at) => waitsFor[at] ?? [],
      );
      return new Set([...first.filter((at) => at !== operations[waiter]?.other), ...further.keys()]);
    });
    return all.has(leader);
  }
}
