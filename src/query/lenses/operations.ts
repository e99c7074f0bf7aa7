import { groupBy, reachable, unique } from "../../model/collections.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { indexOf } from "../stack-index.ts";
import { configuredGraph, instancesWhere } from "./blocks.ts";

/** One step that apply takes, on all instances of a block that it treats alike. */
export interface Operation {
  block: string;
  instances: number[];
  step: "create" | "update" | "read" | "delete";
  /** For a step of a replacement: the position of the other step. */
  other?: number;
  /** A destroy that follows the creates and updates around it, under `create_before_destroy`. */
  late: boolean;
}

const STEPS = ["create", "update", "read", "delete"] as const;

/** Moving, importing and forgetting touch only the state. */
function stepOf({ action }: Instance): Operation["step"] | "replace" | undefined {
  if (action === "replace") return action;
  return STEPS.find((step) => action.split(/, ?/).includes(step));
}

/** The blocks that `create_before_destroy` is known to hold for: those that have it, and all that they depend on. */
function createsFirst(stack: Stack, acting: number[]): Set<string> {
  const { blockOf } = indexOf(stack);
  const asking = Object.entries(stack.detail.blocks).flatMap(([block, facts]) =>
    facts.createBeforeDestroy ? [block] : [],
  );
  const shown = acting.filter((at) => stack.instances[at]?.detail.createsFirst).map(blockOf);
  return new Set(reachable(unique([...asking, ...shown]), configuredGraph(stack).before).keys());
}

export function operationsOf(stack: Stack): Operation[] {
  const { blockOf } = indexOf(stack);
  const acting = instancesWhere(stack, (instance) => instance.action !== "no-op" && stepOf(instance));
  const lateBlocks = createsFirst(stack, acting);
  const isLate = (at: number): boolean => {
    const { action, deposed, detail } = stack.instances[at] as Instance;
    if (action === "replace") return detail.createsFirst === true;
    return action === "delete" && (detail.deletesLast || deposed !== undefined || lateBlocks.has(blockOf(at)));
  };
  const operations: Operation[] = [];
  for (const instances of groupBy(
    acting,
    (at) => `${blockOf(at)} ${stack.instances[at]?.action} ${isLate(at)}`,
  ).values()) {
    const [first = 0] = instances;
    const step = stepOf(stack.instances[first] as Instance);
    const shared = { block: blockOf(first), instances };
    const at = operations.length;
    if (step === "replace") {
      operations.push({ ...shared, step: "delete", other: at + 1, late: isLate(first) });
      operations.push({ ...shared, step: "create", other: at, late: false });
    } else if (step) operations.push({ ...shared, step, late: isLate(first) });
  }
  return operations;
}
