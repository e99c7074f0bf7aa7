// What each file in a folder is. Content decides. A name can only add suspicion, or mark a manual or a program.

import type { InputFile } from "../model/plan.ts";
import { ungzip } from "../read/gzip.ts";
import { headOf, isGzip, kindOf } from "../read/kinds.ts";
import { PROGRESS_LINE, progressRuns } from "../read/log/progress.ts";
import { withoutColours } from "../read/log/streams.ts";
import { APPLY_END, APPLY_STEP, ERROR_HEADING, PLAN_HEADING, PLAN_PREAMBLE } from "../read/log/wording.ts";
import { splitPath } from "../read/source/paths.ts";
import { decodeText } from "../read/text.ts";

/**
 * - `plan` must be read, and `suspect` may be a plan or what a failed one left. Either is reported if it cannot be read.
 * - `blank` is empty or shows some error. It is a suspect if it lies where a plan would.
 * - `quote` is a manual that shows a plan.
 */
export type Verdict = "plan" | "suspect" | "blank" | "archive" | "state" | "apply-log" | "quote" | "other";

const NAMED_AS_PLAN = /^(tfplan|plan\.json|tfplan\.json|.*\.tfplan(\.json)?)$/;
const LIKE_A_PLAN =
  /^((.*[-_.])?tf-?plan([-_.].*)?|(.*[-_.])?plan\.(out|bin|binary|cache|log|zip)|plan(\.txt)?|.*\.plan)$/i;
const OUTPUT = /^[^.]+$|\.(txt|log|out|ansi|stdout|stderr|err|jsonl?|ndjson|bin|binary)$/i;
const PROGRAM =
  /\.(tf|tofu|tfvars|tftest)(\.json)?$|\.(hcl|tftpl|tpl|tmpl|j2|rego|sentinel|go|py|rb|rs|java|kt|cs|php|groovy|[cm]?[jt]sx?|map|css|sh|bash|ps1|ya?ml|toml|snap|golden|diff|patch|svg)$|^(Makefile|Jenkinsfile|Dockerfile|justfile)$/i;
const MANUAL =
  /(^|\/)(readme|changelog|contributing|upgrad\w*|migrat\w*)[^/]*$|(^|\/)(docs?|adrs?|runbooks?)\/.*\.(mdx?|rst|adoc)$/i;

/** Plan JSON, also inside a string, and what stands in for a plan that is encrypted, remote, old or base64. */
const PLAN_DATA =
  /"(?:resource_changes|planned_values)\\*"\s*:|"remote_plan_format"|^tfplan|^PK..[\s\S]{20,40}tfplan|^"?(?:UEsDB[\w+/]{35}dGZwbGFu|eyJmb3JtYXRfdmVyc2lvbiI6)|^\s*\{\s*"format_version"\s*:\s*"[\d.]+"\s*(?:\}\s*$|,\s*"terraform_version)/;
const ERROR = new RegExp(String.raw`(?:^|\s)${ERROR_HEADING.source}`);
const OF_THE_CLI =
  /│ Error: |\.(?:tf|tofu|tfvars|hcl) line \d|\b(?:terraform|tofu|opentofu|terragrunt|state lock|backend|provider)\b/i;

export const plainName = (path: string): string => splitPath(path).name.replace(/\.gz$/, "");

function verdictOnText(text: string, name: string): Verdict {
  if (text.startsWith("#!")) return "other";
  if (PLAN_HEADING.test(text) || PLAN_DATA.test(text)) return "suspect";
  if (/^\s*\{/.test(text) && text.includes('"encrypted_data"')) return text.includes('"lineage"') ? "other" : "suspect";
  if (APPLY_STEP.test(text) || APPLY_END.test(text)) return "apply-log";
  if (PROGRESS_LINE.test(text) && progressRuns(text).length > 0) return "suspect";
  if (LIKE_A_PLAN.test(name) || PLAN_PREAMBLE.test(text)) return "suspect";
  if (text.trim() === "")
    return /\.(json|out|bin|binary)$|plan/i.test(name) ? "suspect" : OUTPUT.test(name) ? "blank" : "other";
  if (!ERROR.test(text) || /^\s*[[{]\s*["{]/.test(text) || !(OUTPUT.test(name) || /plan/i.test(name))) return "other";
  return OF_THE_CLI.test(text) || /plan/i.test(name) ? "suspect" : "blank";
}

function verdictOnContent(file: InputFile, name: string): Verdict {
  const head = headOf(file);
  const kind = kindOf(head);
  if (kind === "saved-plan" || NAMED_AS_PLAN.test(name)) return "plan";
  if (kind === "zip" || kind === "tar") return "archive";
  if (PROGRAM.test(name) || kind === "review") return "other";
  if (MANUAL.test(file.name)) return PLAN_HEADING.test(decodeText(file.bytes)) ? "quote" : "other";
  if (kind === "plan-json") return "plan";
  const start = isGzip(head) ? "" : decodeText(head);
  if (kind === "state" && /^\s*\{|^$/.test(start)) return /plan/i.test(name) ? "suspect" : "state";
  if (kind === "page" && start.includes("whyplan")) return "other";
  if (!kind && start.includes("\0") && !OUTPUT.test(name))
    return LIKE_A_PLAN.test(name) || PLAN_DATA.test(start) ? "suspect" : "other";
  if (!kind && start.slice(0, 100).includes("\0") && !LIKE_A_PLAN.test(name) && !PLAN_DATA.test(start)) return "other";
  // A log may print its plan after any amount of set-up, so all of it is searched.
  const text = withoutColours(decodeText(ungzip(file.bytes)));
  const verdict = verdictOnText(text, name);
  return kind === "apply-log" && !PLAN_HEADING.test(text) && !PLAN_DATA.test(text) ? kind : verdict;
}

export function verdictOn(file: InputFile): Verdict {
  const name = plainName(file.name);
  try {
    return verdictOnContent(file, name);
  } catch {
    // What cannot be looked into cannot be ruled out. Opening it will say what is wrong.
    return NAMED_AS_PLAN.test(name) ? "plan" : OUTPUT.test(name) || /plan/i.test(name) ? "suspect" : "other";
  }
}
