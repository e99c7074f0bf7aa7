import type { Stack } from "../../model/review.ts";
import { causesLens } from "./causes.ts";
import { deferredLens } from "./deferred.ts";
import { everythingLens } from "./everything.ts";
import type { Lens } from "./lens.ts";
import { orderLens } from "./order.ts";
import { sourceLens, stateSourceLens } from "./source.ts";
import { targetingLens } from "./targeting.ts";
import { unknownsLens } from "./unknowns.ts";

/** In the order of their tabs. A stack opens in the first that applies to it. */
const LENSES: Lens[] = [
  causesLens,
  sourceLens,
  deferredLens,
  unknownsLens,
  targetingLens,
  orderLens,
  everythingLens,
  stateSourceLens,
];

export function lensesFor(stack: Stack): Lens[] {
  return LENSES.filter((lens) => lens.appliesTo(stack));
}

export function lensOf(stack: Stack, id: string): Lens {
  return lensesFor(stack).find((lens) => lens.id === id) ?? everythingLens;
}
