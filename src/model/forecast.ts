import * as v from "valibot";
import { HopSchema } from "./link.ts";
import { FailureSchema } from "./prediction.ts";
import { EvidenceSchema, IndexSchema, PathSchema, ShownSchema } from "./review-parts.ts";

const flag = v.optional(v.literal(true));

/** A place where one stack reads another. Stacks are named by `detail.name`. It holds no backend setting. */
const StackReadSchema = v.object({
  /** `data.terraform_remote_state.network`, `dependency.network`, or a data source that looks an object up. */
  name: v.string(),
  /** The stack that it reads. */
  stack: v.optional(v.string()),
  /** `inferred`: matched by values alone. */
  evidence: EvidenceSchema,
  /** The outputs that it uses. */
  outputs: v.array(v.string()),
  /** For a lookup: the object that the other stack manages. */
  object: v.optional(v.string()),
  /** `cycle`: that stack also reads this one, directly or not. */
  problem: v.optional(v.picklist(["missing", "ambiguous", "cycle"])),
  /** The stacks that an ambiguous read could be of. */
  candidates: v.optional(v.array(v.string())),
});
export type StackRead = v.InferOutput<typeof StackReadSchema>;

/** A value in another stack. `path` starts with the output's name, or with an attribute of the object looked up. */
const UpstreamValueSchema = v.object({ read: v.string(), path: PathSchema });
export type UpstreamValue = v.InferOutput<typeof UpstreamValueSchema>;

/** Why a part of an instance or output will differ. It comes from another stack, or from an instance of this one. */
const ForecastReasonSchema = v.object({
  /** Empty if the instance is created or destroyed. */
  into: PathSchema,
  upstream: v.optional(UpstreamValueSchema),
  source: v.optional(v.object({ address: v.string(), path: PathSchema })),
  /** It reads a data source that is deferred, because `source` changes. */
  waits: flag,
  /** The references that the value passes through. */
  route: v.array(HopSchema),
});
export type ForecastReason = v.InferOutput<typeof ForecastReasonSchema>;

/** What an instance will do in the plan that follows once the stacks that it reads are applied. */
export const ForecastSchema = v.object({
  /** A block's address stands for instances whose keys are not known yet. */
  address: v.string(),
  /** `create`, `update`, `replace` or `delete`. An `update` can turn out to be a replacement. */
  action: v.string(),
  detail: v.object({
    /** Only the arguments that differ. */
    before: v.optional(ShownSchema),
    after: v.optional(ShownSchema),
    /** The new value is not known, so it may turn out the same. */
    may: flag,
    /** whyplan cannot tell whether the provider updates or replaces it. */
    mayReplace: flag,
    /** Planning will fail here. Without `failure`, that is because what it reads is gone. */
    fails: flag,
    failure: v.optional(FailureSchema),
    reasons: v.array(ForecastReasonSchema),
  }),
});
export type Forecast = v.InferOutput<typeof ForecastSchema>;

/** Where the planned change to a part of an output comes from. */
const OutputOriginSchema = v.object({
  /** Starts with the output's name. */
  path: PathSchema,
  /** An instance of this plan that changes it. */
  source: v.optional(v.object({ address: v.string(), path: PathSchema })),
  /** Otherwise the lines where it may start, the likeliest first. */
  lines: v.array(v.object({ name: v.string(), excerpt: v.optional(IndexSchema) })),
  /** The earlier configuration shows that these lines were edited. */
  proved: flag,
});
export type OutputOrigin = v.InferOutput<typeof OutputOriginSchema>;

/** How a stack relates to the other stacks of its review. */
export const JoinedSchema = v.object({
  reads: v.array(StackReadSchema),
  /** Changes that follow only if an `update` of the forecast turns out to be a replacement. */
  mayFollow: v.array(ForecastSchema),
  /** The outputs that will differ, each with the address `output.NAME`. */
  outputs: v.array(ForecastSchema),
  /** The causes of this plan that start in a stack which is already applied. */
  causes: v.array(v.object({ id: v.string(), upstream: UpstreamValueSchema })),
  outputOrigins: v.array(OutputOriginSchema),
});
export type Joined = v.InferOutput<typeof JoinedSchema>;

export const NOT_JOINED: Joined = { reads: [], mayFollow: [], outputs: [], causes: [], outputOrigins: [] };

interface WithForecast {
  forecast?: Forecast[];
  detail: { joined?: Joined };
}

/** The forecast's instances, those that may follow, and its outputs. */
export function allForecasts({ forecast = [], detail: { joined = NOT_JOINED } }: WithForecast): Forecast[] {
  return [...forecast, ...joined.mayFollow, ...joined.outputs];
}
