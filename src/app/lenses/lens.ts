import type { Review, Stack } from "../../model/review.ts";
import type { Scene } from "../../query/graph/picture.ts";
import type { WhatIf } from "../../query/lenses/scope.ts";
import type { Explanation, FindingCard, Overview, Phrase } from "../../report/answers.ts";
import type { Absent } from "../../report/sentences/absence.ts";

export interface LensContext {
  review: Review;
  stack: Stack;
  whatIf: WhatIf;
  /** The instances that pass the reader's filters, when any is set. */
  only?: ReadonlySet<number>;
  /** Of those instances. */
  overview(): Overview;
}

/** What stands in the left pane. */
export interface Answer extends Overview {
  /** Its sections come from a `LensReport`, so their entries may be cards. */
  isReport?: boolean;
  /** By cause id: the findings that stand with that cause, and not in `findings`. */
  raised?: Map<string | undefined, FindingCard[]>;
  /** The earlier configuration would prove the causes. */
  offersProof?: boolean;
  /** The reader may pick targets, above the rest. */
  offersWhatIf?: boolean;
}

/** The headline, notices and findings are the plan's, unless a lens gives its own. */
export type LensAnswer = Partial<Answer> & Pick<Answer, "sections">;

/** One question about a stack. Folding, layout, drawing and lists are the same for every lens. */
export interface Lens {
  /** Stands in links, so it never changes. */
  id: string;
  name: string;
  /** What a picture with no cards has none of. */
  empty: Absent;
  appliesTo(stack: Stack): boolean;
  count(stack: Stack): number | undefined;
  answer(context: LensContext, overview: Overview): LensAnswer;
  scene(context: LensContext): Scene;
  /** The links to light and label for the selected instance. */
  chain(context: LensContext, explanation: Explanation): number[];
  /** What the picture says of the selected instance, where its explanation does not. */
  note?(context: LensContext, instance: number): Phrase[];
}
