import { unique } from "../model/collections.ts";
import { NOT_SHOWN } from "../model/not-shown.ts";
import { fieldOf } from "../model/printable/sides.ts";
import type { Vocabulary } from "../model/printable/words.ts";
import { isShownFields, type Shown } from "../model/shown.ts";
import { isSame, isUnknown, type Side } from "../model/shown-shape.ts";
import { HIDDEN } from "./hidden-texts.ts";

/** One part of an object: as last saved, as the refresh found it, and as planned. */
export type Stages = [saved: Side, refreshed: Side, planned: Side];

const mapStages = (stages: Stages, map: (side: Side) => Side): Stages => stages.map(map) as Stages;

function inFields(whole: Stages, cut: Stages, printed: Vocabulary): Stages {
  const keys = unique([...whole, ...cut].flatMap((side) => (isShownFields(side) ? Object.keys(side) : [])));
  const parts = keys.map((key) => {
    const part = (side: Side): Side => fieldOf(side, key);
    return { key, stages: withDrift(mapStages(whole, part), mapStages(cut, part), printed) };
  });
  return [0, 1, 2].map((at) =>
    Object.fromEntries(parts.flatMap(({ key, stages }) => (stages[at] === undefined ? [] : [[key, stages[at]]]))),
  ) as Stages;
}

function inItems(whole: Stages, cut: Stages, length: number, printed: Vocabulary): Stages {
  const parts = Array.from({ length }, (_, index) => {
    const item = (side: Side): Side => (Array.isArray(side) ? side[index] : undefined);
    return withDrift(mapStages(whole, item), mapStages(cut, item), printed);
  });
  return [0, 1, 2].map((at): Shown => parts.map((stages) => stages[at] ?? NOT_SHOWN)) as Stages;
}

/**
 * Adds what drifted to `cut`, the part of the change that Terraform prints. It prints drift only where that leads to a
 * change, so other drift is named and not quoted.
 */
export function withDrift(whole: Stages, cut: Stages, printed: Vocabulary): Stages {
  const [saved, refreshed, planned] = whole;
  if (isSame(saved, refreshed)) return [cut[1], cut[1], cut[2]];
  if (isSame(saved, planned)) return [cut[2], cut[1], cut[2]];
  if (whole.every(isShownFields)) return inFields(whole, cut, printed);
  const length = Array.isArray(saved) ? saved.length : 0;
  if (length > 0 && whole.every((side) => Array.isArray(side) && side.length === length))
    return inItems(whole, cut, length, printed);
  const [old, now, next] = mapStages(whole, (side) => side && printed.value(side));
  return [isSame(old, now) ? HIDDEN : old, now, isUnknown(cut[2]) ? cut[2] : next];
}
