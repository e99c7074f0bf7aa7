import { deferredScene } from "../../query/graph/lens-scenes.ts";
import { waitingReads } from "../../query/lenses/deferred.ts";
import { deferredReport } from "../../report/lenses/deferred.ts";
import { causesLens } from "./causes.ts";
import type { Lens } from "./lens.ts";
import { answerFrom } from "./reported.ts";

export const deferredLens: Lens = {
  id: "deferred",
  name: "Deferred reads",
  empty: "deferredReads",
  appliesTo: causesLens.appliesTo,
  count: (stack) => waitingReads(stack).length,
  answer: (context) => answerFrom(context, deferredReport(context.stack)),
  scene: ({ stack, only }) => deferredScene(stack, only),
  chain: causesLens.chain,
};
