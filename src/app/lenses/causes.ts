import { causesScene } from "../../query/graph/scenes.ts";
import type { Lens } from "./lens.ts";

export const causesLens: Lens = {
  id: "causes",
  name: "Causes",
  empty: "No resource changes in this plan.",
  appliesTo: (stack) => stack.detail.input !== "state",
  count: (stack) => stack.causes.length,
  answer: (_context, { causes, sections }) => ({ causes, sections }),
  scene: ({ stack, only }) => causesScene(stack, only),
  chain: (_context, { chains }) => chains.flatMap((chain) => chain.links),
};
