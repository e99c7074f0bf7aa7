import * as v from "valibot";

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

export const ProtectionSchema = v.object({ attribute: v.string(), guard: GuardSchema, outcome: OutcomeSchema });
export type Protection = v.InferOutput<typeof ProtectionSchema>;
