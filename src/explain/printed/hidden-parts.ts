import { agrees } from "../../language/agreement.ts";
import { HOLE } from "../../language/evaluate/term.ts";
import { parseStructure } from "../../language/structure.ts";
import { NOT_SHOWN } from "../../model/not-shown.ts";
import { quoteJson } from "../../model/spellings.ts";
import { childOf, type Fields, hasText, hasUnknown, isFields, type Value } from "../../model/value.ts";

// A printed plan hides the parts of a value that stay the same. The source gives them, and they count for both sides.

export type Sides = [before: Value | undefined, after: Value | undefined];

const MAX_MATCHED_ITEMS = 200;

function isKnown(value: Value): boolean {
  return !hasText(value, (text) => text.includes(HOLE)) && !hasUnknown(value);
}

/** Whether the parts that the text shows are those of a value from the source. */
export function fitsShown(given: Value | undefined, shown: Value | undefined): boolean {
  if (shown === NOT_SHOWN) return true;
  if (isFields(shown) && isFields(given))
    return Object.keys(shown).every((key) => childOf(given, key) == null || fitsShown(childOf(given, key), shown[key]));
  if (Array.isArray(shown) && Array.isArray(given))
    return shown.length > MAX_MATCHED_ITEMS || shown.every((item) => given.some((other) => fitsShown(other, item)));
  const [document, givenDocument] = [parseStructure(shown), parseStructure(given)];
  if (document && givenDocument) return fitsShown(givenDocument, document);
  return agrees(given, shown) !== "no" || (typeof shown === "string" && agrees(given, shown.trimEnd()) !== "no");
}

function fillFields(before: Fields, after: Fields, given: Fields): Sides {
  const hides = Object.hasOwn(after, NOT_SHOWN);
  const sides = [new Map(Object.entries(before)), new Map(Object.entries(after))] as const;
  for (const [key, value] of Object.entries(given)) {
    const isHidden = hides && sides.every((side) => !side.has(key));
    if (isHidden && value === null) continue;
    const filled = isHidden
      ? [hiddenValue(value), hiddenValue(value)]
      : fill([childOf(before, key), childOf(after, key)], value);
    for (const [at, side] of sides.entries()) if (filled[at] !== undefined) side.set(key, filled[at]);
  }
  for (const side of sides) side.delete(NOT_SHOWN);
  return [Object.fromEntries(sides[0]), Object.fromEntries(sides[1])];
}

/** An unknown on both sides would read as a change, so a hole stands for what the source cannot tell. */
function hiddenValue(value: Value): Value {
  if (isKnown(value) || typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(hiddenValue);
  return isFields(value)
    ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, hiddenValue(part)]))
    : HOLE;
}

const hides = (value: Value | undefined): boolean => JSON.stringify(value ?? null).includes(NOT_SHOWN);

/** The items that the text does not show are those of the source that fit none that it does show. */
function fillItems(before: Value[], after: Value[], given: Value[]): Sides {
  const isInPlace = after.length === given.length && after.every((item, at) => fitsShown(given[at], item));
  if (!isInPlace && given.length > MAX_MATCHED_ITEMS) return [before, after];
  const left = [...given];
  const takeFor = (item: Value): Value | undefined => {
    const at = item === NOT_SHOWN ? -1 : left.findIndex((other) => fitsShown(other, item));
    return at < 0 ? undefined : left.splice(at, 1)[0];
  };
  const matches = isInPlace ? given : after.map(takeFor);
  const unshown = (isInPlace ? given.filter((_, at) => after[at] === NOT_SHOWN) : left).map(hiddenValue);
  const [old, now] = [[...before], [...after]];
  // An item that changes inside hides the same parts on both sides, so they pair up in order.
  const partial = (items: Value[]): number[] =>
    [...items.keys()].filter((at) => items[at] !== NOT_SHOWN && hides(items[at]));
  const partners = partial(before);
  for (const [turn, at] of partial(after).entries()) {
    const partner = partners[turn] ?? -1;
    const [oldItem, newItem] = fill([before[partner], after[at]], matches[at]);
    if (oldItem !== undefined && newItem !== undefined) [old[partner], now[at]] = [oldItem, newItem];
  }
  const withUnshown = (items: Value[]): Value[] => {
    let taken = 0;
    const filled = items.map((item) => (item === NOT_SHOWN ? (unshown[taken++] ?? HOLE) : item));
    // Hidden blocks are only counted, and hold no place in their list.
    return taken === 0 && unshown.every(isFields) ? [...filled, ...unshown] : filled;
  };
  return [withUnshown(old), withUnshown(now)];
}

function fillText(before: string, after: string, given: string): Sides {
  const [old, now, document] = [before, after, given].map(parseStructure);
  if (old && now && document) {
    const spell = (value: Value | undefined): string =>
      JSON.stringify(value).replace(/"(?:[^"\\]|\\.)*"/g, (text) => quoteJson(JSON.parse(text)));
    const [oldText, newText] = fill([old, now], document).map(spell);
    // Where the source gives this very document, it also gives its layout.
    return hides(after)
      ? [oldText, isKnown(given) && agrees(given, newText) === "yes" ? given : newText]
      : [before, after];
  }
  // The CLI trims a text of several lines, and the reader ends each with a line break.
  return after.endsWith("\n") && !given.endsWith("\n")
    ? [before.replace(/\n$/, ""), after.slice(0, -1)]
    : [before, after];
}

/** Fills the hidden parts of both sides of a change with those of the value that the source gives. */
export function fill([before, after]: Sides, given: Value | undefined): Sides {
  if (typeof before === "string" && typeof after === "string" && typeof given === "string")
    return fillText(before, after, given);
  // A nested block is a list in the syntax, and may be an object in the plan.
  const object = Array.isArray(given) && given.length === 1 ? given[0] : given;
  if (isFields(before) && isFields(after) && isFields(object)) return fillFields(before, after, object);
  if (Array.isArray(before) && Array.isArray(after) && Array.isArray(given)) return fillItems(before, after, given);
  return [before, after];
}
