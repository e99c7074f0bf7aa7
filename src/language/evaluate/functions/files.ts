import { toBase64 } from "@exodus/bytes/base64.js";
import { toHex } from "@exodus/bytes/hex.js";
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { compareText } from "../../../model/collections.ts";
import { constantExpression } from "../../../model/constants.ts";
import type { Expression } from "../../../model/expression.ts";
import { LIMITS } from "../../../model/limits.ts";
import type { SourceFolder } from "../../../model/sources.ts";
import { fitsPieces } from "../../../model/wildcards.ts";
import { documentExpression, textExpression } from "../../../read/source/documents.ts";
import { sourceTextOf } from "../../../read/source/module.ts";
import { isRelativePath, joinPath, splitPath } from "../../../read/source/paths.ts";
import { parseTemplate } from "../../../read/source/template.ts";
import { decodeText } from "../../../read/text.ts";
import { type FileRead, HASHED_TEXT } from "../../revision/files.ts";
import { fieldsOf, knownText } from "../access.ts";
import type { Context } from "../expressions.ts";
import type { Site } from "../origin.ts";
import { gap, hasFailed, Mark, plain, type Term, typed, via } from "../term.ts";
import { STRING } from "../types/type.ts";
import type { TermFunction } from "./definition.ts";

type Call = Extract<Expression, { kind: "call" }>;
type Evaluate = (expression: Expression, context: Context) => Term;
type Load = (folder: SourceFolder, path: string) => Expression | undefined;

const MAX_TEMPLATE_DEPTH = 200;

function ofBytes(limit: number, read: (bytes: Uint8Array, path: string) => Expression | undefined): Load {
  return (folder, path) => {
    const bytes = folder.read(path);
    return bytes && bytes.length <= limit ? read(bytes, path) : undefined;
  };
}

const digest = (of: (bytes: Uint8Array) => string): Load =>
  ofBytes(LIMITS.hashedFileBytes, (bytes) => constantExpression(of(bytes)));

/** Lines are counted in text with LF endings, so any other text is one value without lines. */
function exactText(bytes: Uint8Array, path: string): Expression | undefined {
  const text = decodeText(bytes);
  if (new TextEncoder().encode(text).length !== bytes.length || text.includes("\uFFFD")) return undefined;
  return text.includes("\r") ? constantExpression(text) : textExpression(path, text);
}

const LOADS = new Map<string, Load>([
  ["file", ofBytes(LIMITS.templateBytes, exactText)],
  ["templatefile", ofBytes(LIMITS.templateBytes, (bytes, path) => parseTemplate(path, sourceTextOf(bytes)))],
  ["filebase64", ofBytes(LIMITS.templateBytes, (bytes) => constantExpression(toBase64(bytes)))],
  ["filemd5", digest((bytes) => toHex(md5(bytes)))],
  ["filesha1", digest((bytes) => toHex(sha1(bytes)))],
  ["filesha256", digest((bytes) => toHex(sha256(bytes)))],
  ["filesha512", digest((bytes) => toHex(sha512(bytes)))],
  ["filebase64sha256", digest((bytes) => toBase64(sha256(bytes)))],
  ["filebase64sha512", digest((bytes) => toBase64(sha512(bytes)))],
  // A file that is not at hand may still have been there when the plan was made.
  ["fileexists", (folder, path) => (folder.read(path) ? constantExpression(true) : undefined)],
]);

/** Only a pattern with `*` in a file's own name is worked out. */
function listing(pattern: string): Load {
  const { folder: inner, name } = splitPath(pattern);
  return (folder, path) => {
    const names = /[?[{\\]|\*\*/.test(pattern) || inner.includes("*") ? [] : folder.list(joinPath(path, inner));
    const matches = names.filter((other) => (name.includes("*") ? fitsPieces(name.split("*"), other) : other === name));
    const paths = constantExpression(matches.map((match) => joinPath(inner, match)).sort(compareText));
    return names.length > 0 ? { kind: "call", name: "toset", arguments: [paths], expandsLast: false } : undefined;
  };
}

function readOf(call: Call, path: string, form: string, load: Load): FileRead {
  const text = LOADS.get("file");
  const asText = /^file(base64|md5|sha)/.test(form) && text ? readOf(call, path, HASHED_TEXT, text) : undefined;
  return { path, form, call: call.place, load: (folder) => load(folder, path), asText };
}

function pathIn(term: Term | undefined): string | undefined {
  const path = knownText(term);
  return path !== undefined && isRelativePath(path) ? joinPath(path) : undefined;
}

/** The content of a file is evaluated as an expression of its own, so that each part of it knows its line. */
function evaluateFile(
  call: Call,
  read: FileRead | undefined,
  [path, ...rest]: Term[],
  context: Context,
  evaluate: Evaluate,
): Term {
  const { around, module } = context;
  const content = read && around.depth < MAX_TEMPLATE_DEPTH ? around.revision.contentOf(read) : undefined;
  const variables = read?.form === "templatefile" ? fieldsOf(rest[0]) : [];
  const site: Site = { role: "file", name: [], file: read?.path, module: module.node, expression: content };
  const result =
    content && variables && evaluate(content, { ...context, site, bindings: new Map(variables), origin: undefined });
  if (result && !hasFailed(result))
    return via(result, { control: path, hop: { name: `${call.name}()`, place: call.place } });
  const unread = gap(rest, Mark.gaveUp, { kind: "file", site: context.site, expression: call, label: read?.path });
  const isText = !/^(fileset|fileexists|\w+decode)/.test(read?.form ?? call.name);
  return via(isText ? typed(unread, STRING) : unread, { control: path });
}

export function readFile(call: Call, terms: Term[], context: Context, evaluate: Evaluate): Term {
  const name = call.name.replace("core::", "");
  const [path, pattern] = [pathIn(terms[0]), name === "fileset" ? knownText(terms[1]) : undefined];
  const load = pattern === undefined ? LOADS.get(name) : listing(pattern);
  const read = path && load ? readOf(call, path, [name, pattern].filter(Boolean).join(" "), load) : undefined;
  return evaluateFile(call, read, terms, context, evaluate);
}

/** `yamldecode(file(…))` and `jsondecode(file(…))`. Undefined for any other call. */
export function decodeFile(
  outer: Call,
  decode: TermFunction | undefined,
  context: Context,
  evaluate: Evaluate,
): Term | undefined {
  const [call] = outer.arguments;
  if (call?.kind !== "call" || call.name !== "file" || !/^(yaml|json)decode$/.test(outer.name)) return undefined;
  const [argument] = call.arguments;
  if (!argument) return undefined;
  const load = ofBytes(LIMITS.templateBytes, (bytes, path) => {
    const text = sourceTextOf(bytes);
    const decoded = decode?.([plain(text)]);
    return decoded?.known ? documentExpression(path, text, decoded.value) : undefined;
  });
  const term = evaluate(argument, context);
  const path = pathIn(term);
  return evaluateFile(call, path ? readOf(call, path, outer.name, load) : undefined, [term], context, evaluate);
}
