import { compareText, unique } from "../../model/collections.ts";
import { matchItems } from "../../model/list-match.ts";
import type { Path } from "../../model/path.ts";
import { entriesOf, isShownFields, type Shown, type ShownFields, UNKNOWN_TEXT } from "../../model/shown.ts";
import { isAbsent, isBlank, isSame, isUnknown, type Side } from "../../model/shown-shape.ts";
import type { UnknownHints } from "../../model/value.ts";
import { parseEmbedded, sameComments } from "./embedded.ts";

export const NULL_AGAINST_EMPTY = "only null against empty";
export const ONLY_ORDER = "only the order differs";

interface Place {
  path: Path;
  /** Behind an unknown, in the value that whyplan worked out. */
  workedOut?: boolean;
  /** Inside a JSON or YAML string, where a null is not the same as a missing key. */
  embedded?: boolean;
}

/** The smallest part of a value that differs. A side that lacks the part is undefined. */
export interface Difference extends Place {
  before: Side;
  after: Side;
  note?: string;
}

export function differences(before: Side, after: Side, path: Path = []): Difference[] {
  return compare(before, after, { path });
}

function compare(before: Side, after: Side, place: Place): Difference[] {
  if (isUnknown(after)) return compareUnknown(before, after, place);
  if (before === after || (!place.embedded && isAbsent(before) && isAbsent(after))) return [];
  if (isShownFields(before) && isShownFields(after)) return compareFields(before, after, place);
  if (Array.isArray(before) && Array.isArray(after)) return compareLists(before, after, place);
  if (typeof before === "string" && typeof after === "string") return compareStrings(before, after, place);
  if (before && after && isSame(before, after)) return [];
  const nothing = (before === null && isBlank(after)) || (after === null && isBlank(before));
  if (nothing) return [{ ...place, before, after, note: NULL_AGAINST_EMPTY }];
  if (place.embedded) return [{ ...place, before, after }];
  return [{ ...place, before: before ?? undefined, after: after ?? undefined }];
}

function inside(place: Place, step: string | number): Place {
  return { ...place, path: [...place.path, step] };
}

function compareFields(before: ShownFields, after: ShownFields, place: Place): Difference[] {
  const oldFields = new Map(entriesOf(before));
  const newFields = new Map(entriesOf(after));
  return unique([...oldFields.keys(), ...newFields.keys()])
    .sort(compareText)
    .flatMap((key) => compare(oldFields.get(key), newFields.get(key), inside(place, key)));
}

function compareLists(before: Shown[], after: Shown[], place: Place): Difference[] {
  const { pairs, reordered } = matchItems(before, after);
  const found = pairs.flatMap(({ before: from, after: to }) => {
    const at = inside(place, to ?? from ?? 0);
    if (from === undefined && isUnknown(after[to ?? -1])) return compare(undefined, after[to ?? -1], at);
    if (from === undefined || to === undefined) return [{ ...at, before: before[from ?? -1], after: after[to ?? -1] }];
    return compare(before[from], after[to], at);
  });
  if (!reordered) return found;
  const note = found.length > 0 ? "the other items change order" : ONLY_ORDER;
  return [...found, { ...place, before, after, note }];
}

function compareStrings(before: string, after: string, place: Place): Difference[] {
  const whole = { ...place, before, after, note: invisibleDifference(before, after) };
  const oldDocument = parseEmbedded(before);
  const newDocument = oldDocument && parseEmbedded(after);
  if (!newDocument || oldDocument.format !== newDocument.format) return [whole];
  if (newDocument.format === "YAML" && !sameComments(before, after)) return [whole];
  const found = compare(oldDocument.value, newDocument.value, { ...place, embedded: true });
  if (found.length > 0) return found;
  return [{ ...whole, note: `the same ${newDocument.format}: ${whole.note ?? "only key order or layout differs"}` }];
}

const INVISIBLE: [note: string, strip: (text: string) => string][] = [
  ["only the trailing newline differs", (text) => text.replace(/\r?\n$/, "")],
  ["only line endings differ (CRLF against LF)", (text) => text.replaceAll("\r\n", "\n")],
  ["only white space differs", (text) => text.replace(/\s+/g, "")],
  ["only invisible characters differ", (text) => text.replace(/\p{Cf}/gu, "").normalize()],
];

function invisibleDifference(before: string, after: string): string | undefined {
  return INVISIBLE.find(([, strip]) => strip(before) === strip(after))?.[0];
}

function compareUnknown(before: Side, after: Shown & UnknownHints & { workedOut?: Shown }, place: Place): Difference[] {
  const whole = { ...place, before: before ?? undefined, after, note: hintsNote(after) };
  if (after.workedOut === undefined || after.workedOut === UNKNOWN_TEXT) return [whole];
  const found = compare(before, after.workedOut, { ...place, workedOut: true });
  return found.length > 0 ? found : [{ ...whole, note: "whyplan works out the same value as before" }];
}

function range(min: string | number | undefined, max: string | number | undefined): string | undefined {
  if (min === undefined) return max === undefined ? undefined : `at most ${max}`;
  if (max === undefined) return `at least ${min}`;
  return min === max ? `${min}` : `${min} to ${max}`;
}

export function hintsNote({ notNull, prefix, min, max, minLength, maxLength }: UnknownHints): string | undefined {
  const size = range(min, max);
  const length = range(minLength || undefined, maxLength);
  const hints = [
    prefix && `will start with ${JSON.stringify(prefix)}`,
    size && `will be ${size}`,
    length && `its length will be ${length}`,
  ].filter(Boolean);
  return hints.join("; ") || (notNull ? "will not be null" : undefined);
}
