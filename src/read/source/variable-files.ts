import { type ParseError, parse as parseJson } from "jsonc-parser";
import { compareText, type MadeFrom, remember, rememberWhile, unique } from "../../model/collections.ts";
import { constantKey } from "../../model/constants.ts";
import type { Arguments, Expression } from "../../model/expression.ts";
import { LIMITS } from "../../model/limits.ts";
import { lineAt } from "../../model/lines.ts";
import type { SourceFolder, VariableFile } from "../../model/sources.ts";
import { documentExpression } from "./documents.ts";
import { startReading } from "./fragment.ts";
import { parseHcl, readHclFile } from "./hcl-file.ts";
import { sourceTextOf } from "./module.ts";
import { isSourceFile, splitPath } from "./paths.ts";

export type { VariableFile };

const VARIABLE_FILE = /\.tfvars(\.json)?$/;
const DEFAULT_FILE = /^terraform\.tfvars(\.json)?$/;
const AUTO_FILE = /^[^/]*\.auto\.tfvars(\.json)?$/;
const MAX_NAMED_FILES = 200;

function entriesOf(object: Expression | undefined): Arguments {
  const entries = object?.kind === "object" ? object.entries : [];
  return new Map(entries.flatMap((entry) => (constantKey(entry) ? [[constantKey(entry) ?? "", entry.value]] : [])));
}

/** The line of the first one. */
export function syntaxErrorIn(path: string, text: string): number | undefined {
  const reading = startReading(path, text);
  const errors: ParseError[] = [];
  if (path.endsWith(".json")) parseJson(text, errors);
  else readHclFile(reading);
  const offset = errors[0]?.offset ?? reading.unparsed.toSorted((a, b) => a - b)[0];
  return offset === undefined ? undefined : lineAt(reading.file, offset);
}

export function assignmentsIn(path: string, text: string): Arguments {
  if (path.endsWith(".json")) return entriesOf(documentExpression(path, text, parseJson(text) ?? {}));
  return parseHcl(path, text).attributes;
}

/** The analysis and each prediction that it asks for read the same files. */
const parsed = new WeakMap<SourceFolder, Map<string, MadeFrom<Arguments>>>();

export function readVariableFile(folder: SourceFolder, path: string, isAutomatic: boolean): VariableFile | undefined {
  const bytes = folder.read(path);
  if (!bytes || bytes.length > LIMITS.sourceFileBytes) return undefined;
  const text = sourceTextOf(bytes);
  const ofFolder = remember(parsed, folder, () => new Map());
  return { path, isAutomatic, assignments: rememberWhile(ofFolder, path, [text], () => assignmentsIn(path, text)) };
}

/** In the order in which they are loaded, so that a later one wins. */
export function automaticVariableFiles(folder: SourceFolder): VariableFile[] {
  const names = folder.list(".").sort(compareText);
  const paths = [DEFAULT_FILE, AUTO_FILE].flatMap((pattern) => names.filter((name) => pattern.test(name)));
  const files = paths.flatMap((path) => readVariableFile(folder, path, true) ?? []);
  return folder.unit ? [folder.unit.inputs, ...files, folder.unit.options] : files;
}

/** The files that `-var-file` could name, the nearest first. One that lies beside another module's source is that module's. */
export function namedVariableFiles(folder: SourceFolder): string[] {
  const isOwn = (path: string): boolean => {
    const home = splitPath(path).folder;
    return home === "." ? !DEFAULT_FILE.test(path) && !AUTO_FILE.test(path) : !folder.list(home).some(isSourceFile);
  };
  const distance = (path: string): number => path.split("../").length;
  return unique([...folder.list("."), ...(folder.paths?.() ?? [])])
    .filter(
      (path) => VARIABLE_FILE.test(path) && isOwn(path) && !folder.unit?.optionFiles.includes(folder.unit.homeOf(path)),
    )
    .sort((a, b) => distance(a) - distance(b) || compareText(a, b))
    .slice(0, MAX_NAMED_FILES);
}
