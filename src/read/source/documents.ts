import { isAlias, isMap, isNode, isScalar, isSeq, type Node, Parser, parseDocument } from "yaml";
import type { Expression, Place, SourceFile, TextLine } from "../../model/expression.ts";
import { isFields, type Value } from "../../model/value.ts";
import { finishReading, startReading } from "./fragment.ts";

const LINE = /[^\n]*\n|[^\n]+/g;

/** A file as one string, which knows its lines. */
export function textExpression(path: string, text: string): Expression {
  const { file } = startReading(path, text);
  const lines = Array.from(text.matchAll(LINE), ({ 0: value, index: start }): TextLine => {
    const end = start + value.replace(/\n$/, "").length;
    file.literals.push([start, end]);
    return { value, place: { file, start, end } };
  });
  return { kind: "literal", value: text, lines, place: { file, start: 0, end: text.length } };
}

/** Comments can be anywhere in the parser's tokens, so every part of them is searched. */
function noteComments(file: SourceFile): void {
  const tokens: unknown[] = [...new Parser().parse(file.text)];
  for (const token of tokens) {
    if (typeof token !== "object" || token === null) continue;
    const { type, offset = 0, source = "" } = token as { type?: string; offset?: number; source?: string };
    if (type === "comment") file.comments.push([offset, offset + source.length]);
    else for (const part of Object.values(token)) tokens.push(part);
  }
}

/**
 * Writes the decoded value of a YAML or JSON file as an expression in which each part knows its line. The parser here
 * only finds the places: the value is the one that Terraform's own rules gave.
 */
export function documentExpression(path: string, text: string, decoded: Value): Expression {
  const reading = startReading(path, text);
  const { file } = reading;
  const document = parseDocument(text, { logLevel: "silent", uniqueKeys: false });
  const resolved = (node: unknown): Node | undefined => {
    const target = isAlias(node) ? node.resolve(document) : node;
    return isNode(target) ? target : undefined;
  };
  const placeOf = (node: Node | undefined): Place | undefined => {
    const [start, end] = node?.range ?? [];
    return start === undefined ? undefined : { file, start, end: start + text.slice(start, end).trimEnd().length };
  };

  /** A map's entries by key, those that `<<` merges in included. */
  const pairsOf = (node: Node | undefined, seen = new Set<Node>()): Map<string, [Node, Node | undefined]> => {
    const pairs = new Map<string, [Node, Node | undefined]>();
    if (!isMap(node) || seen.has(node)) return pairs;
    seen.add(node);
    for (const { key, value } of node.items) {
      const target = resolved(value);
      if (!isScalar(key)) continue;
      if (key.source !== "<<") pairs.set(String(key.value), [key, target]);
      else
        for (const merged of isSeq(target) ? target.items.map(resolved) : [target])
          for (const [name, pair] of pairsOf(merged, seen)) if (!pairs.has(name)) pairs.set(name, pair);
    }
    return pairs;
  };

  const convert = (value: Value, node: Node | undefined, outer: Place): Expression => {
    const place = placeOf(node) ?? outer;
    if (Array.isArray(value)) {
      const nodes = isSeq(node) ? node.items.map(resolved) : [];
      return { kind: "tuple", items: value.map((item, at) => convert(item, nodes[at], place)), place };
    }
    if (!isFields(value)) {
      file.literals.push([place.start, place.end]);
      return { kind: "literal", value, place };
    }
    const pairs = pairsOf(node);
    const entries = Object.entries(value).map(([name, field]) => {
      const [keyNode, valueNode] = pairs.get(name) ?? [];
      const key = { kind: "literal", value: name, place: placeOf(keyNode) ?? place } as const;
      const converted = convert(field, valueNode, key.place);
      file.statements.push([key.place.start, Math.max(key.place.end, converted.place?.end ?? 0)]);
      return { key, value: converted };
    });
    return { kind: "object", entries, place };
  };

  const expression = convert(decoded, resolved(document.contents), { file, start: 0, end: text.length });
  noteComments(file);
  finishReading(reading);
  return expression;
}
