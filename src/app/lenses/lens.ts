import type { Stack } from "../../model/review.ts";
import type { Scene } from "../../query/graph/picture.ts";
import type { CauseCard, Explanation, Overview, Section } from "../../report/answers.ts";

export interface LensContext {
  stack: Stack;
  /** The instances that pass the reader's filters, when any is set. */
  only?: ReadonlySet<number>;
}

/** What stands in the left pane, under the headline, notices and findings. */
export interface LensAnswer {
  causes?: CauseCard[];
  sections: Section[];
}

/** One question about a stack. Folding, layout, drawing and lists are the same for every lens. */
export interface Lens {
  /** Stands in links, so it never changes. */
  id: string;
  name: string;
  /** Said in place of a picture that has no cards. */
  empty: string;
  appliesTo(stack: Stack): boolean;
  count(stack: Stack): number | undefined;
  answer(context: LensContext, overview: Overview): LensAnswer;
  scene(context: LensContext): Scene;
  /** The links to light and label for the selected instance. */
  chain(context: LensContext, explanation: Explanation): number[];
}
