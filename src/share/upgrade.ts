import { Refusal } from "../model/refusal.ts";
import { FORMAT_VERSION } from "../model/review.ts";
import { damaged } from "./refusals.ts";

/** By version: turns a Review of that version, not yet validated, into one of the next. */
const UPGRADES = new Map<number, (older: object) => object>([[1, (review) => ({ ...review, formatVersion: 2 })]]);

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
