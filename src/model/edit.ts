import * as v from "valibot";
import { IndexSchema } from "./review-parts.ts";

/** `line` is null for a whole file, and a deleted line has the number that it had. */
export const LineSchema = v.object({ file: v.string(), line: v.nullable(IndexSchema) });
export type Line = v.InferOutput<typeof LineSchema>;

export const EditDetailSchema = v.object({
  deleted: v.optional(v.literal(true)),
  /** A declaration that only serves the other edits of its cause. Front ends do not list it. */
  serves: v.optional(v.literal(true)),
  /** Where the forge shows the line. */
  url: v.optional(v.string()),
  /** Into `excerpts`: the line as it was, and as it is. */
  before: v.optional(IndexSchema),
  after: v.optional(IndexSchema),
});
export type EditDetail = v.InferOutput<typeof EditDetailSchema>;

export function withEditExcerpts<Edit extends EditDetail>(
  edit: Edit,
  move: (excerpt?: number) => number | undefined,
): Edit {
  return { ...edit, before: move(edit.before), after: move(edit.after) };
}

const IdleReasonSchema = v.picklist([
  /** A default, or a value in one file, while the plan takes the variable's value from elsewhere. */
  "overridden",
  /** In a variable file that the plan was not made with. */
  "other-file",
  /** Nothing reads it. */
  "unused",
  /** Only outputs read it. It is idle unless it changes the output that `argument` names. */
  "output",
  /** Only blocks that have no instances read it. */
  "no-instances",
  /** `ignore_changes` covers what it changes. */
  "ignored",
  /** It removes the last nested block of a type, and the provider then leaves what exists as it is. */
  "blocks-stay",
  /** It changes an argument, and the provider plans no change for that. */
  "no-difference",
  /** Every argument that reads it comes out the same. */
  "same-value",
  /** It is a setting of Terraform itself, such as a description or `lifecycle`. */
  "setting",
  /** Not idle: it changes nothing alone, but shapes a value that another edit changes or creates. */
  "together",
  /** Not idle: without it, the plan would do something else with an instance or, with no `address`, would fail. */
  "needed",
  /** Not idle, as far as whyplan knows: it cannot tell what the edit does. */
  "unsettled",
]);
export type IdleReason = v.InferOutput<typeof IdleReasonSchema>;

/** A changed line that no cause comes from. */
export const IdleEditSchema = v.object({
  ...LineSchema.entries,
  detail: v.object({
    ...EditDetailSchema.entries,
    reason: IdleReasonSchema,
    /** The instance and the argument that the reason speaks of. */
    address: v.optional(v.string()),
    argument: v.optional(v.string()),
  }),
});
export type IdleEdit = v.InferOutput<typeof IdleEditSchema>;
