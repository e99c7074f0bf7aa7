import * as v from "valibot";
import { type Document, isMap, isNode, isScalar, LineCounter, parseAllDocuments, parseDocument } from "yaml";
import { Refusal } from "../../model/refusal.ts";
import { SETTINGS_FILE, type Settings, SettingsSchema } from "./schema.ts";

const MAX_LENGTH = 1_000_000;
const ADVICE = "docs/settings.md in whyplan's manual describes the file.";

/** Where a key is written, or else the nearest thing around it. */
function offsetOf(document: Document, path: unknown[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const pair = isMap(parent) && parent.items.find(({ key }) => isScalar(key) && `${key.value}` === path.at(-1));
  const node = pair ? pair.key : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

function mistakeIn({ type, expected, received, message }: v.BaseIssue<unknown>, path: unknown[]): string {
  const key = path.findLast((step) => typeof step === "string");
  if (type !== "strict_object") return `${key} ${message}, but is ${received}.`;
  if (expected === "never") return `There is no setting named ${key} here.`;
  if (received === "undefined") return `This entry needs ${key}.`;
  return `${key ? `Each entry of ${key}` : "The file"} must be keys with values.`;
}

/** Throws a `Refusal` that gives the line of the first mistake. */
export function parseSettings(text: string, file: string): Settings {
  if (text.length > MAX_LENGTH) throw new Refusal(`${file} is too large to be a settings file.`, ADVICE);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: "silent" });
  const refusal = (offset: number, mistake: string): Refusal =>
    new Refusal(`${file}:${lineCounter.linePos(offset).line}: ${mistake}`, ADVICE);
  const [error] = document.errors;
  if (error) throw refusal(error.pos[0], `This is not valid YAML. ${error.message}.`);

  const [, second] = parseAllDocuments(text, { logLevel: "silent" });
  if (second) throw refusal(second.range[0], "A second YAML document starts here. Put all settings in one.");

  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch {
    throw refusal(
      Math.max(0, text.search(/[\s[,]\*/) + 1),
      "YAML reads a leading * as an alias. Put the pattern in quotes.",
    );
  }
  if (Array.isArray(data)) throw refusal(0, "The file must be keys with values.");
  const parsed = v.safeParse(SettingsSchema, data);
  if (!parsed.success) {
    // A misspelt key is also a missing one, and the misspelling is what to show.
    const issue = parsed.issues.find(({ expected }) => expected === "never") ?? parsed.issues[0];
    const path = issue.path?.map(({ key }) => key) ?? [];
    throw refusal(offsetOf(document, path), mistakeIn(issue, path));
  }
  const withLines = <Entry>(list: string, entries: Entry[]): (Entry & { line: number })[] =>
    entries.map((entry, at) => ({ ...entry, line: lineCounter.linePos(offsetOf(document, [list, at])).line }));
  const { severity, protect, accept } = parsed.output;
  return {
    ...parsed.output,
    severity: withLines("severity", severity),
    protect: withLines("protect", protect),
    accept: withLines("accept", accept),
  };
}

export const misnamed = (file: string): Refusal =>
  new Refusal(`whyplan does not read its settings from ${file}.`, `Rename it to ${SETTINGS_FILE}.`);
