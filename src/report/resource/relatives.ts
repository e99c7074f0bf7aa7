import type { Stack } from "../../model/review.ts";
import { type Relatives, relativesOf } from "../../query/relatives.ts";
import type { Row } from "../answers.ts";
import { rowsOf } from "../rows.ts";

export type RelativeRows = Record<keyof Relatives, Row[]>;

export function relativeRows(stack: Stack, instance: number, direction: "upstream" | "downstream"): RelativeRows {
  const { direct, further, byBlock } = relativesOf(stack, instance, direction);
  return { direct: rowsOf(stack, direct), further: rowsOf(stack, further), byBlock: rowsOf(stack, byBlock) };
}
