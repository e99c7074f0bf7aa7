import type { Instance, Stack } from "../../model/review.ts";

/**
 * The options that a new plan needs in order to hold this plan's changes: its mode, or its `-replace` requests.
 * Without them, a copied command could plan nothing.
 */
export function planOptionsOf(stack: Stack, covers: (instance: number) => boolean): string[] {
  if (stack.detail.mode !== "normal") return [`-${stack.detail.mode}`];
  const isRequested = ({ detail }: Instance, at: number): boolean =>
    detail.reason === "replace_by_request" && covers(at);
  return stack.instances.filter(isRequested).map(({ address }) => `-replace=${address}`);
}
