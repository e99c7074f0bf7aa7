import * as v from "valibot";
import { IndexSchema } from "./review-parts.ts";

/**
 * How a change compares with an earlier review. `unsure`: a secret, or something that either side left out, may differ.
 */
export const NoveltySchema = v.picklist(["new", "different", "unsure"]);
export type Novelty = v.InferOutput<typeof NoveltySchema>;

const ChangeSchema = v.object({ address: v.string(), deposed: v.optional(v.string()), action: v.string() });

/** Set on a stack that was compared with an earlier review. */
export const ComparisonSchema = v.object({
  /** The stack that it was compared with. Missing when the earlier review had none to match. */
  earlier: v.optional(v.string()),
  /** In a prediction: it was compared with the plan that it was made from. */
  isRealPlan: v.optional(v.literal(true)),
  /** Changes that only the earlier plan had. */
  gone: v.array(ChangeSchema),
  /** The changes to outputs that are not as before. */
  outputs: v.optional(v.array(v.object({ name: v.string(), novelty: v.picklist([...NoveltySchema.options, "gone"]) }))),
});
export type Comparison = v.InferOutput<typeof ComparisonSchema>;

/** A stack with changes that only the earlier review had. */
export const GoneStackSchema = v.object({ name: v.string(), changes: IndexSchema });

const SeenChangesSchema = v.array(v.object({ ...ChangeSchema.entries, fingerprint: v.optional(v.string()) }));

/** All that a later comparison needs of a review. */
export const SeenSchema = v.object({
  stacks: v.array(
    v.object({
      name: v.string(),
      changes: SeenChangesSchema,
      /** Its fingerprints are of a printed plan, which hides values that the other forms have. */
      printed: v.optional(v.literal(true)),
      /** With the name as the address. Format 1 did not record them. */
      outputs: v.optional(SeenChangesSchema),
    }),
  ),
  /** It held only some of the changes. */
  partial: v.boolean(),
});
export type Seen = v.InferOutput<typeof SeenSchema>;
