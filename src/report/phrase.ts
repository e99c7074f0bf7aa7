import { formatCount } from "../model/count.ts";
import type { Phrase, Span } from "./answers.ts";

/** Writes a phrase as a template. Leave a part out with `undefined` or `false`. */
export function say(words: TemplateStringsArray, ...parts: (Span | Phrase | number | undefined | false)[]): Phrase {
  const phrase: Phrase = [];
  const add = (span: Span): void => {
    const last = phrase.at(-1);
    if (typeof span === "string" && typeof last === "string") phrase[phrase.length - 1] = last + span;
    else if (span !== "") phrase.push(span);
  };
  words.forEach((text, at) => {
    const part = parts[at];
    add(text);
    if (Array.isArray(part)) part.forEach(add);
    else if (typeof part === "number") add(formatCount(part));
    else if (part) add(part);
  });
  return phrase;
}

export function code(name: string, instance?: number): Span {
  return instance === undefined ? { code: name } : { code: name, instance };
}

/** Stresses the words of a phrase. Names and values keep their own look. */
export function strong(phrase: Phrase): Phrase {
  return phrase.map((span) => (typeof span === "string" ? { strong: span } : span));
}

/** "a, b and c", or "a, b, c and 4 more". */
export function listOf<Item = Span>(items: readonly Item[], limit = 3): (Item | string)[] {
  const shown =
    items.length > limit + 1 ? [...items.slice(0, limit), `${formatCount(items.length - limit)} more`] : items;
  return shown.flatMap((item, at): (Item | string)[] =>
    at === 0 ? [item] : [at === shown.length - 1 ? " and " : ", ", item],
  );
}

export function spanText(span: Span): string {
  if (typeof span === "string") return span;
  if ("strong" in span) return span.strong;
  return "code" in span ? span.code : span.value;
}

export function plainText(phrase: Phrase): string {
  return phrase.map(spanText).join("");
}

export { formatCount };

/** "1 change", "1,200 changes". */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

const ESCAPES = new Map([
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
]);

/** Spells out characters that would move the cursor, reorder the text or not show at all. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, (char) => {
    const hex = (char.codePointAt(0) ?? 0).toString(16);
    return ESCAPES.get(char) ?? (hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`);
  });
}
