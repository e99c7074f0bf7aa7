import * as v from "valibot";
import { nestsWithin } from "../model/json.ts";
import { type Review, ReviewSchema } from "../model/review.ts";
import { isMarker, type Marker, type Shown } from "../model/shown.ts";
import { brokenPart } from "./integrity.ts";
import { damaged } from "./refusals.ts";
import { upgraded } from "./upgrade.ts";
import { valuesOf } from "./values.ts";

/** Above what any plan that whyplan reads can give, and far below what overflows the stack. */
const MAX_NESTING = 600;

const text = v.optional(v.string());
const size = v.optional(v.number());
const MarkerSchema = v.variant("$", [
  v.strictObject({ $: v.picklist(["sensitive", "hidden"]) }),
  v.strictObject({ $: v.literal("number"), text: v.string() }),
  v.strictObject({
    $: v.literal("unknown"),
    workedOut: v.optional(v.unknown()),
    notNull: v.optional(v.boolean()),
    prefix: text,
    min: text,
    max: text,
    minLength: size,
    maxLength: size,
  }),
]);

function isWellFormed(value: Shown | undefined): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (!isMarker(value)) return Object.values(value).every(isWellFormed);
  const marker: Marker = value;
  return v.is(MarkerSchema, value) && (marker.$ !== "unknown" || isWellFormed(marker.workedOut));
}

/** Turns untrusted JSON into a Review that every query can follow safely, or throws a `Refusal`. */
export function validReview(data: unknown): Review {
  if (!nestsWithin(data, MAX_NESTING)) throw damaged(`it nests more than ${MAX_NESTING} levels deep`);
  const result = v.safeParse(ReviewSchema, upgraded(data), { abortEarly: true });
  if (!result.success) throw damaged(`${v.getDotPath(result.issues[0])?.slice(0, 100)} does not fit the format`);
  const review = result.output;
  if (review.stacks.length === 0) throw damaged("it holds no plan");
  for (const stack of review.stacks) {
    const part = brokenPart(stack);
    if (part) throw damaged(`its ${part} do not hold together`);
    if (!valuesOf(stack).every(isWellFormed)) throw damaged("one of its values does not fit the format");
  }
  return review;
}
