import { blockOf } from "../../model/address.ts";
import { unique } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { visible } from "../phrase.ts";

const MAX_ENTRIES = 5;
const DAYS_OFFERED = 30;
const DAY = 86_400_000;

/** Single quotes leave a key's own quotes readable. YAML also reads a JSON string, escapes and all. */
function quoted(text: string): string {
  return text.includes('"') && !text.includes("'") && visible(text) === text
    ? `'${text}'`
    : visible(JSON.stringify(text));
}

/**
 * Without its stack, an acceptance for one environment would cover the others. A bare file name does not identify a
 * stack.
 */
function stackEntry({ detail: { name } }: Stack): string {
  const namesAFolder =
    /^(?![/\\]|\w:|\.\.)/.test(name) && /^[\w-]+$|[^.]\//.test(name) && !/^(?:tf)?plan$|^link$/.test(name);
  return namesAFolder ? `stack: ${quoted(name)}, ` : "";
}

/** The lines of `.whyplan.yml` that accept these findings for a month. */
export function acceptanceLines(stack: Stack, rule: string, addresses: string[]): string {
  const until = new Date(Date.now() + DAYS_OFFERED * DAY).toISOString().slice(0, 10);
  const patterns = unique(addresses.length > MAX_ENTRIES ? addresses.map(blockOf) : addresses);
  const entries = (patterns.length > MAX_ENTRIES ? [`${sharedStart(patterns)}*`] : patterns).map(
    (address) =>
      `  - { rule: ${/^[\w-]+$/.test(rule) ? rule : quoted(rule)}, ${stackEntry(stack)}address: ${quoted(address)}, reason: "Say why", until: ${until} }`,
  );
  return ["accept:", ...entries].join("\n");
}

/** The steps that all the addresses start with. */
function sharedStart([first = "", ...rest]: string[]): string {
  const starts = [...first.matchAll(/\./g)].map(({ index }) => first.slice(0, index + 1));
  return starts.findLast((start) => rest.every((address) => address.startsWith(start))) ?? "";
}
