import * as v from "valibot";
import { ProtectionSchema } from "./protection.ts";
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

const flag = v.optional(v.literal(true));
const text = v.optional(v.string());
const paths = v.optional(v.array(PathSchema));
const line = v.optional(v.object({ file: v.string(), line: IndexSchema }));

/** What a finding of any rule may say. */
export const CommonSchema = v.object({
  evidence: EvidenceSchema,
  /** Set by `--ignore`, or by the team's settings. */
  accepted: flag,
  /** The entry of the team's settings that accepts it. */
  acceptance: v.optional(v.object({ reason: v.string(), until: text })),
  /** What its severity would be without the team's settings. */
  usualSeverity: v.optional(SeveritySchema),
  /** The `id` of its patch, among the stack's `fixes`. */
  fix: text,
  /** It rests on a provider row whose source does not state the effect, so it is a warning at most. */
  unconfirmed: flag,
  /** Which of the rule's cases this is. */
  variant: text,
  /** The attributes at `address` that it is about. */
  paths,
  /** The other party, such as what is read or the parent: an attribute of it, and its arguments that change. */
  other: v.optional(v.object({ address: v.string(), path: v.optional(PathSchema), changed: paths })),
});

/** What its type stores, from the provider tables: "a queue and its messages". */
const holds = text;
/** The argument that makes the provider generate a unique name, such as `name_prefix`. */
const generator = text;
/** The entry that defers a read, as written, and the module call that it is written in. */
const wait = v.optional(v.object({ entry: v.string(), call: text }));
/** The moves that keep the objects, in a workable order. */
const moves = v.optional(v.array(v.object({ from: v.string(), to: v.string() })));

/** What only the findings of one rule say. */
const OWN_DETAILS = {
  /** Why the team's settings protect the resource. */
  protected: { reason: text },
  "unknown-keys": {
    wait,
    /** For a block without instances: the file and line of the argument, and the names that its value passes through. */
    written: v.optional(v.object({ at: text, installed: flag, through: v.array(v.string()) })),
  },
  "apply-cycle": {
    /** Steps of apply. Each waits for the next, and the last for the first. */
    cycle: v.optional(v.array(v.object({ address: v.string(), step: v.string(), reason: v.string() }))),
  },
  "provider-unknown": {
    /** A provider configuration, the name of one setting, and the first of the `count` resources that it manages. */
    provider: v.optional(
      v.object({ name: v.string(), setting: v.string(), behind: v.array(v.string()), count: IndexSchema }),
    ),
  },
  /** Where the function is called. */
  "unknown-default-tags": { line },
  "replaced-parent": { holds },
  "name-clash": { generator },
  "destroy-undoes-create": { generator },
  "missing-moved": { moves },
  /** `shifted` is how many items shift. With `behind`, it only follows the shift of that block. */
  "index-shift": { moves, shifted: v.optional(IndexSchema), behind: text },
  "deferred-cascade": {
    wait,
    /** The deferred read that this one waits for. The other fields describe that one. */
    behind: text,
    /** whyplan worked out what the read will give, and it is the same as before. */
    sameResult: flag,
  },
  "stateful-destroy": {
    holds,
    protections: v.optional(v.array(ProtectionSchema)),
    /** Its other arguments that change with `paths`, and must agree with them. */
    alsoChanged: paths,
    /** Its child resources, which would still be destroyed if only it were kept. `paths` force the replacement of each. */
    belongings: v.optional(v.array(v.object({ address: v.string(), paths }))),
  },
  /** `hangs`: the provider keeps trying a delete that the cloud refuses. */
  "destroy-in-use": { generator, hangs: flag },
  /** In plain words: "its default route". */
  "left-without": { loses: text },
  "two-owners": { generator },
  /** The ports, actions, role or settings that are opened, and the line that opens them. The only value in a finding. */
  "access-widened": { opened: v.optional(ShownSchema), line },
  /** The stacks to apply first, in order, and the rule that the next plan will raise once they are applied. */
  "upstream-changes": { holds, stacks: v.optional(v.array(v.string())), nextRule: text },
} satisfies Partial<Record<Rule, v.ObjectEntries>>;

type DetailedRule = keyof typeof OWN_DETAILS;
type OwnDetail<Name> = Name extends DetailedRule
  ? { [Key in keyof (typeof OWN_DETAILS)[Name]]?: OutputOf<(typeof OWN_DETAILS)[Name][Key]> }
  : unknown;
type OutputOf<Schema> = Schema extends v.GenericSchema ? v.InferOutput<Schema> : never;

/** A finding uses addresses and not list indexes, so it stays valid when a Review is trimmed. */
export interface FindingOf<Name extends string> {
  rule: Name;
  address: string;
  severity: Severity;
  detail: v.InferOutput<typeof CommonSchema> & OwnDetail<Name>;
}

/** Its rule is one of `RULES`, or one of a newer whyplan. `isOf` opens up the details of a rule. */
export type Finding = { [Name in DetailedRule]: FindingOf<Name> }[DetailedRule] | FindingOf<string>;

export const isOf = <Name extends Rule>(finding: Pick<Finding, "rule">, rule: Name): finding is FindingOf<Name> =>
  finding.rule === rule;

export const findingsOfRule = <Name extends Rule>(
  findings: readonly FindingOf<string>[],
  rule: Name,
): FindingOf<Name>[] => findings.filter((finding): finding is FindingOf<Name> => finding.rule === rule);

const withDetail = <Name extends v.GenericSchema<string>>(rule: Name, own: v.ObjectEntries) =>
  v.object({
    rule,
    address: v.string(),
    severity: SeveritySchema,
    detail: v.object({ ...CommonSchema.entries, ...own }),
  });

export const FindingSchema = v.variant("rule", [
  ...Object.entries(OWN_DETAILS).map(([rule, own]) => withDetail(v.literal(rule), own)),
  withDetail(v.pipe(v.string(), v.notValues(Object.keys(OWN_DETAILS))), {}),
]) as v.GenericSchema<Finding>;
