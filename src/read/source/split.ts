import type { Span } from "./fragment.ts";

const TOKEN = new RegExp(
  [
    /(?<comment>(?:#|\/\/)[^\n]*|\/\*[\s\S]*?(?:\*\/|$))/,
    /<<-?(?<marker>[\w-]+)\n(?:[\s\S]*?\n)??(?:[ \t]*\k<marker>[ \t]*(?=\n|$)|$)|<<-?[\w-]+\n[\s\S]*/,
    /"[^"\\\n]*(?:\\.[^"\\\n]*){0,1000}"?/,
    /[\w-]+|\S/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);
const STATEMENT_START = /[\w-]+(?:[ \t]*=(?![=>])|(?:[ \t]+(?:"[^"\n]*"|[\w-]+)){0,3}[ \t]*\{)/y;

interface Token extends Span {
  isComment: boolean;
  /** Set for the first token of a line. */
  indent?: number;
  /** The brackets open before it. */
  depth: number;
}

function tokensOf(text: string): { tokens: Token[]; balanced: boolean } {
  const tokens: Token[] = [];
  let depth = 0;
  for (const { 0: token, index, groups } of text.matchAll(TOKEN)) {
    const gap = text.slice(tokens.at(-1)?.end ?? 0, index);
    const indent = gap.includes("\n") || tokens.length === 0 ? gap.length - gap.lastIndexOf("\n") - 1 : undefined;
    tokens.push({ start: index, end: index + token.length, isComment: groups?.comment !== undefined, indent, depth });
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
  }
  return { tokens, balanced: depth === 0 };
}

/** The comments in text that does not parse, as far as they can be distinguished from strings. */
export function commentsIn(fileText: string, { start, end }: Span): Span[] {
  const comments = tokensOf(fileText.slice(start, end)).tokens.filter((token) => token.isComment);
  return comments.map((comment) => ({ start: start + comment.start, end: start + comment.end }));
}

/**
 * Cuts a body that does not parse into its arguments and blocks, and the comments between them. Brackets say where
 * one ends if they add up, and indentation if they do not. Nothing but white space is left out.
 */
export function splitStatements(fileText: string, span: Span): Span[] {
  const text = fileText.slice(span.start, span.end);
  const { tokens, balanced } = tokensOf(text);
  const margin = tokens.find((token) => !token.isComment)?.indent ?? 0;
  const startsStatement = ({ start, indent, depth }: Token): boolean => {
    STATEMENT_START.lastIndex = start;
    return indent !== undefined && (balanced ? depth === 0 : indent <= margin) && STATEMENT_START.test(text);
  };
  const spans: Span[] = [];
  let statement: Span | undefined;
  let comments: Span | undefined;
  for (const token of tokens) {
    const [start, end] = [span.start + token.start, span.start + token.end];
    if (token.isComment) {
      comments = { start: comments?.start ?? start, end };
      continue;
    }
    if (statement && !startsStatement(token)) statement.end = end;
    else {
      statement = { start, end };
      spans.push(...(comments ? [comments] : []), statement);
    }
    comments = undefined;
  }
  return comments ? [...spans, comments] : spans;
}
