import * as v from "valibot";
import { IndexSchema, PathSchema, ShownSchema } from "./review-parts.ts";

/** Each note says what `name` holds. */
export const CauseKindSchema = v.picklist([
  /** A variable, local or argument gives another value than the resource has: `var.size`, `tags.cost_centre`. */
  "value",
  /** A variable, local, `count` or `for_each` gives other instances than the state has. */
  "keys",
  /** No argument sets this attribute, and its value changes: a removed argument, or a provider's new default. */
  "unset",
  /** A file that a function reads, by its path. */
  "file",
  /** A function that gives a new value on every plan: `timestamp()`. */
  "function",
  /** A data source whose result differs from last time. */
  "data",
  /** An instance that was changed or deleted outside Terraform. */
  "drift",
  /** A block or module call that has no objects yet, or one that is gone. */
  "added",
  "removed",
  /** A block or instance. */
  "moved",
  "imported",
  "forgotten",
  "tainted",
  "requested",
  "deposed",
  /** An attribute that only becomes, or stops being, sensitive. */
  "sensitivity",
  /** A data source that an old CLI defers on every plan, or that a `check` block reads again at apply. */
  "always-deferred",
  "check",
  /** The whole plan; `name` is empty. */
  "first-apply",
  "destroy",
  /** A block whose change the input does not account for. */
  "unexplained",
]);
export type CauseKind = v.InferOutput<typeof CauseKindSchema>;

const LinesSchema = v.object({ file: v.string(), line: IndexSchema, endLine: IndexSchema });
export type Lines = v.InferOutput<typeof LinesSchema>;

/** Everywhere that an edit could have given rise to a cause, to hold against a git diff. */
const TrailSchema = v.object({
  /** The statements that its values start at or pass through, or the whole block that is new. */
  lines: v.array(LinesSchema),
  /** Root variables, each as its name and the path into its value. */
  variables: v.array(PathSchema),
  /** Files that functions read, from the root module's folder. */
  files: v.array(v.string()),
});
export type Trail = v.InferOutput<typeof TrailSchema>;

/** Why a git diff does not settle where a cause comes from. */
const UntiedSchema = v.picklist([
  /** The clone lacks the commit at which the branch began. */
  "shallow",
  "no-source",
  /** The plan was made from other files than those in the working tree. */
  "stale-source",
  /** A root variable that no tracked file sets. */
  "variable",
  /** It reads a file that git ignores, or one outside the repository. */
  "untracked",
  /** The cause is itself a guess, or unexplained. */
  "guess",
  /** No line on its trail changed, but others did that whyplan cannot rule out. */
  "indirect",
]);
export type Untied = v.InferOutput<typeof UntiedSchema>;

export const CauseSchema = v.object({
  /** Derived from kind and location, so that it holds from one plan to the next. */
  id: v.string(),
  /** The managed instances that it reaches directly. */
  roots: v.array(v.string()),
  /** With `--base`: the changed lines that it comes from. Empty: not from this change. Null: whyplan cannot tell. */
  edited: v.optional(v.nullable(v.array(v.object({ file: v.string(), line: v.nullable(IndexSchema) })))),
  detail: v.object({
    kind: CauseKindSchema,
    name: v.string(),
    /** The block or module call in which `name` is written. Missing in the root module's variables and locals. */
    owner: v.optional(v.string()),
    /** Into `excerpts`: the line where it starts. */
    excerpt: v.optional(IndexSchema),
    /** What one of its roots has, and what it is given, for `value`, `unset`, `drift`, `data` and the like. */
    before: v.optional(ShownSchema),
    after: v.optional(ShownSchema),
    /** Other variables, locals or arguments that feed the same values, which the plan cannot rule out. */
    rivals: v.optional(v.array(v.string())),
    trail: v.optional(TrailSchema),
    /** `left`: a failed apply destroyed, tainted or deposed its roots. `repeated`: that apply had this cause too. */
    failedApply: v.optional(v.picklist(["left", "repeated"])),
    /** Lines up with `edited`: whether each line was deleted, and where the forge shows it. */
    edits: v.optional(v.array(v.object({ deleted: v.optional(v.literal(true)), url: v.optional(v.string()) }))),
    /** Why `edited` is null. */
    untied: v.optional(UntiedSchema),
  }),
});
export type Cause = v.InferOutput<typeof CauseSchema>;
