import { append } from "../../model/collections.ts";
import { LIMITS } from "../../model/limits.ts";
import { NOT_SHOWN, UNPRINTED_SECRET } from "../../model/not-shown.ts";
import { quoteJson } from "../../model/spellings.ts";
import { ExactNumber, isFields, UNKNOWN, type Value } from "../../model/value.ts";
import { DECIMAL, numberFromDecimal } from "../numbers.ts";
import { tooDeep, tooMany } from "../refusals.ts";
import { readHeredoc } from "./heredoc.ts";
import { type DiffLine, diffLine, type Lines } from "./lines.ts";
import { listOf, objectOf, type Sides, sidesOf, signed } from "./sides.ts";

/** The text does not go on as a diff would. `Lines` is left at the line that does not fit. */
export class BrokenOff extends Error {}

/** A value, and what follows it on its last line. */
interface Read {
  sides: Sides;
  rest: string;
}

const QUOTED = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const ATTRIBUTE = new RegExp(String.raw`^(${QUOTED}|[^\s"=]+)\s+= ?(.*)$`, "s");
const BLOCK = new RegExp(String.raw`^([\w-]+)(?: (${QUOTED}))? +(\{.*|\(known after apply\).*)$`, "s");
const SCALAR = new RegExp(String.raw`^(?:${QUOTED}|\([a-z ,-]+\)|[\w.+-]+)`, "s");
const HIDDEN = /^# \((\d+) (unchanged \w+) hidden\)/;
const FORCES = /# (forces replacement|whitespace changes force replacement)/;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const KEYWORDS = new Map<string, Value>([
  ["null", null],
  ["true", true],
  ["false", false],
  ["(known after apply)", UNKNOWN],
]);
const MAX_HIDDEN_ITEMS = 5_000_000;

/** Strings are quoted as Go does it, which differs from HCL. */
function unquote(quoted: string): string {
  return quoted
    .slice(1, -1)
    .replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|U(00(?:0[\da-f]|10)[\da-f]{4})|(.))/gs, (_, byte, short, long, char) =>
      char ? (ESCAPES[char] ?? char) : String.fromCodePoint(Number.parseInt(byte ?? short ?? long, 16)),
    );
}

function encodeJson(value: Value): string {
  if (value instanceof ExactNumber) return value.text;
  if (Array.isArray(value)) return `[${value.map(encodeJson).join(",")}]`;
  if (!isFields(value)) return typeof value === "string" ? quoteJson(value) : JSON.stringify(value);
  return `{${Object.entries(value).map(([key, field]) => `${quoteJson(key)}:${encodeJson(field)}`)}}`;
}

function secret(sign: string): Sides {
  const after = sign === "" ? UNPRINTED_SECRET.before : UNPRINTED_SECRET.after;
  return { ...sidesOf(UNPRINTED_SECRET.before, after), sensitiveBefore: [[]], sensitiveAfter: [[]] };
}

function scalar(text: string, sign: string): Sides {
  if (KEYWORDS.has(text)) return sidesOf(KEYWORDS.get(text), KEYWORDS.get(text));
  if (text.includes("write-only")) return sidesOf(null, null);
  if (text.startsWith("(sensitive")) return secret(sign);
  const value = text.startsWith('"') ? unquote(text) : DECIMAL.test(text) ? numberFromDecimal(text) : text;
  return sidesOf(value, value);
}

/** Applies a warning that stood above a sensitive attribute: only one side is marked, and the value may be the same. */
function withWarning(sides: Sides, warning: string): Sides {
  if (!warning.includes("marked as sensitive") || sides.before !== UNPRINTED_SECRET.before) return sides;
  const unmarked = warning.includes("no longer") ? { sensitiveAfter: [] } : { sensitiveBefore: [] };
  return { ...sides, ...unmarked, after: warning.includes("The value is unchanged") ? sides.before : sides.after };
}

/** Reads the values of a printed diff, as both of their sides. */
export class ValueReader {
  private readonly lines: Lines;
  private depth = 0;
  private hiddenItems = 0;

  constructor(lines: Lines) {
    this.lines = lines;
  }

  /** A line of the form `name = value`, with the lines that the value goes on in. */
  attribute(line: DiffLine): [string, Sides] | undefined {
    const [, key, text = ""] = ATTRIBUTE.exec(line.text) ?? [];
    return key === undefined ? undefined : [key.startsWith('"') ? unquote(key) : key, this.change({ ...line, text })];
  }

  /** `old -> new`, or one value with the differences inside it. */
  change(line: DiffLine): Sides {
    if (++this.depth > LIMITS.nesting) throw tooDeep();
    try {
      const old = this.value(line);
      const arrow = /^,? -> /.exec(old.rest)?.[0];
      const next = arrow ? this.value({ ...line, sign: "+", text: old.rest.slice(arrow.length) }) : undefined;
      const sides = next
        ? { ...old.sides, after: next.sides.after, sensitiveAfter: next.sides.sensitiveAfter }
        : old.sides;
      if (FORCES.test((next ?? old).rest) || next?.sides.forcing.length) sides.forcing = [[]];
      return signed(line.sign, sides);
    } finally {
      this.depth--;
    }
  }

  private value(line: DiffLine): Read {
    const { text, sign, column } = line;
    const [opening] = /^(?:\{|\[|jsonencode\(|<<[-~]?EOT)(?=$| # )/.exec(text) ?? [];
    if (opening) {
      const read = opening.startsWith("<<")
        ? readHeredoc(this.lines, column, sign === "~")
        : this.container(opening, line);
      if (!read) throw new BrokenOff();
      if (FORCES.test(text)) read.sides.forcing = [[]];
      return read;
    }
    if (text.startsWith("{}")) return { sides: sidesOf({}, {}), rest: text.slice(2) };
    if (text.startsWith("[]")) return { sides: sidesOf([], []), rest: text.slice(2) };
    if (text.startsWith("jsonencode(")) {
      const [, inner = "", rest = ""] = /^jsonencode\((.*?)\)(.*)$/.exec(text) ?? [];
      return { sides: encoded(this.change({ ...line, text: inner }), rest), rest };
    }
    const [written] = SCALAR.exec(text) ?? [];
    if (!written) throw new BrokenOff();
    return { sides: scalar(written, sign), rest: text.slice(written.length) };
  }

  private container(opening: string, { sign, text }: DiffLine): Read {
    if (opening === "{") return this.object(sign);
    const { sides, rest } = this.list(opening === "[" ? "]" : ")");
    if (opening === "[") return { sides, rest };
    const only = (side: Value | undefined): Value | undefined => (Array.isArray(side) ? side[0] : undefined);
    return { sides: encoded({ ...sides, before: only(sides.before), after: only(sides.after) }, text), rest };
  }

  private next(): DiffLine {
    for (let line = this.lines.take(); line !== undefined; line = this.lines.take()) {
      if (line.trim() !== "") return diffLine(line);
    }
    throw new BrokenOff();
  }

  private breakOff(): never {
    this.lines.at--;
    throw new BrokenOff();
  }

  private list(closing: string): Read {
    const items: Sides[] = [];
    for (let line = this.next(); ; line = this.next()) {
      if (line.text.startsWith(closing)) return { sides: listOf(items), rest: line.text.slice(1) };
      const hidden = Number(HIDDEN.exec(line.text)?.[1] ?? 0);
      this.hiddenItems += hidden;
      if (this.hiddenItems > MAX_HIDDEN_ITEMS) throw tooMany("hidden list items", MAX_HIDDEN_ITEMS);
      for (let count = 0; count < hidden; count++) items.push(HIDDEN_ITEM);
      if (line.text.startsWith("#")) continue;
      if (!/^["{[(<]|^(jsonencode\(|null|true|false|-?\d)/.test(line.text)) this.breakOff();
      items.push(this.change(line));
    }
  }

  private object(sign: string): Read {
    const fields = new Map<string, Sides>();
    const blocks = new Map<string, Sides[]>();
    const hidden: string[] = [];
    let comments = "";
    let line = this.next();
    for (; !line.text.startsWith("}"); line = this.next()) {
      const count = HIDDEN.exec(line.text);
      if (count) hidden.push(`${count[1]} ${count[2]}`);
      if (line.text.startsWith("#")) {
        comments += line.text;
        continue;
      }
      const [, name, label, text = ""] = BLOCK.exec(line.text) ?? [];
      if (name) {
        const block = withWarning(this.change({ ...line, text }), comments);
        append(blocks, name, label ? objectOf(new Map([[unquote(label), block]]), []) : block);
      } else {
        const [key, field] = this.attribute(line) ?? this.breakOff();
        fields.set(key, withWarning(field, comments));
      }
      comments = "";
    }
    for (const [name, items] of blocks) fields.set(name, blockList(items));
    const isSecret = comments.includes("so its contents will not be displayed");
    return { sides: isSecret ? secret(sign) : objectOf(fields, hidden), rest: line.text.slice(1) };
  }
}

const HIDDEN_ITEM = sidesOf(NOT_SHOWN, NOT_SHOWN);

/** `name (known after apply)` stands for all the blocks of a type. */
function blockList(items: Sides[]): Sides {
  const known = items.filter(({ after }) => after !== UNKNOWN);
  return known.length < items.length ? { ...listOf(known), after: UNKNOWN } : listOf(items);
}

/** The CLI prints JSON as a structure. Where only its layout changes, a space stands for that. */
function encoded({ before, after, forcing }: Sides, comment: string): Sides {
  const [old, now] = [before, after].map((side) => (side === undefined ? undefined : encodeJson(side)));
  const layout = comment.includes("# whitespace changes") ? " " : "";
  return { ...sidesOf(old && old + layout, now), forcing: forcing.length > 0 ? [[]] : [] };
}
