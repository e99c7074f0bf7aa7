import type { Expression, Place } from "../../model/expression.ts";
import { type Fragment, MAX_NESTING, note, placeOf, type Span, textOf } from "./fragment.ts";
import { unescapeBare, unescapeQuoted } from "./literals.ts";
import { childrenOf, findChild, required, type Syntax, Unreadable } from "./syntax.ts";

/** Converts an expression that stands `nesting` levels inside the template. */
type Convert = (node: Syntax | undefined, nesting: number) => Expression;

/** Literal text, up to the end of its line at most: strip markers and indent removal both work a line at a time. */
interface Text extends Span {
  type: "text";
  value: string;
}

type Piece = Text | Syntax;

const CONTAINERS = new Set(["template_directive", "template_if", "template_for"]);
const CLOSERS = new Set(["template_else_intro", "template_if_end", "template_for_end"]);
const LINE = /[^\n]*\n|[^\n]+/g;

const isText = (piece: Piece | undefined): piece is Text => piece?.type === "text";

/** `content` is the span between the delimiters, for a caller that added delimiters of its own. */
export function convertTemplate(fragment: Fragment, node: Syntax, convert: Convert, content?: Span): Expression {
  const pieces = piecesOf(fragment, node, content ?? contentOf(fragment, node));
  const [first] = pieces;
  if (pieces.length === 1 && first?.type === "template_interpolation") {
    return convert(findChild(first, "expression"), 0);
  }
  applyStripMarkers(pieces);
  if (fragment.text.startsWith("<<-", node.start)) removeIndent(pieces);
  return joinParts(takeParts(fragment, pieces.reverse(), convert, 0), placeOf(fragment, content ?? node));
}

function contentOf({ text }: Fragment, node: Syntax): Span {
  if (node.type === "quoted_template") return { start: node.start + 1, end: node.end - 1 };
  return { start: text.indexOf("\n", node.start) + 1, end: text.lastIndexOf("\n", node.end - 1) + 1 };
}

/** The interpolations and directive tags in order. */
function tagsOf(node: Syntax, tags: Syntax[], depth: number): Syntax[] {
  if (depth > MAX_NESTING) throw new Unreadable();
  for (const child of node.children) {
    if (CONTAINERS.has(child.type)) tagsOf(child, tags, depth + 1);
    else if (child.type.startsWith("template_") && child.type !== "template_literal") tags.push(child);
  }
  return tags;
}

/** The grammar's literal nodes leave out white space, so the text is whatever lies between the tags. */
function piecesOf(fragment: Fragment, node: Syntax, content: Span): Piece[] {
  const quoted = node.type === "quoted_template";
  const pieces: Piece[] = [];
  const addText = (start: number, end: number): void => {
    const text = fragment.text.slice(start, end);
    if (quoted && text.includes("\n")) throw new Unreadable();
    note(fragment, "literals", { start, end });
    for (const { 0: line, index } of text.matchAll(LINE)) {
      const value = quoted ? unescapeQuoted(line) : unescapeBare(line);
      pieces.push({ type: "text", value, start: start + index, end: start + index + line.length });
    }
  };
  let at = content.start;
  for (const tag of tagsOf(node, [], 0)) {
    addText(at, tag.start);
    pieces.push(tag);
    at = tag.end;
  }
  addText(at, content.end);
  return pieces;
}

function applyStripMarkers(pieces: Piece[]): void {
  pieces.forEach((piece, index) => {
    if (isText(piece)) return;
    const [before, after] = [pieces[index - 1], pieces[index + 1]];
    if (isText(before) && piece.children[1]?.type === "strip_marker") before.value = before.value.trimEnd();
    if (isText(after) && piece.children.at(-2)?.type === "strip_marker") after.value = after.value.trimStart();
  });
}

function removeIndent(pieces: Piece[]): void {
  const endsLine = (piece: Piece | undefined): boolean => isText(piece) && piece.value.endsWith("\n");
  const isBlankLine = (piece: Piece): boolean => isText(piece) && endsLine(piece) && piece.value.trim() === "";
  const indentOf = (piece: Piece): number => (isText(piece) ? piece.value.length - piece.value.trimStart().length : 0);
  const starts = pieces.filter((piece, index) => (index === 0 || endsLine(pieces[index - 1])) && !isBlankLine(piece));
  const indent = starts.reduce((least, piece) => Math.min(least, indentOf(piece)), Number.POSITIVE_INFINITY);
  for (const piece of starts) if (isText(piece)) piece.value = piece.value.slice(indent);
}

/** Pops pieces up to the tag that closes the enclosing directive. */
function takeParts(fragment: Fragment, stack: Piece[], convert: Convert, nesting: number): Expression[] {
  const parts: Expression[] = [];
  while (stack.length > 0 && !CLOSERS.has(stack.at(-1)?.type ?? "")) {
    const piece = required(stack.pop());
    if (isText(piece)) addLiteral(parts, piece.value, placeOf(fragment, piece));
    else if (piece.type === "template_interpolation") parts.push(convert(findChild(piece, "expression"), nesting + 1));
    else parts.push(takeDirective(fragment, piece, stack, convert, nesting + 3));
  }
  return parts;
}

function addLiteral(parts: Expression[], value: string, place: Place): void {
  const last = parts.at(-1);
  // An interpolated string is a literal too, but it does not touch the text: a brace lies between them.
  if (last?.kind === "literal" && typeof last.value === "string" && last.place?.end === place.start) {
    last.lines ??= [{ value: last.value, place: { ...last.place } }];
    last.lines.push({ value, place });
    last.value += value;
    last.place.end = place.end;
  } else parts.push({ kind: "literal", value, place });
}

function takeDirective(
  fragment: Fragment,
  open: Syntax,
  stack: Piece[],
  convert: Convert,
  nesting: number,
): Expression {
  let close: Piece = open;
  const takeBranch = (): Expression => {
    const start = close.end;
    const parts = takeParts(fragment, stack, convert, nesting);
    close = required(stack.pop());
    return joinParts(parts, placeOf(fragment, { start, end: close.start }));
  };
  const subject = convert(findChild(open, "expression"), nesting);
  const body = takeBranch();
  if (open.type === "template_if_intro") {
    const whenFalse = close.type === "template_else_intro" ? takeBranch() : emptyText(placeOf(fragment, close));
    return {
      kind: "conditional",
      condition: subject,
      whenTrue: body,
      whenFalse,
      place: placeOf(fragment, open, close),
    };
  }
  const place = placeOf(fragment, open, close);
  const names = childrenOf(open, "identifier").map((name) => textOf(fragment, name));
  const [keyName, valueName] = [names.at(-2), required(names.at(-1))];
  const loop: Expression = { kind: "for", keyName, valueName, collection: subject, value: body, grouped: false, place };
  return { kind: "call", name: "join", arguments: [emptyText(place), loop], expandsLast: false, place };
}

function emptyText(place: Place): Expression {
  return { kind: "literal", value: "", place: { ...place, end: place.start } };
}

/** The result is always a string, so a lone interpolation gets an empty part beside it. */
function joinParts(parts: Expression[], place: Place): Expression {
  const [only] = parts;
  if (!only) return { kind: "literal", value: "", place };
  if (parts.length > 1) return { kind: "template", parts, place };
  if (only.kind === "literal" && typeof only.value === "string") return { ...only, place };
  const isDirective = only.place?.file.text.startsWith("%{", only.place.start);
  return isDirective ? only : { kind: "template", parts: [only, emptyText(place)], place };
}
