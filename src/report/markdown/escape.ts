import { cut } from "../../query/values/value-text.ts";
import type { Phrase, Span } from "../answers.ts";
import { spanText, visible } from "../phrase.ts";

const MAX_NAME = 400;
const MAX_SENTENCE = 1000;
const MAX_LINE = 240;

/**
 * A word that Markdown or a forge would act on: markup, a mention, an issue, a commit, an address, an emoji or one of
 * GitLab's commands. A backslash stops only the first of these, while nothing acts inside code.
 */
const ACTIVE = /[@#$%&~^<>\\`*_|[\]{]|[!:+][^\s)"]|^[-+/=]|www\.|GH-\d|[0-9a-f]{7}/i;

function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

export function codeSpan(raw: string): string {
  const text = visible(cut(raw, MAX_NAME)) || " ";
  const [ticks, pad] = [fenceFor(text, 1), /^[` ]|[` ]$/.test(text) ? " " : ""];
  return ticks + pad + text + pad + ticks;
}

/** Our own words pass as they are. A message may quote a name, though, so it is not trusted. */
function prose(text: string): string {
  return visible(cut(text, MAX_SENTENCE)).replace(/\S+/g, (word) => (ACTIVE.test(word) ? codeSpan(word) : word));
}

function spanMarkdown(span: Span): string {
  if (typeof span === "string") return prose(span);
  if ("strong" in span) return prose(span.strong).replace(/\S(?:.*\S)?/, (words) => `**${words}**`);
  return codeSpan("code" in span ? span.code : span.value);
}

/** Adjacent code spans would be parsed as one, so a space separates them. */
export function adjoined(parts: string[]): string {
  return parts.reduce((text, part) => text + (text.endsWith("`") && part.startsWith("`") ? " " : "") + part, "");
}

/** One line of Markdown. */
export const inline = (phrase: Phrase): string => adjoined(phrase.map(spanMarkdown));

/** Renderers disagree on a bar that follows a backslash, so that one is spelled out. */
export function tableRow(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("\\|", "\\\\u007c").replaceAll("|", "\\|")).join(" | ")} |`;
}

export function fence(language: string, lines: string[], width = MAX_LINE): string {
  const text = lines.map((line) => visible(cut(line.replaceAll("\t", "  "), width))).join("\n");
  const ticks = fenceFor(text, 3);
  return `${ticks}${language}\n${text}\n${ticks}`;
}

/** `label` is Markdown already. */
export function link(label: string, url: string | undefined): string {
  const encode = (char: string): string => `%${char.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return url === undefined ? label : `[${label}](${url.replace(/[\t\n\r <>()\\`|"]/g, encode)})`;
}

/** A phrase for a summary, where HTML is read and Markdown is not. */
export function html(phrase: Phrase): string {
  const escaped = (text: string): string => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
  const asCode = (text: string): string => `<code>${escaped(visible(cut(text, MAX_NAME)))}</code>`;
  const words = (text: string): string =>
    visible(cut(text, MAX_SENTENCE)).replace(/\S+/g, (word) => (ACTIVE.test(word) ? asCode(word) : word));
  return phrase
    .map((span) => (typeof span === "string" || "strong" in span ? words(spanText(span)) : asCode(spanText(span))))
    .join("");
}
