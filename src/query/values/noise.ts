import { isShownFields, type Shown } from "../../model/shown.ts";
import { isBlank, type Side } from "../../model/shown-shape.ts";
import { type Difference, NULL_AGAINST_EMPTY, ONLY_ORDER } from "./compare.ts";

const isNothing = (side: Side): boolean => !side || isBlank(side);

/** What providers do by themselves: they swap unset for empty or false, reorder, and add defaults to documents. */
export function looksLikeNoise({ path, before, after, note, embedded }: Difference): boolean {
  if (note) return note === NULL_AGAINST_EMPTY || note === ONLY_ORDER;
  // A zero or false in a list is an item like any other.
  if (typeof path.at(-1) === "number" && typeof (before ?? after) !== "object") return false;
  const isUnset = (before ?? null) === null || (after ?? null) === null;
  return isUnset && ((isNothing(before) && isNothing(after)) || (!!embedded && before === true));
}

function withoutEmptyFields(value: Shown): Shown {
  if (Array.isArray(value)) return value.map(withoutEmptyFields);
  if (!isShownFields(value)) return value;
  const filled = Object.entries(value).filter(([, field]) => field !== null && !isBlank(field));
  return filled.length > 0 ? Object.fromEntries(filled.map(([key, field]) => [key, withoutEmptyFields(field)])) : value;
}

/** A nested block that is added or removed is shown without the attributes that it leaves empty. */
export function trimmed(difference: Difference): Difference {
  const { before, after, path, embedded } = difference;
  if (embedded || typeof path.at(-1) !== "number" || (before !== undefined && after !== undefined)) return difference;
  return { ...difference, before: before && withoutEmptyFields(before), after: after && withoutEmptyFields(after) };
}
