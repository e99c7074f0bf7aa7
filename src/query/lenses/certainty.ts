import type { Link } from "../../model/link.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../stack-index.ts";
import { instancesWhere, perStack } from "./blocks.ts";
import { unknownCall } from "./unknown-origins.ts";

/**
 * `maybe`: all that differs is unknown, and the known parts still match. `opaque`: the same, but an edit could hide.
 * `new-id`: it takes the id of a new object, which seldom stays the same. `certain`: something known differs.
 */
export type Certainty = "maybe" | "opaque" | "new-id" | "certain";

function takesNewId(stack: Stack, link: Link): boolean {
  const { instances: [from = -1] = [], path = [] } = stack.detail.sources[link.source ?? -1] ?? {};
  const action = stack.instances[from]?.action;
  return action === "create" || (action === "replace" && path.at(-1) === "id");
}

function certaintyOf(stack: Stack, instance: number): Certainty {
  const reasons = indexOf(stack)
    .linksInto(instance)
    .map((link) => stack.detail.links[link] as Link)
    .filter((link) => link.back);
  // A guess at an edit behind an unknown makes nothing certain.
  const isSure = ({ kind, edit }: Link): boolean => edit === "found" || (kind !== "unknown" && edit !== "possible");
  if (reasons.length === 0 || reasons.some((link) => isSure(link) || unknownCall(stack, link))) return "certain";
  if (reasons.some((link) => takesNewId(stack, link))) return "new-id";
  return reasons.every(({ edit }) => edit === "none") ? "maybe" : "opaque";
}

/** For each update and replacement. */
export const certaintiesOf = perStack((stack) => {
  const changes = instancesWhere(stack, ({ action }) => action === "update" || action === "replace");
  return new Map(changes.map((instance) => [instance, certaintyOf(stack, instance)]));
});
