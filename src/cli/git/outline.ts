import type { Expression, SourceFile } from "../../model/expression.ts";
import { LIMITS } from "../../model/limits.ts";
import { argumentName, type Block, emptyBody } from "../../read/source/body.ts";
import { finishReading, startReading } from "../../read/source/fragment.ts";
import { readHclFile } from "../../read/source/hcl-file.ts";
import { readJsonFile } from "../../read/source/json-file.ts";
import { sourceTextOf } from "../../read/source/module.ts";

/** A block or a `key = value`. */
export interface Entry {
  /** `resource`, `aws_vpc`, `main`, `tags`, `Name`. Positions in lists are left out. */
  path: string[];
  parent?: Entry;
  /** It is, or lies in, one of several with the same path, so that order matters. */
  ordered: boolean;
  line: number;
  endLine: number;
}

/** A word, a sign or a line of literal text. Comments, white space, commas and quotes are not tokens. */
export interface Token {
  text: string;
  file: string;
  line: number;
  entry: Entry;
}

export interface Outline {
  /** Outer ones first. */
  entries: Entry[];
  tokens: Token[];
  /** Those outside any block: the variables of a `.tfvars` file. */
  attributes: Map<string, Expression>;
}

interface Region {
  start: number;
  end: number;
  names: string[];
  isBlock: boolean;
}

const KEY = /"((?:[^"\\\n]|\\.)*)"|[^\s=:]+/y;
const SIGN = /[\p{ID_Continue}.-]+|[^\s,"]/gu;
export const REFACTORINGS: ReadonlySet<string> = new Set(["moved", "import", "removed"]);

/** A block without labels, such as `moved`, is known by the addresses in it. */
function namesOf(block: Block, nested: boolean): string[] {
  if (nested) return block.type === "content" ? [] : [argumentName(block)];
  if (!REFACTORINGS.has(block.type)) return [block.type, ...block.labels];
  const addresses = ["from", "to"].map((name) => block.attributes.get(name)?.place);
  return [block.type, ...addresses.map((at) => at?.file.text.slice(at.start, at.end).replace(/^"|"$/g, "") ?? "")];
}

function blockRegions(blocks: Block[], nested: boolean): Region[] {
  return blocks.flatMap((block) => [
    { start: block.place.start, end: block.place.end, names: namesOf(block, nested), isBlock: true },
    ...blockRegions(block.blocks, true),
  ]);
}

function statementRegions({ text, statements }: SourceFile): Region[] {
  return statements.map(([start, end]) => {
    KEY.lastIndex = start;
    const [key = "", quoted] = KEY.exec(text) ?? [];
    return { start, end, names: [quoted ?? key], isBlock: false };
  });
}

function* wordsOf({ text, literals, comments }: SourceFile): Iterable<{ text: string; at: number }> {
  const spans = [
    ...literals.map((range) => ({ range, kept: true })),
    ...comments.map((range) => ({ range, kept: false })),
  ];
  spans.sort((a, b) => a.range[0] - b.range[0]).push({ range: [text.length, text.length], kept: false });
  let done = 0;
  for (const { range, kept } of spans) {
    const start = Math.max(range[0], done);
    for (const word of text.slice(done, start).matchAll(SIGN)) yield { text: word[0], at: done + word.index };
    const literal = kept ? text.slice(start, range[1]) : "";
    for (const line of literal.matchAll(/[^\n]*\n|[^\n]+/g)) yield { text: line[0], at: start + line.index };
    done = Math.max(done, range[1]);
  }
}

function sweep(file: SourceFile, regions: Region[]): Pick<Outline, "entries" | "tokens"> {
  const waiting = regions.sort((a, b) => b.start - a.start || a.end - b.end);
  const open: { entry: Entry; end: number; lists: number }[] = [];
  const [entries, tokens]: [Entry[], Token[]] = [[], []];
  let [line, lineEnd] = [0, -1];
  const lineAt = (offset: number): number => {
    for (; lineEnd < offset; line++) lineEnd = (file.text.indexOf("\n", lineEnd + 1) + 1 || file.text.length + 1) - 1;
    return line;
  };
  const closeBefore = (offset: number): void => {
    for (let last = open.at(-1); last && last.end <= offset; last = open.at(-1)) {
      last.entry.endLine = lineAt(last.end - 1);
      open.pop();
    }
  };
  for (const { text, at } of wordsOf(file)) {
    for (let next = waiting.at(-1); next && next.start <= at; next = waiting.at(-1)) {
      waiting.pop();
      closeBefore(next.start);
      const { entry: parent, lists = 0 } = open.at(-1) ?? {};
      const repeats = next.isBlock && parent?.path[0] !== "terraform" && next.names[0] !== "lifecycle";
      const ordered = parent !== undefined && (parent.ordered || lists > 0 || repeats);
      const entry = {
        path: [...(parent?.path ?? []), ...next.names],
        parent,
        ordered,
        line: lineAt(next.start),
        endLine: 0,
      };
      entries.push(entry);
      open.push({ entry, end: next.end, lists: 0 });
    }
    closeBefore(at);
    const inner = open.at(-1);
    if (!inner) continue;
    inner.lists += Number(text === "[") - Number(text === "]");
    tokens.push({ text, file: file.path, line: lineAt(at), entry: inner.entry });
  }
  closeBefore(Number.POSITIVE_INFINITY);
  return { entries, tokens };
}

/** Reads configuration, variables or a lock file, in either syntax. The parser must be loaded. */
export function outlineOf(path: string, bytes: Uint8Array | undefined): Outline {
  const readable = bytes !== undefined && bytes.length <= LIMITS.sourceFileBytes;
  const reading = startReading(path, readable ? sourceTextOf(bytes) : "");
  const body = !readable ? emptyBody() : path.endsWith(".json") ? readJsonFile(reading) : readHclFile(reading);
  finishReading(reading);
  const regions = [...blockRegions(body.blocks, false), ...statementRegions(reading.file)];
  return { ...sweep(reading.file, regions), attributes: body.attributes };
}
