import { formatPath } from "../../model/path.ts";
import { isMarker, type Marker, SENSITIVE_TEXT, type Shown, UNKNOWN_TEXT } from "../../model/shown.ts";
import { isAbsent, type Side, sortedEntries } from "../../model/shown-shape.ts";
import { parseEmbedded } from "./embedded.ts";

/** A slice that leaves no half of a surrogate pair at either end, with an ellipsis where text is missing. */
function excerpt(text: string, start: number, end: number): string {
  const part = text.slice(Math.max(0, start), end).replace(/^\p{Cs}|\p{Cs}$/gu, "");
  return `${start > 0 ? "…" : ""}${part}${end < text.length ? "…" : ""}`;
}

export function cut(text: string, width: number): string {
  return text.length <= width ? text : excerpt(text, 0, width - 1);
}

/** Cuts two texts so that the place where they first differ stays in view. */
export function cutAround(before: string, after: string, width: number): [string, string] {
  if (Math.max(before.length, after.length) <= width) return [before, after];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const context = Math.floor(width / 4);
  const start = head > context + 1 ? head - context : 0;
  const around = (text: string): string => excerpt(text, start, Math.min(start + width, text.length - tail + context));
  return [around(before), around(after)];
}

function markerText(marker: Marker): string {
  if (marker.$ === "number") return marker.text;
  if (marker.$ === "unknown") return UNKNOWN_TEXT;
  return marker.$ === "sensitive" ? SENSITIVE_TEXT : "(withheld)";
}

function keyText(key: string): string {
  return formatPath([key]) === key ? key : JSON.stringify(key);
}

/** Stops soon after `width`, so that a huge value costs no more than a small one. */
function inline(value: Side, width: number): string {
  if (value === UNKNOWN_TEXT || value === SENSITIVE_TEXT) return value;
  if (typeof value === "string") return JSON.stringify(value.slice(0, Math.max(0, width) + 1));
  if (isAbsent(value) || typeof value !== "object") return String(value ?? null);
  if (isMarker(value)) return markerText(value);
  let text = "";
  for (const [key, item] of Array.isArray(value) ? value.entries() : sortedEntries(value)) {
    if (text.length > width) break;
    const label = typeof key === "string" ? `${keyText(key)} = ` : "";
    text += `${text ? ", " : ""}${label}${inline(item, width - text.length - 1)}`;
  }
  if (Array.isArray(value)) return `[${text}]`;
  return text ? `{ ${text} }` : "{}";
}

/** A value on one line, much as HCL writes it. */
export function valueText(value: Side, width: number): string {
  if (typeof value === "string" && value !== UNKNOWN_TEXT) return inline(cut(value, width), width);
  return cut(inline(value, width), Math.max(width, UNKNOWN_TEXT.length));
}

export function fitsOneLine(value: Side, width: number): boolean {
  return inline(value, width).length <= width;
}

/** Both sides of a change on one line each, cut so that they show the difference. */
export function sideTexts(before: Side, after: Side, width: number): [string, string] {
  if (typeof before === "string" && typeof after === "string") {
    const [oldPart, newPart] = cutAround(before, after, width);
    return [inline(oldPart, width + 2), inline(newPart, width + 2)];
  }
  if (Array.isArray(before) && Array.isArray(after)) return cutAround(inline(before, 1e5), inline(after, 1e5), width);
  return [valueText(before, width), valueText(after, width)];
}

/** A value over several lines, with the JSON inside a string laid out too. */
export function* valueLines(value: Shown, width: number, label = "", indent = ""): Generator<string> {
  if (fitsOneLine(value, width) || isMarker(value) || typeof value !== "object" || value === null) {
    if (typeof value === "string" && !fitsOneLine(value, width)) yield* stringLines(value, width, label, indent);
    else yield indent + label + inline(value, width);
    return;
  }
  const list = Array.isArray(value);
  yield indent + label + (list ? "[" : "{");
  for (const [key, item] of list ? value.entries() : sortedEntries(value)) {
    if (item === null && !list) continue;
    yield* valueLines(item, width, typeof key === "string" ? `${keyText(key)} = ` : "", `${indent}  `);
  }
  yield indent + (list ? "]" : "}");
}

function* stringLines(text: string, width: number, label: string, indent: string): Generator<string> {
  const json = /^\s*[[{]/.test(text) ? parseEmbedded(text) : undefined;
  if (json) yield* valueLines(json.value, width, `${label}JSON `, indent);
  else if (!text.includes("\n")) yield indent + label + JSON.stringify(text);
  else {
    if (label) yield indent + label.trimEnd();
    for (const line of splitLines(text)) yield `${indent}${label ? "  " : ""}${line}`;
  }
}

export function splitLines(text: string): string[] {
  return text.replace(/\r?\n$/, "").split(/\r?\n/);
}
