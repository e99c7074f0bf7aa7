import { type Block, type Body, emptyBody } from "../../model/body.ts";
import {
  type Fragment,
  finishReading,
  MAX_NESTING,
  note,
  placeOf,
  type Reading,
  type Span,
  startReading,
  textOf,
  unparsedBag,
} from "./fragment.ts";
import { convertExpression, orBag } from "./hcl-expression.ts";
import { unescapeQuoted } from "./literals.ts";
import { commentsIn, splitStatements } from "./split.ts";
import { findChild, parseSyntax, type Syntax } from "./syntax.ts";

const ARGUMENT_START = /^([\w-]+)[ \t]*=\s*/;
const BLOCK_START = /^([\w-]+)((?:[ \t]+(?:"[^"\n]*"|[\w-]+)){0,3})[ \t]*\{/;
/** Each level of recovery parses its text again. */
const MAX_RECOVERY_DEPTH = 8;

export function readHclFile(reading: Reading): Body {
  const { text } = reading.file;
  const whole: Fragment = { ...reading, text, toFileOffset: (offset) => offset };
  const body = emptyBody();
  const span = { start: 0, end: text.length };
  if (!parseInto(body, whole, span)) recoverBody(body, whole, span, 0);
  return body;
}

/** Reads a file that is not part of a module, such as `.tfvars`. The parser must be loaded. */
export function parseHcl(path: string, text: string): Body {
  const reading = startReading(path, text);
  const body = readHclFile(reading);
  finishReading(reading);
  return body;
}

function parseInto(body: Body, whole: Fragment, span: Span): boolean {
  const text = `${textOf(whole, span)}\n`;
  const tree = parseSyntax(text);
  if (!tree || findChild(tree.root, "object")) return false;
  const fragment: Fragment = { ...whole, text, toFileOffset: (offset) => span.start + offset };
  for (const [start, end] of tree.comments) note(fragment, "comments", { start, end });
  fillBody(body, fragment, tree.root, 0);
  return true;
}

function fillBody(body: Body, fragment: Fragment, owner: Syntax, depth: number): void {
  for (const node of findChild(owner, "body")?.children ?? []) {
    const [first, , value] = node.children;
    if (!first) continue;
    const name = textOf(fragment, first);
    if (node.type === "attribute" && value) {
      note(fragment, "statements", node);
      const expression = orBag(fragment, value, () => convertExpression(fragment, value, depth));
      body.attributes.set(name, expression);
    } else if (depth < MAX_NESTING / 2) body.blocks.push(convertBlock(fragment, node, name, depth));
    else body.attributes.set(name, unparsedBag(fragment, node));
  }
}

function convertBlock(fragment: Fragment, node: Syntax, type: string, depth: number): Block {
  const brace = node.children.findIndex((child) => child.type === "block_start");
  const block: Block = {
    ...emptyBody(),
    type,
    labels: node.children.slice(1, brace).map((label) => labelOf(textOf(fragment, label))),
    place: placeOf(fragment, node),
    header: placeOf(fragment, node, node.children[brace]),
  };
  fillBody(block, fragment, node, depth + 1);
  return block;
}

function labelOf(text: string): string {
  return text.startsWith('"') ? unescapeQuoted(text.slice(1, -1)) : text;
}

/** Reads a body that does not parse one statement at a time, so that only the broken ones lose precision. */
function recoverBody(body: Body, whole: Fragment, span: Span, depth: number): void {
  for (const statement of splitStatements(whole.text, span)) {
    if (!parseInto(body, whole, statement)) recoverStatement(body, whole, statement, depth);
  }
}

function recoverStatement(body: Body, whole: Fragment, span: Span, depth: number): void {
  const text = textOf(whole, span);
  const [header, type, labels] = BLOCK_START.exec(text) ?? [];
  if (header && type && depth < MAX_RECOVERY_DEPTH) {
    const start = span.start + header.length;
    const block: Block = {
      ...emptyBody(),
      type,
      labels: (labels?.match(/"[^"]*"|[\w-]+/g) ?? []).map(labelOf),
      place: placeOf(whole, span),
      header: placeOf(whole, { start: span.start, end: start }),
    };
    const known = whole.unparsed.length;
    recoverBody(block, whole, { start, end: span.end - Number(text.endsWith("}")) }, depth + 1);
    if (whole.unparsed.length === known) whole.unparsed.push(span.start);
    body.blocks.push(block);
    return;
  }
  const [lead = "", name = type] = ARGUMENT_START.exec(text) ?? [];
  const bag = unparsedBag(whole, { start: span.start + lead.length, end: span.end });
  for (const comment of commentsIn(whole.text, span)) note(whole, "comments", comment);
  if (lead) note(whole, "statements", span);
  if (name) body.attributes.set(name, bag);
}
