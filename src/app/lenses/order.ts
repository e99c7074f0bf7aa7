import { orderScene } from "../../query/graph/lens-scenes.ts";
import { orderNote } from "../../report/lenses/notes.ts";
import { orderReport } from "../../report/lenses/order.ts";
import { causesLens } from "./causes.ts";
import type { Lens } from "./lens.ts";
import { answerFrom } from "./reported.ts";

export const orderLens: Lens = {
  id: "order",
  name: "Apply order",
  empty: "Apply has no steps to order.",
  appliesTo: causesLens.appliesTo,
  count: () => undefined,
  answer: (context) => answerFrom(context, orderReport(context.stack)),
  scene: ({ stack, only }) => orderScene(stack, only),
  chain: () => [],
  note: ({ stack }, instance) => orderNote(stack, instance),
};
