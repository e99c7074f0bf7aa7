import type { Edit } from "../../language/edits/edit.ts";
import type { Certainty, Untied } from "../../model/cause.ts";
import type { AllClear } from "./claims.ts";
import { isUpgrade, type Step } from "./trials.ts";

/** What the earlier configuration says of one root. */
export interface Attribution {
  /** The edits that it comes from. Having found none says nothing: only `clear` does. */
  edits: Edit[];
  /** The evidence that it is not from this change. */
  clear?: AllClear;
  /** Why whyplan cannot tell. */
  untied?: Untied;
  /** What the cause is named after. Without it, the cause keeps the name that the plan alone gives it. */
  step?: Step;
  certainty?: Certainty;
  /** It makes the change only together with other edits. */
  isJoint?: boolean;
  /** Those of an upgraded module's own edits that account for it. */
  inModule?: Edit[];
}

export const NO_EDIT_FOUND: Attribution = { edits: [] };

export const untied = (reason: Untied): Attribution => ({ edits: [], untied: reason });

export function fromStep(step: Step, certainty: Certainty): Attribution {
  return { edits: isUpgrade(step) ? step.edits : [step], step, certainty };
}
