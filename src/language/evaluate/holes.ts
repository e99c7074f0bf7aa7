import { isFields, UNKNOWN, Unknown, type Value } from "../../model/value.ts";
import { HOLE } from "./term.ts";

/** Unknown, or a text with an unknown part. */
export const isOpen = (value: Value | undefined): boolean =>
  value instanceof Unknown || (typeof value === "string" && value.includes(HOLE));

/** A text with a hole is unknown as a whole, as it is in a plan. */
export function asPlanned(value: Value): Value {
  if (typeof value === "string") return value.includes(HOLE) ? UNKNOWN : value;
  if (Array.isArray(value)) return value.map(asPlanned);
  return isFields(value)
    ? Object.fromEntries(Object.entries(value).map(([key, field]) => [key, asPlanned(field)]))
    : value;
}
