import { visible } from "../phrase.ts";

/**
 * Mermaid reads labels as Markdown and HTML, and finds the word `direction` anywhere in a line. So only letters, digits
 * and the signs between them stand as they are.
 */
const UNSAFE = /(?<=direction) |(?<=www)\.|(?<![\p{L}\p{N}])[._-]|[._-](?![\p{L}\p{N}])|[^\p{L}\p{N} ._-]/giu;

/** Any text as a quoted label for a node or an edge of a flowchart. Each argument is one line. */
export function mermaidLabel(...lines: string[]): string {
  const escaped = lines.map((line) => visible(line).replace(UNSAFE, (char) => `#${char.codePointAt(0)};`));
  return `"${escaped.join("<br>") || " "}"`;
}
