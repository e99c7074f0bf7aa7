import * as v from "valibot";
import { EditDetailSchema, LineSchema, withEditExcerpts } from "./edit.ts";
import { IndexSchema, ShownSchema } from "./review-parts.ts";

/** The comment on each kind says what the cause's `name` is. */
export const CauseKindSchema = v.picklist([
  /** A variable, local or argument gives another value than the resource has: `var.size`, `tags.cost_centre`. */
  "value",
  /** A variable, local, `count` or `for_each` adds or removes instances. */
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
  /** A block whose objects are destroyed and created again under a new address. `other` is the old one. */
  "renamed",
  /** A module call whose source or version changed. */
  "upgrade",
  /** A provider, by its type, whose locked version changed. */
  "provider-upgrade",
  /** The variable file that the plan was made with, where the resources match `other`. */
  "variable-file",
  /** An argument that the provider does not read back, so that an imported object lacks it. */
  "not-imported",
  /** An argument that the provider reads back in another form, so that it differs on every plan. */
  "read-back",
  /** An attribute for which the provider asks for a replacement, although its value does not change. */
  "provider-forced",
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
  /** A block whose change the input does not explain. */
  "unexplained",
]);
export type CauseKind = v.InferOutput<typeof CauseKindSchema>;

/**
 * `proved`: the earlier configuration gives the old value, and the edit accounts for the difference. `only`: the
 * evidence leaves no other line. `likely`: a guess among `origins`.
 */
const CertaintySchema = v.picklist(["proved", "only", "likely"]);
export type Certainty = v.InferOutput<typeof CertaintySchema>;

const NameSchema = v.object({
  name: v.string(),
  /** The block or module call in which `name` is written. Missing in the root module's variables and locals. */
  owner: v.optional(v.string()),
  /** Where `name` is a YAML or JSON file: the path of the value inside it. */
  inFile: v.optional(v.string()),
  /** Into `excerpts`: the line where it starts. */
  excerpt: v.optional(IndexSchema),
});

/** Another place where a likely cause may start. `isReference`: not the value, but a reference to it that may be new. */
const CandidateSchema = v.object({ ...NameSchema.entries, isReference: v.optional(v.literal(true)) });
export type Candidate = v.InferOutput<typeof CandidateSchema>;

/** Why the earlier configuration does not settle where a cause comes from. */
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
  /** It passes through a module that was upgraded, whose old source is not available. */
  "old-module",
  /** The cause is itself a guess, or unexplained. */
  "guess",
  /** Lines changed that it is made from, but whyplan cannot work out what they do. */
  "indirect",
  /** It starts in another stack of the review, whose edits are its own. */
  "upstream",
  /** No edit was found, but the prediction for the earlier configuration is not sure to have the same change. */
  "unconfirmed",
  /** The earlier configuration would not plan it, and no single edit accounts for it. */
  "some-edit",
  /** The branch has no change of its own, as after it is merged. */
  "merged",
  /** Only the line endings of a text differ. */
  "line-endings",
]);
export type Untied = v.InferOutput<typeof UntiedSchema>;

/** Why a change that no edit explains is in the plan. */
const DiagnosisSchema = v.object({
  kind: v.picklist([
    /** The branch lacks `commit`, and the plan would undo it. */
    "behind-base",
    /** `commit` was merged and never applied. */
    "unapplied",
    /** `name`, an attribute of a resource that does not change, has another value than it had. */
    "moved-on",
    /** `name` gives another value in another folder or on another machine. */
    "machine",
    /** An apply set this value, and the next plan sets it again. */
    "never-kept",
    /** The evidence leaves several reasons. The object has no value there, has another one, or comes or goes. */
    "no-value",
    "other-value",
    "existence",
  ]),
  commit: v.optional(v.object({ id: v.string(), subject: v.string(), date: v.string() })),
  name: v.optional(v.string()),
});
export type Diagnosis = v.InferOutput<typeof DiagnosisSchema>;

export const CauseSchema = v.object({
  /** Derived from kind and location, so that it stays the same from one plan to the next. */
  id: v.string(),
  /** The managed instances that it reaches directly. */
  roots: v.array(v.string()),
  certainty: CertaintySchema,
  /** The lines where it may start, the likeliest first, by path from the root module's folder. */
  origins: v.array(LineSchema),
  /** With an earlier configuration: the changed lines that it comes from. Empty: none. Null: whyplan cannot tell. */
  edited: v.optional(v.nullable(v.array(LineSchema))),
  detail: v.object({
    kind: CauseKindSchema,
    ...NameSchema.entries,
    other: v.optional(v.string()),
    /** The old and the new value of one of its roots, for `value`, `unset`, `drift`, `data` and the like. */
    before: v.optional(ShownSchema),
    after: v.optional(ShownSchema),
    /** The keys or items that `name` gains and loses. */
    entries: v.optional(v.object({ added: v.array(v.string()), removed: v.array(v.string()) })),
    /** The blocks and module calls that come and go together. */
    blocks: v.optional(v.object({ added: v.array(v.string()), removed: v.array(v.string()) })),
    /** In how many other places the same edit is made, or how many other blocks are moved, imported or forgotten. */
    otherPlaces: v.optional(IndexSchema),
    /** `name` itself is new, or is no longer written. */
    change: v.optional(v.picklist(["added", "removed"])),
    /** The provider setting that it reaches its roots through, such as `default_tags`. */
    setting: v.optional(v.string()),
    /** Of an upgrade: the old version and the new. */
    versions: v.optional(v.tuple([v.string(), v.string()])),
    /** Of an upgrade: the module's own changed lines, each with the blocks that it changes. */
    inModule: v.optional(
      v.array(v.object({ ...LineSchema.entries, ...EditDetailSchema.entries, blocks: v.array(v.string()) })),
    ),
    /** Of an upgrade: inputs with which, by prediction, the instances in `kept` are not destroyed, and the plan that is left. */
    keeping: v.optional(
      v.object({
        inputs: v.array(v.object({ name: v.string(), after: v.optional(ShownSchema) })),
        kept: v.array(v.string()),
        left: v.object({ add: IndexSchema, change: IndexSchema, destroy: IndexSchema }),
        /** How many instances of that plan are only a guess. */
        unsure: IndexSchema,
      }),
    ),
    /** The next likeliest places, and how many more the plan does not rule out. */
    candidates: v.optional(v.array(CandidateSchema)),
    moreCandidates: v.optional(IndexSchema),
    /** `left`: a failed apply destroyed, tainted or deposed its roots. `repeated`: that apply had this cause too. */
    failedApply: v.optional(v.picklist(["left", "repeated"])),
    /** One entry for each entry of `edited`. */
    edits: v.optional(v.array(EditDetailSchema)),
    /** Why `edited` is null. */
    untied: v.optional(UntiedSchema),
    /** Why `edited` is empty: the plan says where it comes from, or the earlier configuration is predicted to plan it too. */
    cleared: v.optional(v.picklist(["stated", "predicted", "unread"])),
    diagnosis: v.optional(DiagnosisSchema),
  }),
});
export type Cause = v.InferOutput<typeof CauseSchema>;

/** The one list of the places where a cause points into `excerpts`. */
export function withCauseExcerpts(cause: Cause, move: (excerpt?: number) => number | undefined): Cause {
  const { excerpt, candidates, edits, inModule } = cause.detail;
  const detail = {
    ...cause.detail,
    excerpt: move(excerpt),
    candidates: candidates?.map((candidate) => ({ ...candidate, excerpt: move(candidate.excerpt) })),
    edits: edits?.map((edit) => withEditExcerpts(edit, move)),
    inModule: inModule?.map((edit) => withEditExcerpts(edit, move)),
  };
  return { ...cause, detail };
}

export function excerptsOf(cause: Cause): (number | undefined)[] {
  const found: (number | undefined)[] = [];
  withCauseExcerpts(cause, (excerpt) => found.push(excerpt));
  return found;
}
