import { formatKey, parseAddress } from "../../model/address.ts";
import { shortType, tellingName } from "../../query/graph/kinds.ts";
import type { Span } from "../answers.ts";
import { spanText } from "../phrase.ts";

/** An address or a path is cut down to its most telling part, so that one line has room for what happens. */
export function shortText(span: Span): string {
  if (typeof span !== "object" || !("code" in span)) return spanText(span);
  if (/^[\w./-]+\/[\w.-]+$/.test(span.code)) return span.code.replace(/^.*\//, "");
  if (/^(local|var)\./.test(span.code)) return span.code.split(".").slice(-2).join(".");
  if (/^module\.[\w-]+$/.test(span.code)) return span.code.slice("module.".length);
  const { type, name, key } = parseAddress(span.code)?.resource ?? {};
  if (!type?.includes("_") || name === undefined || name.length === 1) return span.code;
  if (typeof key === "string" && tellingName(type, key) === key) return key;
  const kind = shortType(type);
  return (tellingName(type, name) === name ? name : `${kind}.${name}`) + formatKey(key);
}
