import { ExactNumber } from "../../model/value.ts";
import { cutOff } from "../refusals.ts";
import { type ScannedObject, type Span, scanObject } from "./scan.ts";
import type { JsonObject } from "./shape.ts";

/** Random, so that no string in a file is mistaken for the placeholder of a number or of a skipped object. */
const NUMBER_MARK = `number-${Math.random()}:`;
const PUT_OFF_MARK = `later-${Math.random()}:`;

/** The objects that the scan put off, each of which is a placeholder in the parsed JSON. */
export interface PutOff {
  /** Parses the object behind a placeholder. Any other value is returned as it is. */
  expand(json: unknown): unknown;
  /** The JSON behind a placeholder. */
  jsonOf(json: unknown): string | undefined;
}

export const NOTHING_PUT_OFF: PutOff = { expand: (json) => json, jsonOf: () => undefined };

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The engine's own message quotes the text, which may be a secret.
    throw cutOff();
  }
}

function reviveNumbers(json: unknown): unknown {
  if (typeof json === "string") {
    return json.startsWith(NUMBER_MARK) ? new ExactNumber(json.slice(NUMBER_MARK.length)) : json;
  }
  if (typeof json !== "object" || json === null) return json;
  const parent = json as JsonObject;
  for (const key of Object.keys(parent)) parent[key] = reviveNumbers(parent[key]);
  return parent;
}

function parseSpan(text: string, { start, end, cuts }: Span, putOff: Span[]): unknown {
  let marked = "";
  let at = start;
  for (const cut of cuts) {
    const standIn =
      "isNumber" in cut ? NUMBER_MARK + text.slice(cut.start, cut.end) : PUT_OFF_MARK + (putOff.push(cut) - 1);
    marked += `${text.slice(at, cut.start)}"${standIn}"`;
    at = cut.end;
  }
  const json = parse(marked + text.slice(at, end));
  return cuts.some((cut) => "isNumber" in cut) ? reviveNumbers(json) : json;
}

/** Numbers that a double cannot hold come out as `ExactNumber`. The member named `skip` comes out as null. */
export function parseMembers(
  text: string,
  { members }: ScannedObject,
  skip?: string,
): { json: JsonObject; putOff: PutOff } {
  const spans: Span[] = [];
  const entries = [...members].map(([name, span]) => [name, name === skip ? null : parseSpan(text, span, spans)]);
  const spanOf = (json: unknown): Span | undefined =>
    typeof json === "string" && json.startsWith(PUT_OFF_MARK)
      ? spans[Number(json.slice(PUT_OFF_MARK.length))]
      : undefined;
  const putOff: PutOff = {
    expand(json) {
      const span = spanOf(json);
      return span ? parseSpan(text, span, spans) : json;
    },
    jsonOf(json) {
      const span = spanOf(json);
      return span && text.slice(span.start, span.end);
    },
  };
  return { json: Object.fromEntries(entries), putOff };
}

/** Parses text that holds one object, other than a plan. */
export function parseObject(text: string): JsonObject {
  const start = text.search(/\S/);
  if (text[start] !== "{") throw cutOff();
  return parseMembers(text, scanObject(text, start)).json;
}
