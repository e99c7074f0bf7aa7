import { orderScene } from "../../query/graph/lens-scenes.ts";
import { orderNote } from "../../report/lenses/notes.ts";
import { appliedOrderReport, withStepTags } from "../../report/progress/applied-order.ts";
import { causesLens } from "./causes.ts";
import type { Lens } from "./lens.ts";
import { answerFrom } from "./reported.ts";

export const orderLens: Lens = {
  id: "order",
  name: "Apply order",
  empty: "steps",
  appliesTo: causesLens.appliesTo,
  count: () => undefined,
  answer: (context) => answerFrom(context, appliedOrderReport(context.stack)),
  scene: ({ stack, only }) => withStepTags(stack, orderScene(stack, only)),
  chain: () => [],
  note: ({ stack }, instance) => orderNote(stack, instance),
};
