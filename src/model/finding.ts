import * as v from "valibot";
import { EvidenceSchema, IndexSchema, PathSchema, ShownSchema } from "./review-parts.ts";

export const SeveritySchema = v.picklist(["danger", "warning", "note"]);
export type Severity = v.InferOutput<typeof SeveritySchema>;

/** How bad it is to lose what a type stores. `minor`: the loss is often intended or cheap. */
export const severityOfLoss = (stored: { minor?: boolean } | undefined): Severity =>
  stored && !stored.minor ? "danger" : "warning";

/** In the order in which findings of one severity are shown. Each has a page in docs/findings. */
export const RULES = [
  "protected",
  "behind-base",
  "unknown-keys",
  "apply-cycle",
  "provider-unknown",
  "unknown-default-tags",
  "replaced-parent",
  "name-clash",
  "destroy-undoes-create",
  "missing-moved",
  "index-shift",
  "deferred-cascade",
  "stateful-destroy",
  "destroy-in-use",
  "left-without",
  "write-only-unsent",
  "two-owners",
  "access-widened",
  "upstream-changes",
  "target-skipped",
  "target-left-behind",
  "stale-computed",
  "read-own-resource",
  "drift-reverted",
  "always-changes",
  "cosmetic",
] as const;
export type Rule = (typeof RULES)[number];

/** The variants of `access-widened`. */
export type WideningKind =
  | "world"
  | "ports"
  | "principal"
  | "action"
  | "resource"
  | "condition"
  | "deny"
  | "public"
  | "unblocked"
  | "admin"
  | "member";

/** A kind of setting that guards stored data. `policy` is any that tells Terraform how to delete. */
const GuardSchema = v.picklist([
  "deletion-protection",
  "force-destroy",
  "retention-lock",
  "final-snapshot",
  "final-backup",
  "automated-backups",
  "point-in-time",
  "purge-protection",
  "recovery-window",
  "waiting-period",
  "reclaim-policy",
  "policy",
  /** It is a replica of, or a view on, data that is held elsewhere. */
  "copy",
  /** A setting in the provider's `features` block. */
  "provider-feature",
]);
export type Guard = v.InferOutput<typeof GuardSchema>;

/** What a setting means for the data when the resource is deleted. */
const OutcomeSchema = v.picklist([
  /** The delete fails, and so does the apply. */
  "refused",
  /** The delete fails if anything is stored. */
  "refused-unless-empty",
  /** Terraform only forgets the object. */
  "kept",
  /** The object goes, but its data can be brought back. */
  "recoverable",
  /** This setting does not help. */
  "unprotected",
]);
export type Outcome = v.InferOutput<typeof OutcomeSchema>;

/** A finding uses addresses and not list indexes, so it stays valid when a Review is trimmed. */
export const FindingSchema = v.object({
  /** One of `RULES`, or a rule of a newer whyplan. */
  rule: v.string(),
  address: v.string(),
  severity: SeveritySchema,
  detail: v.object({
    evidence: EvidenceSchema,
    /** Set by `--ignore`, or by the team's settings. */
    accepted: v.optional(v.literal(true)),
    /** The entry of the team's settings that accepts it. */
    acceptance: v.optional(v.object({ reason: v.string(), until: v.optional(v.string()) })),
    /** What its severity would be without the team's settings. */
    usualSeverity: v.optional(SeveritySchema),
    /** The `id` of its patch, among the stack's `fixes`. */
    fix: v.optional(v.string()),
    /** Why the team's settings protect the resource. */
    reason: v.optional(v.string()),
    /** The ports, actions, role or settings that are opened. The only value that a finding holds. */
    opened: v.optional(ShownSchema),
    /** The line that opens them. */
    line: v.optional(v.object({ file: v.string(), line: IndexSchema })),
    /** It rests on a provider row whose source does not state the effect, so it is a warning at most. */
    unconfirmed: v.optional(v.literal(true)),
    /** Which of the rule's cases this is. */
    variant: v.optional(v.string()),
    /** The attributes at `address` that it is about. */
    paths: v.optional(v.array(PathSchema)),
    /** Its other arguments that change with those, and must agree with them. */
    alsoChanged: v.optional(v.array(PathSchema)),
    /** The other party, such as what is read or the parent: an attribute of it, and its arguments that change. */
    other: v.optional(
      v.object({ address: v.string(), path: v.optional(PathSchema), changed: v.optional(v.array(PathSchema)) }),
    ),
    /** The entry that defers a read, as written, and the module call that it is written in. */
    wait: v.optional(v.object({ entry: v.string(), call: v.optional(v.string()) })),
    /**
     * The deferred read that this one waits for, or the block whose shift it follows. The other fields describe that
     * one.
     */
    behind: v.optional(v.string()),
    /** whyplan worked out what the deferred read will give, and it is the same as before. */
    sameResult: v.optional(v.literal(true)),
    /**
     * Its child resources, which would still be destroyed if only it were kept. `paths` force the replacement of each.
     */
    belongings: v.optional(v.array(v.object({ address: v.string(), paths: v.optional(v.array(PathSchema)) }))),
    /** The argument that makes the provider generate a unique name, such as `name_prefix`. */
    generator: v.optional(v.string()),
    /** The provider keeps trying a delete that the cloud refuses. */
    hangs: v.optional(v.literal(true)),
    /** Steps of apply. Each waits for the next, and the last for the first. */
    cycle: v.optional(v.array(v.object({ address: v.string(), step: v.string(), reason: v.string() }))),
    /** A provider configuration, the name of one setting, and the first of the `count` resources that it manages. */
    provider: v.optional(
      v.object({ name: v.string(), setting: v.string(), behind: v.array(v.string()), count: IndexSchema }),
    ),
    /** For a block without instances: the file and line of the argument, and the names that its value passes through. */
    written: v.optional(
      v.object({ at: v.optional(v.string()), installed: v.optional(v.literal(true)), through: v.array(v.string()) }),
    ),
    /** The stacks to apply first, in order. */
    stacks: v.optional(v.array(v.string())),
    /** The rule that the next plan will raise, once those stacks are applied. */
    nextRule: v.optional(v.string()),
    /** How many items shift. */
    shifted: v.optional(IndexSchema),
    /** The moves that keep the objects, in a workable order. */
    moves: v.optional(v.array(v.object({ from: v.string(), to: v.string() }))),
    /** What its type stores, from the provider tables: "a queue and its messages". */
    holds: v.optional(v.string()),
    protections: v.optional(v.array(v.object({ attribute: v.string(), guard: GuardSchema, outcome: OutcomeSchema }))),
  }),
});
export type Finding = v.InferOutput<typeof FindingSchema>;
