import type { Parser, TreeCursor } from "web-tree-sitter";
import type { Range } from "../../model/expression.ts";

/** A node of the grammar's tree, copied out of WebAssembly. Comments are kept apart. */
export interface Syntax {
  type: string;
  start: number;
  end: number;
  children: Syntax[];
}

export interface SyntaxTree {
  root: Syntax;
  comments: Range[];
}

/** Nodes that are read from their text alone, so the walk skips their children. */
const OPAQUE = new Set([
  ..."literal_value string_lit template_literal variable_expr heredoc_start identifier = . , ( )".split(" "),
  ..."block_start block_end object_start object_end tuple_start tuple_end".split(" "),
]);
/** The grammar takes quadratic time over a run of white space. */
const ENDLESS_SPACE = /(?<!\s)\s{2000}/;
const EXPONENT = /\b\d+[eE][+-]?\d+\b/g;
const NAME_BEFORE_COMPUTED_KEY = /(?<=[=:?][ \t]{0,80}[A-Za-z_][\w-]{0,80})\n(?=[ \t]*\([^\n]*\)[ \t]*=[^=>])/g;

let parser: Parser | undefined;
let loading: Promise<void> | undefined;

export function loadParser(): Promise<void> {
  loading ??= import("./grammar.ts").then(async ({ createParser }) => {
    parser = await createParser();
  });
  return loading;
}

/** Undefined for text with any syntax error, and before `loadParser` is done. */
export function parseSyntax(text: string): SyntaxTree | undefined {
  if (ENDLESS_SPACE.test(text)) return undefined;
  const tree = parseExactly(text);
  if (tree) return tree;
  const respelled = respell(text);
  return respelled === text ? undefined : parseExactly(respelled);
}

/**
 * The grammar rejects two valid forms: `1e3`, and a `(key) =` on the line after a bare name, which it takes for a call.
 * These spellings have the same length, and values are always read from the original text.
 */
function respell(text: string): string {
  return text.replace(EXPONENT, (number) => "1".repeat(number.length)).replace(NAME_BEFORE_COMPUTED_KEY, ",");
}

function parseExactly(text: string): SyntaxTree | undefined {
  // The grammar's error recovery is slow and swallows the blocks that follow, so stop at the first error.
  parser?.reset();
  const tree = parser?.parse(text, null, { progressCallback: (state) => state.hasError });
  if (!tree) return undefined;
  const cursor = tree.walk();
  try {
    return tree.rootNode.hasError ? undefined : copyTree(cursor);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function copyTree(cursor: TreeCursor): SyntaxTree {
  const root: Syntax = { type: "file", start: 0, end: 0, children: [] };
  const comments: Range[] = [];
  const ancestors: Syntax[] = [];
  let parent = root;
  for (let more = cursor.gotoFirstChild(); more; ) {
    const node: Syntax = { type: cursor.nodeType, start: cursor.startIndex, end: cursor.endIndex, children: [] };
    if (node.type === "comment") comments.push([node.start, node.end]);
    else parent.children.push(node);
    if (!OPAQUE.has(node.type) && cursor.gotoFirstChild()) {
      ancestors.push(parent);
      parent = node;
      continue;
    }
    while (more && !cursor.gotoNextSibling()) {
      more = ancestors.length > 0 && cursor.gotoParent();
      parent = ancestors.pop() ?? root;
    }
  }
  return { root, comments };
}

/** Thrown for an expression that the grammar lets through but that is not valid, or that nests too deeply. */
export class Unreadable extends Error {}

export function childrenOf(node: Syntax, type: string): Syntax[] {
  return node.children.filter((child) => child.type === type);
}

export function findChild(node: Syntax, type: string): Syntax | undefined {
  return node.children.find((child) => child.type === type);
}

export function required<Part>(part: Part | undefined): Part {
  if (part === undefined) throw new Unreadable();
  return part;
}
