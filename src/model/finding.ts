import * as v from "valibot";
import { EvidenceSchema } from "./review-parts.ts";

export const SeveritySchema = v.picklist(["danger", "warning", "note"]);
export type Severity = v.InferOutput<typeof SeveritySchema>;

export const FindingSchema = v.object({
  rule: v.string(),
  address: v.string(),
  severity: SeveritySchema,
  detail: v.object({
    evidence: EvidenceSchema,
    /** Set by `--ignore`. */
    accepted: v.optional(v.literal(true)),
  }),
});
export type Finding = v.InferOutput<typeof FindingSchema>;
