import * as v from "valibot";
import { IndexSchema } from "./review-parts.ts";

const FixKindSchema = v.picklist([
  "moved",
  "for_each",
  /** An entry leaves the `depends_on` of a data source, and what uses the result waits instead. */
  "depends_on",
  /** A module call's `depends_on` becomes an input, for which only its managed resources wait. */
  "wait_for",
  /** A module call loses its `depends_on`. */
  "module-depends_on",
  "replace_triggered_by",
  "create_before_destroy",
  /** `create_before_destroy`, with a generated name in place of the fixed one. */
  "generated-name",
  "ignore_changes",
]);
export type FixKind = v.InferOutput<typeof FixKindSchema>;

/** What the prediction with a patch showed. Only the first two are offered. */
const VerdictSchema = v.picklist([
  "helps",
  /** It helps as far as the prediction goes, but that is not sure. */
  "unsure",
  "leaves-finding",
  "destroys",
  "raises-finding",
  /** Planning would end in an error. */
  "fails",
  /** The plan is too large, or has too many fixes, to try this one in passing. */
  "not-tried",
]);
export type FixVerdict = v.InferOutput<typeof VerdictSchema>;

export const isOffered = (verdict: FixVerdict): boolean => verdict === "helps" || verdict === "unsure";

/** A patch for the findings that carry its `id`. */
export const FixSchema = v.object({
  id: v.string(),
  kind: FixKindSchema,
  verdict: VerdictSchema,
  /** Whether it is right depends on more than a plan shows, so `whyplan fix` makes it only with `--rule`. */
  isChoice: v.optional(v.literal(true)),
  /** Of the plan that is predicted with it. */
  summary: v.optional(v.object({ add: IndexSchema, change: IndexSchema, destroy: IndexSchema })),
  /** What is unsure, is destroyed, fails, or has the finding `rule`. */
  address: v.optional(v.string()),
  rule: v.optional(v.string()),
  /** The changed lines as a unified diff, masked like any excerpt. Trimming a Review takes it out. */
  patch: v.optional(v.string()),
});
export type Fix = v.InferOutput<typeof FixSchema>;
