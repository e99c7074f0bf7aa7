import * as v from "valibot";
import type { Shown } from "./shown.ts";

/** A position in one of the stack's lists. */
export const IndexSchema = v.pipe(v.number(), v.integer(), v.minValue(0));
export const PathSchema = v.pipe(v.array(v.union([v.string(), v.number()])), v.readonly());
export const ShownSchema = v.unknown() as v.GenericSchema<Shown>;

/** `stated`: the plan says so. `traced`: an expression leads there and the values agree. `inferred`: a guess. */
export const EvidenceSchema = v.picklist(["stated", "traced", "inferred"]);
export type Evidence = v.InferOutput<typeof EvidenceSchema>;

export function weakest(a: Evidence, b: Evidence): Evidence {
  return EvidenceSchema.options.indexOf(a) > EvidenceSchema.options.indexOf(b) ? a : b;
}

/** Lines of source, without comments and with secrets masked. */
export const ExcerptSchema = v.object({
  /** From the root module's folder. */
  file: v.string(),
  line: IndexSchema,
  /** Missing when the person who shared the review withheld it. */
  text: v.optional(v.string()),
  /** The part of `text` to highlight, as start and end. */
  focus: v.optional(v.tuple([IndexSchema, IndexSchema])),
});
export type Excerpt = v.InferOutput<typeof ExcerptSchema>;
