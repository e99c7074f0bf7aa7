import * as v from "valibot";
import { Refusal } from "../model/refusal.ts";
import { FORMAT_VERSION } from "../model/review.ts";
import { type Excerpt, ExcerptSchema } from "../model/review-parts.ts";
import { format1IdOf } from "./plan-id.ts";
import { damaged } from "./refusals.ts";

const text = v.optional(v.string());
const Format1CauseSchema = v.looseObject({
  detail: v.looseObject({ kind: v.string(), excerpt: v.optional(v.number()), rivals: v.optional(v.array(v.string())) }),
});
const Format1Schema = v.looseObject({
  stacks: v.array(
    v.looseObject({
      instances: v.array(
        v.looseObject({
          address: v.string(),
          deposed: text,
          action: v.string(),
          detail: v.looseObject({ unplanned: v.optional(v.literal(true)), fingerprint: text }),
        }),
      ),
      causes: v.array(Format1CauseSchema),
      detail: v.looseObject({ planId: text, excerpts: v.array(ExcerptSchema) }),
    }),
  ),
});

/** Format 1 proved nothing: the line of any cause that the plan does not state was a guess. */
function causeFromFormat1(cause: v.InferOutput<typeof Format1CauseSchema>, excerpts: Excerpt[]): object {
  const { kind, excerpt, rivals } = cause.detail;
  const origins = [excerpts[excerpt ?? -1] ?? []].flat().map(({ file, line }) => ({ file, line }));
  const certainty = /^(value|keys|unset|file|sensitivity|unexplained)$/.test(kind) ? "likely" : "only";
  return { ...cause, certainty, origins, detail: { ...cause.detail, candidates: rivals?.map((name) => ({ name })) } };
}

/** Format 2 works out a plan's id in another way, so the id that the review's marks use is written down. */
function fromFormat1(review: object): object {
  // Validation says what is wrong with it.
  if (!v.is(Format1Schema, review)) return { ...review, formatVersion: 2 };
  const stacks = review.stacks.map((stack) => ({
    ...stack,
    causes: stack.causes.map((cause) => causeFromFormat1(cause, stack.detail.excerpts)),
    detail: { ...stack.detail, planId: stack.detail.planId ?? format1IdOf(stack) },
  }));
  return { ...review, formatVersion: 2, stacks };
}

const TrimmedSchema = v.looseObject({
  stacks: v.array(v.looseObject({ detail: v.looseObject({}) })),
  detail: v.looseObject({ omitted: v.pipe(v.array(v.string()), v.includes("other-changes")) }),
});

/**
 * Format 3 can hold a prediction, which a reader of format 2 would show as a real plan. Each of its stacks also says
 * for itself that changes were left out.
 */
function fromFormat2(review: object): object {
  if (!v.is(TrimmedSchema, review)) return { ...review, formatVersion: 3 };
  const stacks = review.stacks.map((stack) => ({ ...stack, detail: { ...stack.detail, trimmed: true } }));
  return { ...review, formatVersion: 3, stacks };
}

/** By version: turns a Review of that version, not yet validated, into one of the next. */
const UPGRADES = new Map<number, (older: object) => object>([
  [1, fromFormat1],
  [2, fromFormat2],
]);

export function upgraded(data: unknown): object {
  if (typeof data !== "object" || data === null || !("formatVersion" in data)) throw damaged("it has no version");
  const { formatVersion } = data;
  if (typeof formatVersion !== "number") throw damaged("it has no version");
  if (formatVersion > FORMAT_VERSION) {
    throw new Refusal(
      `This review was made by a newer whyplan: its format is version ${formatVersion}, and this one reads up to ${FORMAT_VERSION}.`,
      "Update whyplan, or ask for the review as a page, which brings its own viewer.",
    );
  }
  let review: object = data;
  for (let version = formatVersion; version < FORMAT_VERSION; version++) {
    const upgrade = UPGRADES.get(version);
    if (!upgrade) throw damaged("its version never existed");
    review = upgrade(review);
  }
  return review;
}
