import { unknownsScene } from "../../query/graph/lens-scenes.ts";
import { spreadOf } from "../../query/lenses/unknowns.ts";
import { unknownsNote } from "../../report/lenses/notes.ts";
import { unknownsReport } from "../../report/lenses/unknowns.ts";
import { causesLens } from "./causes.ts";
import type { Lens } from "./lens.ts";
import { answerFrom } from "./reported.ts";

export const unknownsLens: Lens = {
  id: "unknowns",
  name: "Unknowns",
  empty: "unknowns",
  appliesTo: causesLens.appliesTo,
  count: () => undefined,
  answer: (context) => answerFrom(context, unknownsReport(context.stack)),
  scene: ({ stack, only }) => unknownsScene(stack, only),
  chain: (context, explanation) => [
    ...causesLens.chain(context, explanation),
    ...spreadOf(context.stack, explanation.instance),
  ],
  note: ({ stack }, instance) => unknownsNote(stack, instance),
};
