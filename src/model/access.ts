import * as v from "valibot";
import { IndexSchema } from "./review-parts.ts";

const texts = v.array(v.string());

/** Each of `who` gains or loses each of `what` on each of `on`. The texts are masked, and hold only printed words. */
const AccessRowSchema = v.object({
  /** `condition`: only its condition changes. `unknown`: what `addresses` grant may change, and the plan does not show how. */
  change: v.picklist(["gains", "loses", "condition", "unknown"]),
  /** For a `member`, `on` is the group. For a `port`, `who` is the source. A `deny` forbids `what`. */
  kind: v.picklist(["grant", "member", "port", "deny"]),
  who: texts,
  what: texts,
  on: texts,
  /** Only under a condition. */
  isLimited: v.optional(v.literal(true)),
  /** The changes that it comes from. */
  addresses: texts,
});
export type AccessRow = v.InferOutput<typeof AccessRowSchema>;

export const AccessSchema = v.object({
  rows: v.array(AccessRowSchema),
  /** How many rows are left out. */
  more: IndexSchema,
});
export type Access = v.InferOutput<typeof AccessSchema>;
