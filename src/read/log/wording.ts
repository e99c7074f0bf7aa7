// Lines that the CLIs print, by which a plan or an apply is found in a log. None of these is tied to a line's start.

const NAME = String.raw`[\p{L}\p{N}_-]{1,300}`;
const KEY = String.raw`(?:\[(?:\d{1,15}|"(?:[^"\\\n]|\\.){0,5000}")\])?`;
/** An instance's address, and the key of a deposed object, as two groups. */
export const OBJECT = String.raw`(${NAME}${KEY}(?:\.${NAME}${KEY}){1,600})(?: \((?:deposed object |deposed |destroy deposed )?(\w{1,40})\))?`;

export const TOTALS = /Plan: (?:\d+ to import, )?(\d+) to add, (\d+) to change, (\d+) to destroy/;
export const NO_CHANGES = /No changes\. (?:Your infrastructure|Infrastructure is up-to-date|No objects need)/;
export const ACTIONS_FOLLOW =
  /(?:Terraform|OpenTofu) (?:used the selected providers|will perform the following actions|planned the following actions)|An execution plan has been generated/;
export const DRIFT_FOLLOWS = /Note: Objects have changed outside of/;
export const OUTPUTS_FOLLOW = /Changes to Outputs:/;
export const PLANNING_FAILED = /Planning failed\./;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

/** The lines of a plan that start in the first column. */
export const PLAN_LANDMARK = anyOf(TOTALS, NO_CHANGES, ACTIONS_FOLLOW, DRIFT_FOLLOWS, OUTPUTS_FOLLOW, PLANNING_FAILED);
export const CHANGE_HEADING =
  / {2}# [\w-]{1,300}\.\S.{0,1000}? (?:will|must) be (?:created|updated|destroyed|replaced|read)/;
export const PLAN_HEADING = anyOf(PLAN_LANDMARK, CHANGE_HEADING);
export const PLAN_PREAMBLE = /: Refreshing state\.\.\./;
export const APPLY_STEP = /: (?:Creating|Modifying|Destroying)\.\.\./;
export const APPLY_END = /(?:Apply|Destroy) complete! Resources:/;
/** The first line of a diagnostic. A runner's word on an exit code, and the refusal to start an apply, are no failed plan. */
export const ERROR_HEADING =
  /(?:│ )?Error: (?!Process completed|(?:Terraform|OpenTofu) exited with|Saved plan is stale|error asking for approval)/;
