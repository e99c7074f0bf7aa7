import * as v from "valibot";
import { AccessSchema } from "./access.ts";
import { AppliedSchema, ApplySchema, OutcomeSchema } from "./applied.ts";
import { CauseSchema } from "./cause.ts";
import { ComparisonSchema, GoneStackSchema, NoveltySchema } from "./comparison.ts";
import { IdleEditSchema } from "./edit.ts";
import { CommonSchema, FindingSchema, SeveritySchema } from "./finding.ts";
import { FixSchema } from "./fix.ts";
import { ForecastSchema, JoinedSchema } from "./forecast.ts";
import { GateSchema } from "./gate.ts";
import { HopSchema, LinkSchema, SourceSchema } from "./link.ts";
import { MarksSchema } from "./marks.ts";
import { DoubtSchema, PredictionSchema } from "./prediction.ts";
import { EvidenceSchema, ExcerptSchema, IndexSchema, PathSchema, ShownSchema } from "./review-parts.ts";

export const FORMAT_VERSION = 3;

const flag = v.optional(v.literal(true));
const addresses = v.array(v.string());

const InstanceSchema = v.object({
  address: v.string(),
  action: v.string(),
  causes: v.array(v.string()),
  /** The weakest link between a changed instance and its causes. */
  evidence: v.optional(EvidenceSchema),
  /** With an apply log, on each change of which the log tells. */
  outcome: v.optional(OutcomeSchema),
  movedFrom: v.optional(v.string()),
  imported: flag,
  deposed: v.optional(v.string()),
  /** In a prediction: false if its action is only a guess. */
  sure: v.optional(v.boolean()),
  detail: v.object({
    provider: v.string(),
    doubt: v.optional(DoubtSchema),
    /** Only the state holds it: a read done while planning, an instance left out, or any instance of a state file. */
    unplanned: flag,
    /** Neither the file nor whyplan knows which of its attributes are sensitive, so its values are not shared by default. */
    unmarked: flag,
    /** An unchanged instance has `before` alone. For a deferred read, `before` is what it returned last time. */
    before: v.optional(ShownSchema),
    after: v.optional(ShownSchema),
    /** `action_reason`. */
    reason: v.optional(v.string()),
    createsFirst: flag,
    /** The state's flag, on a delete: it then runs after the updates of what used it. */
    deletesLast: flag,
    tainted: flag,
    applied: v.optional(AppliedSchema),
    /** The apply of the earlier plan left this change undone. */
    finishesApply: flag,
    replacePaths: v.optional(v.array(PathSchema)),
    /** Where a secret differs or is new, although both sides may read the same here. */
    secretChanges: v.optional(v.array(PathSchema)),
    /** Where the value stays and only its sensitivity changes. */
    sensitivityChanges: v.optional(v.array(PathSchema)),
    /** What the refresh found. `before` is the last saved value; the instance's own `before` is the refreshed one. */
    drift: v.optional(v.object({ action: v.string(), before: v.optional(ShownSchema) })),
    /**
     * Of the masked change alone. Missing on unchanged instances. With `secretChanges`, two different changes can have
     * the same one.
     */
    fingerprint: v.optional(v.string()),
    /** Where the stack has a `comparison`: missing if the earlier review had the same change. */
    novelty: v.optional(NoveltySchema),
    unknownFields: v.optional(v.array(v.string())),
  }),
});
export type Instance = v.InferOutput<typeof InstanceSchema>;

const BlockSchema = v.object({
  /** Into `excerpts`: the block's first line. */
  excerpt: v.optional(IndexSchema),
  /** The block itself asks for it. Known only from source. */
  createBeforeDestroy: flag,
  preventDestroy: flag,
  /** What its type stores, from the provider tables. `minor`: the loss is often intended or cheap. */
  stores: v.optional(v.object({ holds: v.string(), minor: flag })),
  /** The names of the arguments in its `lifecycle` block, if it has one. Known only from source. */
  lifecycle: v.optional(v.array(v.string())),
  /** The call in the user's own code that installs the module which holds it, such as `module.vpc`. */
  installedBy: v.optional(v.string()),
  /** Those of its `dependencies` that were recovered from the state, not from an expression. */
  inferredDependencies: v.optional(addresses),
  /** Those of its `dependencies` that its provider is configured from. */
  providerDependencies: v.optional(addresses),
  /** What `-target` pulls in for it beside its `dependencies`. Only a removed block has such edges, at either end. */
  planningDependencies: v.optional(addresses),
  /** The upstream blocks, direct or not, that the state records for the instances that are deleted. */
  storedDependencies: v.optional(addresses),
  /** The same for those that are updated or replaced. Missing where the configuration gives just these. */
  priorDependencies: v.optional(addresses),
  /** The same for all instances before the refresh, as last applied. Missing where the configuration gives just these. */
  appliedDependencies: v.optional(addresses),
});
export type Block = v.InferOutput<typeof BlockSchema>;

const OutputSchema = v.object({
  name: v.string(),
  action: v.string(),
  before: v.optional(ShownSchema),
  after: v.optional(ShownSchema),
  /** Into `sources`: what it reads that changes. */
  sources: v.optional(v.array(IndexSchema)),
});
export type Output = v.InferOutput<typeof OutputSchema>;

const TargetingSchema = v.object({
  targets: addresses,
  excludes: addresses,
  leftOut: addresses,
  /** `inferred`: plan JSON records no targets, so these are a guess. */
  detail: v.object({ inferred: flag }),
});
export type Targeting = v.InferOutput<typeof TargetingSchema>;

const StackDetailSchema = v.object({
  name: v.string(),
  /** With `--base`: the root module's folder, from the top of the repository. */
  root: v.optional(v.string()),
  /** The files that Terragrunt puts into the root module's folder: the `path` of one that it copies, or what another comes `from`. */
  unitFiles: v.optional(
    v.record(
      v.string(),
      v.object({ path: v.optional(v.string()), from: v.optional(v.picklist(["generate", "terraform.source"])) }),
    ),
  ),
  /** Recorded before trimming, after which it could no longer be worked out. Read it with `planIdOf`. */
  planId: v.optional(v.string()),
  input: v.picklist(["saved-plan", "plan-json", "printed-plan", "state"]),
  tool: v.picklist(["terraform", "opentofu"]),
  version: v.string(),
  mode: v.picklist(["normal", "destroy", "refresh-only"]),
  /** When the plan was made, in milliseconds since 1970. */
  plannedAt: v.optional(v.number()),
  /** Short digests of a few existing objects, which tell one state from another. Hiding values removes them. */
  objectPrints: v.optional(v.array(v.string())),
  /** How much of the configuration was available. `references` is what plan JSON keeps. */
  configuration: v.picklist(["source", "partial-source", "references", "none"]),
  errored: flag,
  /** The CLI says that the plan does not cover everything. */
  incomplete: flag,
  /** A sentence on how a printed plan falls short of the whole plan. Such a stack cannot pass `--fail-on`. */
  gap: v.optional(v.string()),
  /** Its sender left out some of its changes. */
  trimmed: flag,
  /** The source that came with the plan is not the source that it was made from. */
  stale: flag,
  apply: v.optional(ApplySchema),
  /** The apply of the earlier plan failed. `dropped` lists what it left undone that this plan does not change. */
  earlierApply: v.optional(v.object({ dropped: addresses })),
  /** The state before the refresh was read, so `appliedDependencies` is set wherever it applies. */
  hasAppliedDependencies: flag,
  /** Whole sentences on what lowered the precision. */
  problems: v.array(v.string()),
  /** How many values were masked as secrets. */
  masked: IndexSchema,
  links: v.array(LinkSchema),
  sources: v.array(SourceSchema),
  routes: v.array(v.array(HopSchema)),
  excerpts: v.array(ExcerptSchema),
  /** By block address; blocks with nothing to record are left out. */
  blocks: v.record(v.string(), BlockSchema),
  /** By the call's address without keys, and "" for the root: its folder, and the lines of the call. */
  modules: v.record(
    v.string(),
    v.object({ folder: v.string(), excerpt: v.optional(IndexSchema), endLine: v.optional(IndexSchema) }),
  ),
  outputs: v.array(OutputSchema),
  /** The changed lines that no cause comes from, and that are not known to be idle either. */
  otherEdits: v.optional(v.array(IdleEditSchema)),
  checks: v.array(v.object({ address: v.string(), status: v.string(), messages: v.array(v.string()) })),
  postponed: v.array(v.object({ address: v.string(), reason: v.string() })),
  invocations: v.array(
    v.object({ address: v.string(), trigger: v.optional(v.string()), event: v.optional(v.string()) }),
  ),
  /** Rules of findings that this input does not allow to check in full. */
  uncheckedRules: v.array(v.string()),
  /** Who gains or loses what. Missing if nothing of the kind was found, or if values are left out. */
  access: v.optional(AccessSchema),
  fixes: v.optional(v.array(FixSchema)),
  prediction: v.optional(PredictionSchema),
  comparison: v.optional(ComparisonSchema),
  joined: v.optional(JoinedSchema),
});

const StackSchema = v.object({
  summary: v.object({ add: IndexSchema, change: IndexSchema, destroy: IndexSchema }),
  instances: v.array(InstanceSchema),
  /** The most destructive first. */
  causes: v.array(CauseSchema),
  /** Block → the blocks that Terraform orders directly before it. */
  dependencies: v.record(v.string(), addresses),
  targeting: v.nullable(TargetingSchema),
  findings: v.array(FindingSchema),
  /** With an earlier configuration: the changed lines that change no resource. */
  idleEdits: v.optional(v.array(IdleEditSchema)),
  /** In a stack that reads another of the review: the instances that will differ once that one is applied. */
  forecast: v.optional(v.array(ForecastSchema)),
  /** whyplan made this plan, and Terraform has not seen it. */
  predicted: flag,
  /** In a prediction: the blocks and module calls whose instances cannot be listed. */
  undecided: v.optional(addresses),
  detail: StackDetailSchema,
});
export type Stack = v.InferOutput<typeof StackSchema>;

/** What a partial Review lacks. */
const OmissionSchema = v.picklist(["unchanged-values", "values", "some-values", "source", "other-changes"]);
export type Omission = v.InferOutput<typeof OmissionSchema>;

/** The one definition of the format: types, validation and the published JSON Schema all come from it. */
export const ReviewSchema = v.object({
  formatVersion: v.literal(FORMAT_VERSION),
  stacks: v.array(StackSchema),
  detail: v.object({
    omitted: v.array(OmissionSchema),
    /** Inputs that could not be read, beside others that could. `suspected`: it only may be a plan. */
    unreadable: v.array(v.object({ name: v.string(), message: v.string(), suspected: flag })),
    /** Files that show a plan and are not reviewed: another form of the plan in `sameAs`, or else a manual that quotes one. */
    passedOver: v.optional(v.array(v.object({ name: v.string(), sameAs: v.optional(v.string()) }))),
    goneStacks: v.optional(v.array(GoneStackSchema)),
    marks: v.optional(MarksSchema),
    gate: v.optional(GateSchema),
    /** The values that its sender chose to hide. The app goes on hiding them for whoever shares the plan next. */
    hidden: v.optional(v.array(v.object({ address: v.string(), path: PathSchema }))),
    /** In a page: the view to open on, as URL parameters. */
    view: v.optional(v.string()),
  }),
});
export type Review = v.InferOutput<typeof ReviewSchema>;

/** What the JSON Schema writes once and refers to. */
export const SHARED_PARTS = {
  path: PathSchema,
  evidence: EvidenceSchema,
  severity: SeveritySchema,
  acceptance: CommonSchema.entries.acceptance.wrapped,
  otherParty: CommonSchema.entries.other.wrapped,
};
