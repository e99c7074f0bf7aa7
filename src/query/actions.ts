import type { Instance } from "../model/review.ts";

/** Most destructive first. */
const GLYPHS = new Map([
  ["delete", "−"],
  ["replace", "±"],
  ["forget", "⊘"],
  ["update", "~"],
  ["create", "+"],
  ["import", "↓"],
  ["move", "→"],
  ["read", "⇐"],
  ["open", "○"],
  ["no-op", "·"],
]);
const RANKS = new Map([...GLYPHS.keys()].map((action, rank) => [action, rank]));
/** An action from a newer CLI may do anything, so it stands right after those known to destroy. */
const UNFAMILIAR_RANK = 1.5;

/** The action, or `import` or `move` when nothing else happens to the instance. */
export function shownAction(instance: Instance): string {
  if (instance.action !== "no-op") return instance.action;
  if (instance.imported) return "import";
  return instance.movedFrom === undefined ? "no-op" : "move";
}

/** Opening an ephemeral resource happens on every run and leaves nothing behind. */
export function isChange(instance: Instance): boolean {
  const action = shownAction(instance);
  return action !== "no-op" && action !== "open";
}

/** Whether Terraform's "Plan:" line counts it. */
export function isOnPlanLine(instance: Instance): boolean {
  return isChange(instance) && !["read", "move"].includes(shownAction(instance));
}

export function destroys(action: string): boolean {
  return action === "delete" || action === "replace";
}

export function glyphOf(action: string): string {
  return GLYPHS.get(action) ?? "?";
}

/** Lower is more destructive. */
export function actionRank(action: string): number {
  return RANKS.get(action) ?? UNFAMILIAR_RANK;
}
