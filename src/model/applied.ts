import * as v from "valibot";
import { IndexSchema } from "./review-parts.ts";

/** `partial`: one half of a replacement happened, and the other never started. `skipped`: it never started. */
export const OutcomeSchema = v.picklist(["done", "failed", "partial", "skipped"]);
export type Outcome = v.InferOutput<typeof OutcomeSchema>;

const StepActionSchema = v.picklist(["create", "update", "delete", "read"]);
export type StepAction = v.InferOutput<typeof StepActionSchema>;

/** What the three numbers of an "Apply complete!" line count. */
export const TOTALLED: readonly StepAction[] = ["create", "update", "delete"];

const StateSchema = v.picklist(["done", "failed", "running"]);

/** One call to a provider. It is `running` if the log ends before it does. */
const StepSchema = v.object({
  action: StepActionSchema,
  state: StateSchema,
  seconds: v.optional(v.pipe(v.number(), v.minValue(0))),
});
export type AppliedStep = v.InferOutput<typeof StepSchema>;

/** What apply did to one instance. */
export const AppliedSchema = v.object({
  steps: v.array(StepSchema),
  /** `missing`: destroyed and not created again. `maybe-tainted`: its creation failed, and the log does not say how far it got. */
  left: v.optional(v.picklist(["missing", "tainted", "maybe-tainted", "deposed"])),
});
export type Applied = v.InferOutput<typeof AppliedSchema>;

const ApplyErrorSchema = v.object({
  address: v.optional(v.string()),
  /** Masked. Missing when the person who shared the review withheld values. */
  message: v.optional(v.string()),
  file: v.optional(v.string()),
  line: v.optional(IndexSchema),
});
export type ApplyError = v.InferOutput<typeof ApplyErrorSchema>;

/** One run of an `action` block. */
const InvokedSchema = v.object({ address: v.string(), trigger: v.optional(v.string()), state: StateSchema });
export type Invoked = v.InferOutput<typeof InvokedSchema>;

/** What a log says of the apply of one stack. */
export const ApplySchema = v.object({
  /** `unknown`: the log ends with neither a success nor an error. */
  result: v.picklist(["succeeded", "failed", "unknown"]),
  errors: v.array(ApplyErrorSchema),
  /** Steps that the plan does not have. */
  unplanned: v.array(v.object({ address: v.string(), action: StepActionSchema })),
  invocations: v.optional(v.array(InvokedSchema)),
});
export type Apply = v.InferOutput<typeof ApplySchema>;

export interface LoggedStep extends AppliedStep {
  address: string;
  deposed?: string;
  id?: string;
  /** A provisioner started, so the object itself had been created. */
  provisioned?: boolean;
}

export interface LoggedError extends ApplyError {
  /** The block inside its module, for an error that names no instance, as a failed condition does. */
  block?: string;
}

/** One run of apply as its log tells it. Its errors are not masked yet. */
export interface ApplyLog {
  /** What the log calls its stack, if anything. */
  label: string;
  steps: LoggedStep[];
  invocations: Invoked[];
  errors: LoggedError[];
  /** It ends a step that it never started. */
  lacksStart?: boolean;
  /** How many objects it added, changed and destroyed, if it succeeded. */
  totals?: number[];
}
