import { LIMITS } from "../../model/limits.ts";
import { checkInstanceCount } from "../instances.ts";
import { describeOtherInput } from "../other-inputs.ts";
import { cutOff, tooMany } from "../refusals.ts";
import { type Expand, parseMembers } from "./parse.ts";
import { type ScannedObject, scanObject } from "./scan.ts";
import type { JsonObject } from "./shape.ts";

export interface JsonDocument {
  kind: "plan" | "shown-state" | "state-v4" | "state-v3";
  json: JsonObject;
  expand: Expand;
}

/** How a document starts: as the CLIs write it, cut down to its changes, or with its keys sorted. */
const FIRST_MEMBERS = [
  /(?:format_version|terraform_version|resource_changes|planned_values|applyable|check_results|lineage)"\s*:/,
  /version"\s*:\s*[34]\s*,/,
  /(?:checks|action_invocations)"\s*:\s*\[\s*\{\s*"address"/,
  /configuration"\s*:\s*\{\s*"(?:provider_config|root_module)"/,
];
/** One of those anywhere, or any object at the start of a line, apart from the lines of a progress log. */
const OPENING = new RegExp(
  String.raw`\{\s*"(?:${FIRST_MEMBERS.map(({ source }) => source).join("|")})|^\{\s*(?:"(?!@)|\})`,
  "gm",
);
const LINE_TIMESTAMP = /^\uFEFF?\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]? /gm;
/** The setup-terraform wrapper prints its output again in these lines, escaped and at times shortened. */
const WRAPPER_ECHO = /(?:::(?:debug|set-output name=\w+)::|##\[debug\])(?:stdout: )?$/;
const PREFIX_LENGTH = 60;
/** Counted before parsing, so that too many are refused at once. */
const INSTANCE_LISTS = ["resource_changes", "resource_drift", "resources"];

function kindOf(text: string, { members }: ScannedObject): JsonDocument["kind"] | undefined {
  const has = (name: string): boolean => members.has(name);
  if (has("resource_changes") || has("planned_values")) return "plan";
  if (has("format_version") && ["configuration", "prior_state", "output_changes"].some(has)) return "plan";
  if (has("format_version") && has("values")) return "shown-state";
  const span = members.get("version");
  const version = span && Number(text.slice(span.start, span.end));
  if (version === 4 && (has("resources") || has("lineage")) && !has("encrypted_data")) return "state-v4";
  if (version === 3 && has("modules") && !has("backend")) return "state-v3";
  return undefined;
}

function nextOpening(text: string, from: number): number {
  OPENING.lastIndex = from;
  return OPENING.exec(text)?.index ?? -1;
}

/** What stands just before a position, on its line. */
function prefixAt(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - PREFIX_LENGTH), at);
  return before.slice(before.lastIndexOf("\n") + 1).trimStart();
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** The plans and states in a JSON file or a log. Throws a refusal that says what the text is if it has none. */
export function findDocuments(name: string, whole: string): JsonDocument[] {
  const trimmed = whole.trimStart();
  const text = trimmed.startsWith("{") ? trimmed : trimmed.replace(LINE_TIMESTAMP, "");
  const found: (JsonDocument & { text: string; bare: boolean })[] = [];
  let otherKeys: Set<string> | undefined;
  for (let at = nextOpening(text, 0), end = 0; at >= 0; at = nextOpening(text, end)) {
    const prefix = prefixAt(text, at);
    if (found.length > 0 && WRAPPER_ECHO.test(prefix)) {
      end = lineEnd(text, at);
      continue;
    }
    // A plan that has lost its start must not pass for the state inside it.
    if (/"prior_state"\s*:\s*$/.test(prefix)) throw cutOff();
    const scanned = scanObject(text, at);
    end = scanned.end;
    const kind = kindOf(text, scanned);
    if (!kind) {
      otherKeys ??= new Set(scanned.members.keys());
      continue;
    }
    const own = { text: text.slice(at, end), bare: prefix === "" };
    // Two stacks can have the same plan, each on a line of its own. A wrapper labels its repeat.
    if (found.some((other) => !(other.bare && own.bare) && other.text === own.text)) continue;
    if (found.length === LIMITS.plansPerFile) throw tooMany("plans", LIMITS.plansPerFile);
    for (const list of INSTANCE_LISTS) checkInstanceCount(scanned.members.get(list)?.items ?? 0);
    found.push({ ...own, kind, ...parseMembers(text, scanned, "planned_values") });
  }
  if (found.length === 0) throw describeOtherInput(name, text, otherKeys ?? new Set());
  return found.map(({ kind, json, expand }) => ({ kind, json, expand }));
}
