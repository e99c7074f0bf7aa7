import * as v from "valibot";
import { EvidenceSchema, IndexSchema, PathSchema } from "./review-parts.ts";

/** One attribute of one or many instances of a block: a splat of 5,000 is one source. */
export const SourceSchema = v.object({
  instances: v.array(IndexSchema),
  /** Empty when the instance counts as a whole. */
  path: PathSchema,
});
export type Source = v.InferOutput<typeof SourceSchema>;

/** A reference that a value passes through, with the line where that reference is written. */
export const HopSchema = v.object({
  /** As written: `aws_vpc.main.id`, `local.tags`, `var.name`, `module.db.endpoint`, `each.value`. */
  name: v.string(),
  excerpt: v.optional(IndexSchema),
});
export type Hop = v.InferOutput<typeof HopSchema>;

const LinkKindSchema = v.picklist([
  /** The change starts here. No source; `back` names the cause. `into` is empty for a reason such as taint. */
  "root",
  /** `into` takes a source attribute whose value changes. */
  "value",
  /** `into` takes a source attribute that is unknown until apply. */
  "unknown",
  /** Source instances are added or removed, which changes `into`; or, when `into` is empty, creates or deletes `to`. */
  "keys",
  /** The pending source defers the read `to`. */
  "wait",
  /** `replace_triggered_by` names the source. */
  "trigger",
  /** `into` takes an attribute that stays the same, from a source that changes otherwise. Never part of a chain. */
  "same",
  /** `into` takes an attribute that changes, but `ignore_changes` covers it. Never part of a chain. */
  "ignored",
]);
export type LinkKind = v.InferOutput<typeof LinkKindSchema>;

/** Why one attribute of one instance changes, or does not. */
export const LinkSchema = v.object({
  kind: LinkKindSchema,
  /** Into `instances`. */
  to: IndexSchema,
  /** The attribute of `to`. It may lead on into a string that holds JSON. */
  into: PathSchema,
  /** Into `sources`. */
  source: v.optional(IndexSchema),
  /**
   * Into `routes`: the references from where the value starts to `to`. The last one is written in `to`'s own block.
   * A `wait` has one hop, named after the entry that waits. A literal in `to`'s own block has none.
   */
  route: v.optional(IndexSchema),
  evidence: EvidenceSchema,
  /**
   * For each cause that arrives along this link, the link before it, or -1 where the chain starts.
   * Missing on links that explain no action: an unknown in something new, or what a left-out instance reads.
   */
  back: v.optional(v.record(v.string(), v.pipe(v.number(), v.integer(), v.minValue(-1)))),
  /** `into` forces the replacement. */
  forces: v.optional(v.literal(true)),
  wait: v.optional(v.picklist(["depends_on", "module-depends_on", "reference", "condition"])),
  /** The module call that holds the `depends_on`, for `module-depends_on`. */
  waiter: v.optional(v.string()),
  /** For a guessed link: what whyplan could not see into. */
  hiddenBy: v.optional(v.picklist(["local", "dynamic-block", "expression", "lifecycle", "no-configuration"])),
  /**
   * Set where `into` is unknown. `none`: the known parts of its expression match the old value, so it may turn out the
   * same. `possible`: an edit could hide here. `found`: whyplan worked out a real change behind the unknown.
   */
  edit: v.optional(v.picklist(["none", "possible", "found"])),
});
export type Link = v.InferOutput<typeof LinkSchema>;
