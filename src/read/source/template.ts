import { type Expression, type SourceFile, subexpressions } from "../../model/expression.ts";
import { type Fragment, finishReading, note, startReading } from "./fragment.ts";
import { convertExpression, orBag } from "./hcl-expression.ts";
import { convertTemplate } from "./hcl-template.ts";
import { parseSyntax, type Syntax } from "./syntax.ts";

/** The grammar reads only whole files, so other text is parsed as the value of an argument. */
function parseWrapped(fragment: Fragment, before: string, after: string): [Fragment, Syntax] | undefined {
  const lead = `x = ${before}`;
  const text = `${lead}${fragment.text}${after}\n`;
  const tree = parseSyntax(text);
  const [argument, extra] = tree?.root.children[0]?.children ?? [];
  const value = argument?.children[2];
  if (!tree || !value || extra) return undefined;
  const toFileOffset = (offset: number): number =>
    fragment.toFileOffset(Math.min(Math.max(offset - lead.length, 0), fragment.text.length));
  const wrapped = { ...fragment, text, toFileOffset };
  for (const [start, end] of tree.comments) note(wrapped, "comments", { start, end });
  return [wrapped, value];
}

/** Reads text that is all template: a template file, or a string in JSON syntax. */
export function readBareTemplate(fragment: Fragment, depth: number): Expression | undefined {
  let marker = "END_OF_TEMPLATE";
  for (let attempt = 0; fragment.text.includes(marker); attempt++) marker += attempt % 10;
  const [wrapped, value] = parseWrapped(fragment, `<<${marker}\n`, `\n${marker}`) ?? [];
  const heredoc = value?.children[0]?.children[0];
  if (!wrapped || !heredoc) return undefined;
  const start = wrapped.text.indexOf("\n") + 1;
  const content = { start, end: start + fragment.text.length };
  return orBag(wrapped, content, () =>
    convertTemplate(wrapped, heredoc, (node, nesting) => convertExpression(wrapped, node, depth + nesting), content),
  );
}

/** Reads an expression that was written in quotes, as JSON syntax and old code write references and types. */
export function unquoted(expression: Expression): Expression {
  const { place } = expression;
  if (expression.kind !== "literal" || typeof expression.value !== "string" || !place) return expression;
  // The string is listed in its file already, so the literals found here are discarded.
  const file = { ...place.file, comments: [], literals: [], statements: [] };
  const toFileOffset = (offset: number): number => Math.min(place.start + 1 + offset, place.end);
  const [wrapped, value] = parseWrapped({ file, unparsed: [], text: expression.value, toFileOffset }, "(", "\n)") ?? [];
  if (!wrapped || !value) return expression;
  const result = orBag(wrapped, value, () => convertExpression(wrapped, value, 0));
  return moveTo(result, place.file);
}

function moveTo(expression: Expression, file: SourceFile): Expression {
  if (expression.place) expression.place.file = file;
  for (const part of subexpressions(expression)) moveTo(part, file);
  return expression;
}

/** A file for `templatefile`. Undefined if it does not parse, or if no source has been read yet. */
export function parseTemplate(path: string, text: string): Expression | undefined {
  const reading = startReading(path, text);
  const template = readBareTemplate({ ...reading, text, toFileOffset: (offset) => offset }, 0);
  finishReading(reading);
  return template;
}
