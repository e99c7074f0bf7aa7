import { blockOf } from "../../model/address.ts";
import type { ApplyLog, LoggedError, LoggedStep } from "../../model/applied.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { Instance } from "../../model/review.ts";

const STEP = String.raw`[\p{L}\p{N}_-]+(?:\[(?:\d+|"(?:[^"\\]|\\.){0,1000}")\])?`;
const [STEPS, DOTTED] = [new RegExp(STEP, "gu"), new RegExp(String.raw`${STEP}(?:\.${STEP}){0,100}`, "gu")];
const MAX_SEARCHED = 2_000;

const localBlock = (address: string): string => blockOf(address).replace(/^(module\.[^.]+\.)*/, "");

/** The one change that a message names, alone or with an attribute after it: "When expanding the plan for a.b …". */
function onlyNamed(message: string, addresses: ReadonlySet<string>): string | undefined {
  const named = (message.slice(0, MAX_SEARCHED).match(DOTTED) ?? []).flatMap((dotted) => {
    const starts = Array.from(dotted.matchAll(STEPS), ({ 0: step, index }) => dotted.slice(0, index + step.length));
    return starts.find((start) => addresses.has(start)) ?? [];
  });
  const [only, other] = unique(named);
  return other === undefined ? only : undefined;
}

/**
 * Gives each error its address. One that names only a block belongs to its one unfinished instance, or to its only one.
 * The error of an action names the block that triggered it, but is not about that resource.
 */
export function placeErrors({ errors, invocations }: ApplyLog, matched: Map<Instance, LoggedStep[]>): LoggedError[] {
  const onlyInstance = new Map<string, string>();
  for (const [block, instances] of groupBy(matched.keys(), ({ address }) => localBlock(address))) {
    const unfinished = instances.filter((instance) => matched.get(instance)?.some(({ state }) => state !== "done"));
    const [only, other] = unfinished.length > 0 ? unfinished : instances;
    if (only && !other) onlyInstance.set(block, only.address);
  }
  const addresses = new Set(Array.from(matched.keys(), ({ address }) => address));
  const failedActions = groupBy(
    invocations.filter(({ state }) => state === "failed"),
    ({ trigger }) => trigger && localBlock(trigger),
  );
  return errors.map((error) => {
    const { message = "", block } = error;
    const action = message.startsWith("Error when invoking action") ? failedActions.get(block)?.shift() : undefined;
    const address = action?.address ?? error.address ?? onlyInstance.get(block ?? "") ?? onlyNamed(message, addresses);
    return { ...error, address };
  });
}
