import { LIMITS } from "../../model/limits.ts";
import { lineEnd } from "../../model/lines.ts";
import { Refusal } from "../../model/refusal.ts";
import { checkInstanceCount } from "../instances.ts";
import { streamsOf } from "../log/streams.ts";
import { cutByPowerShell, cutOff, tooMany } from "../refusals.ts";
import { type DocumentKind, documentKind, VALUE_START_LENGTH } from "./kinds.ts";
import { type PutOff, parseMembers } from "./parse.ts";
import { type ScannedObject, type Span, scanObject } from "./scan.ts";
import type { JsonObject } from "./shape.ts";

export interface JsonDocument {
  kind: DocumentKind;
  json: JsonObject;
  putOff: PutOff;
}

export interface Search {
  documents: JsonDocument[];
  /** Those of the first object that is neither plan nor state. */
  otherKeys: Set<string>;
  /** The text outside the documents. */
  rest: string;
  /** Of JSON that could not be read, where the text may still hold a printed plan. */
  refusal?: Refusal;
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
/** The setup-terraform wrapper prints its output again in these lines, escaped and at times shortened. */
const WRAPPER_ECHO = /(?:::(?:debug|set-output name=\w+)::|##\[debug\])(?:stdout: )?$/;
/** Below its `-Depth`, `ConvertTo-Json` writes each object as one string, which a member of the format itself never is. */
const CUT_BY_POWERSHELL =
  /"(?:change|actions|root_module|resources|instances|expressions|before|after|after_unknown|values|attributes)": +(?:\[\s*)?"(?:@\{|System\.(?:Object\[\]|Collections|Management))/;
const POWERSHELL_SAMPLE = 5_000_000;
const PREFIX_LENGTH = 60;
/** Counted before parsing, so that too many are refused at once. */
const INSTANCE_LISTS = ["resource_changes", "resource_drift", "resources"];

function kindOf(text: string, { members }: ScannedObject): DocumentKind | undefined {
  const startOf = ({ start }: Span): string => text.slice(start, start + VALUE_START_LENGTH);
  return documentKind(new Map(Array.from(members, ([name, span]) => [name, startOf(span)])));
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

/** The plans and states in a JSON file or a log. */
export function findDocuments(whole: string): Search {
  const trimmed = whole.trimStart();
  const isLog = !trimmed.startsWith("{") && trimmed.includes("{");
  const text = isLog
    ? streamsOf(trimmed)
        .flatMap(({ lines }) => lines)
        .join("\n")
    : trimmed;
  try {
    return search(text);
  } catch (error) {
    // A log may hold JSON of any kind. A plan that is cut off must not be passed over, though.
    if (!(error instanceof Refusal) || !isLog || /^\{\s*"format_version"/m.test(text)) throw error;
    return { documents: [], otherKeys: new Set(), rest: text, refusal: error };
  }
}

function search(text: string): Search {
  const found: (JsonDocument & { text: string; bare: boolean })[] = [];
  let otherKeys: Set<string> | undefined;
  let [rest, restFrom] = ["", 0];
  for (let at = nextOpening(text, 0), end = 0; at >= 0; at = nextOpening(text, end)) {
    const prefix = prefixAt(text, at);
    if (found.length > 0 && WRAPPER_ECHO.test(prefix)) {
      end = lineEnd(text, at);
      continue;
    }
    // If the start of a plan is cut off, do not mistake the state inside it for a state file.
    if (/"prior_state"\s*:\s*$/.test(prefix)) throw cutOff();
    const scanned = scanObject(text, at);
    end = scanned.end;
    const kind = kindOf(text, scanned);
    if (!kind) {
      otherKeys ??= new Set(scanned.members.keys());
      continue;
    }
    const isIndented = text[at + 1] !== '"';
    if (isIndented && CUT_BY_POWERSHELL.test(text.slice(at, Math.min(end, at + POWERSHELL_SAMPLE))))
      throw cutByPowerShell();
    [rest, restFrom] = [rest + text.slice(restFrom, at), end];
    const own = { text: text.slice(at, end), bare: prefix === "" };
    // Two stacks can have the same plan, each on a line of its own. A wrapper labels its repeat.
    if (found.some((other) => !(other.bare && own.bare) && other.text === own.text)) continue;
    if (found.length === LIMITS.plansPerFile) throw tooMany("plans", LIMITS.plansPerFile);
    for (const list of INSTANCE_LISTS) checkInstanceCount(scanned.members.get(list)?.items ?? 0);
    found.push({ ...own, kind, ...parseMembers(text, scanned, "planned_values") });
  }
  return {
    documents: found.map(({ kind, json, putOff }) => ({ kind, json, putOff })),
    otherKeys: otherKeys ?? new Set(),
    rest: rest + text.slice(restFrom),
  };
}
