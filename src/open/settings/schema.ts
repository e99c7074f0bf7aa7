import * as v from "valibot";
import { RULES } from "../../model/finding.ts";

export const SETTINGS_FILE = ".whyplan.yml";
/** Ignoring this would turn the gate off without a word. */
export const MISNAMED_FILE = ".whyplan.yaml";

const oneOf = <const Options extends readonly string[]>(options: Options): v.PicklistSchema<Options, string> =>
  v.picklist(options, `must be one of ${options.join(", ")}`);

const text = v.pipe(v.string("must be text"), v.nonEmpty("must not be empty"));
const pattern = (of: string): v.OptionalSchema<v.GenericSchema<string>, undefined> =>
  v.optional(v.pipe(text, v.description(`${of}. * matches any text.`)));

const scope = {
  stack: pattern("The stack's name, or its root module's folder"),
  address: pattern("The resource's address"),
  type: pattern("The resource's type"),
};

const rule = oneOf(RULES);
const isRealDay = (day: string): boolean =>
  !Number.isNaN(Date.parse(day)) && new Date(day).toISOString().startsWith(day);
const NOT_A_DAY = "must be a date, such as 2027-03-01";

const SeverityEntrySchema = v.strictObject({ rule, ...scope, level: oneOf(["danger", "warning", "note", "off"]) });

const ProtectionSchema = v.strictObject({
  ...scope,
  actions: v.optional(
    v.pipe(
      v.array(oneOf(["create", "update", "replace", "delete", "forget"]), "must be a list"),
      v.minLength(1, "must not be empty"),
    ),
    ["delete", "replace"],
  ),
  reason: v.optional(text),
});

const AcceptanceSchema = v.strictObject({
  rule,
  ...scope,
  reason: text,
  until: v.optional(
    v.pipe(
      v.string(NOT_A_DAY),
      v.isoDate(NOT_A_DAY),
      v.check(isRealDay, NOT_A_DAY),
      v.description("Its last day, in UTC."),
    ),
  ),
});

/** The one definition of `.whyplan.yml`. A key with nothing after it is an empty list. */
export const SettingsSchema = v.strictObject({
  "fail-on": v.optional(
    v.pipe(oneOf(["danger", "warning"]), v.description("Exit 2 on a finding this severe or worse.")),
  ),
  severity: v.nullish(
    v.pipe(
      v.array(SeverityEntrySchema, "must be a list"),
      v.description("The last entry that matches a finding sets its level."),
    ),
    [],
  ),
  protect: v.nullish(
    v.pipe(
      v.array(ProtectionSchema, "must be a list"),
      v.description("Changes that raise the finding protected, a danger."),
    ),
    [],
  ),
  accept: v.nullish(
    v.pipe(v.array(AcceptanceSchema, "must be a list"), v.description("Findings that are shown, but fail nothing.")),
    [],
  ),
});

export type Scope = { stack?: string; address?: string; type?: string };
type Written = v.InferOutput<typeof SettingsSchema>;
type Entries = { [List in "severity" | "protect" | "accept"]: (Written[List][number] & { line: number })[] };
export type Settings = Pick<Written, "fail-on"> & Entries;
export type Acceptance = Settings["accept"][number];

export const NO_SETTINGS: Settings = { severity: [], protect: [], accept: [] };
