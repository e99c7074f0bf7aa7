import * as v from "valibot";
import { LineSchema } from "./edit.ts";

/** Why a predicted instance is not sure. */
export const DoubtSchema = v.object({
  kind: v.picklist([
    /** whyplan has no facts about its type. */
    "no-facts",
    /** The argument changes, and the facts do not say whether that updates or replaces. */
    "effect",
    /** The argument differs from the stored value in a way that the provider may overlook. */
    "alike",
    /** The argument cannot be worked out: it needs a file, a function or a variable that whyplan lacks. */
    "value",
    /** The argument reads `from`, which is itself unsure. */
    "upstream",
    /** Its `count` or `for_each`, or that of a module around it, cannot be worked out. */
    "keys",
    /** It is in a module that is not installed. */
    "module",
    /** It is imported, and whyplan cannot read the object. */
    "import",
    /** The provider is at another version than the plan's or the facts', or points somewhere else. */
    "provider",
    /** The argument may become, or stop being, sensitive. */
    "sensitivity",
    /** The real plan changes it in a way that whyplan cannot reproduce. */
    "mismatch",
    /** The provider renews it when its time has come. */
    "clock",
    /** Planning fails here. */
    "fails",
  ]),
  argument: v.optional(v.string()),
  /** A block's address. */
  from: v.optional(v.string()),
});
export type Doubt = v.InferOutput<typeof DoubtSchema>;

/** An error that Terraform would end the plan with. */
export const FailureSchema = v.object({
  kind: v.picklist([
    "expression",
    "undeclared",
    "missing-argument",
    "unsupported-argument",
    "unknown-keys",
    "prevent-destroy",
    "condition",
    "cycle",
    "still-declared",
  ]),
  /** A block, module call, variable or output, without keys. */
  address: v.string(),
  /** The argument, or the name that is not declared. */
  name: v.optional(v.string()),
  line: v.optional(LineSchema),
});
export type Failure = v.InferOutput<typeof FailureSchema>;

/** What a predicted plan has beside an ordinary one. */
export const PredictionSchema = v.object({
  /** What gave the prior objects. */
  from: v.picklist(["saved-plan", "plan-json", "printed-plan", "state"]),
  failures: v.array(FailureSchema),
});
export type PredictionDetail = v.InferOutput<typeof PredictionSchema>;
