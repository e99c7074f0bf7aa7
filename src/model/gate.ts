import * as v from "valibot";
import { IndexSchema } from "./review-parts.ts";

const FailOnSchema = v.picklist(["danger", "warning"]);
export type FailOn = v.InferOutput<typeof FailOnSchema>;

const text = v.optional(v.string());

/** Something that a reviewer should know about the team's settings. The first three kinds are about an acceptance. */
const RemarkSchema = v.object({
  kind: v.picklist(["added", "ended", "unused", "loosened", "base-unreadable"]),
  rule: text,
  stack: text,
  type: text,
  address: text,
  reason: text,
  until: text,
  line: v.optional(IndexSchema),
  /** `fail-on`, `severity` or `protect`. An `unused` entry of those has `stack` as its `reason` if no stack matches. */
  setting: text,
});
export type Remark = v.InferOutput<typeof RemarkSchema>;

export const GateSchema = v.object({
  /** The severity at which the run fails, from the flag or the settings. */
  failOn: v.optional(FailOnSchema),
  /** The settings file, if there is one. */
  file: text,
  remarks: v.array(RemarkSchema),
});
export type Gate = v.InferOutput<typeof GateSchema>;
