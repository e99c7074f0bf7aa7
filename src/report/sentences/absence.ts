// Every sentence that says that something is not there, with what the input must cover for it to be true.

import type { Stack } from "../../model/review.ts";
import { holdsUnknown } from "../../model/shown-shape.ts";
import { isChange } from "../../query/actions.ts";
import { type Coverage, coverageOf, type Shortfall } from "../../query/coverage.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";

interface Claim {
  /** Said when the input covers all that it `needs`. */
  none: string;
  /** Otherwise follows "whyplan cannot tell whether". */
  whether: string;
  needs: (keyof Coverage)[];
  /** Less settles it for this stack: a plan that replaces nothing needs no source to show that nothing forces that. */
  isPlain?(stack: Stack, coverage: Coverage): boolean;
}

const lacks =
  (...actions: string[]) =>
  ({ instances }: Stack, { changes }: Coverage): boolean =>
    !changes && !instances.some(({ action }) => actions.includes(action));
const hasOneChange = ({ instances }: Stack): boolean => instances.filter(isChange).length <= 1;
const hasNoUnknown = ({ instances, detail }: Stack): boolean =>
  instances.every(
    (one) => !isChange(one) || one.action === "delete" || (one.detail.after && !holdsUnknown(one.detail.after)),
  ) && !detail.outputs.some(({ after }) => holdsUnknown(after));

const CLAIMS = {
  changes: { none: "No resource changes in this plan.", whether: "any resource changes", needs: ["changes"] },
  changesListed: { none: "None of them changes.", whether: "any of them changes", needs: ["configuration"] },
  resources: { none: "There are no resources here.", whether: "there are any resources", needs: ["resources"] },
  losses: {
    none: "Nothing is destroyed or replaced.",
    whether: "anything is destroyed or replaced",
    needs: ["changes"],
  },
  replacements: { none: "Nothing is replaced.", whether: "anything is replaced", needs: ["changes"] },
  steps: { none: "Apply creates, updates and destroys nothing.", whether: "apply has any step", needs: ["changes"] },
  waits: {
    none: "No step waits for another.",
    whether: "one step waits for another",
    needs: ["changes", "dependencies"],
    isPlain: (stack, { changes }) => !changes && hasOneChange(stack),
  },
  deferredReads: {
    none: "No data source waits for apply.",
    whether: "a data source waits for apply",
    needs: ["changes"],
  },
  costOfWait: {
    none: "This causes no update or replacement.",
    whether: "this causes an update or a replacement",
    needs: ["reasons"],
    isPlain: lacks("update", "replace"),
  },
  unknowns: {
    none: "No resource's argument takes a value that is unknown until apply.",
    whether: "an argument takes a value that is unknown until apply",
    needs: ["reasons"],
    isPlain: (stack, { changes }) => !changes && hasNoUnknown(stack),
  },
  forcedByUnknowns: {
    none: "That forces no replacement.",
    whether: "that forces a replacement",
    needs: ["reasons"],
    isPlain: lacks("replace"),
  },
  effects: {
    none: "Nothing else changes because of it.",
    whether: "anything else changes because of it",
    needs: ["configuration", "reasons"],
    isPlain: (stack, { configuration }) => !configuration && hasOneChange(stack),
  },
  dependents: { none: "Nothing depends on it.", whether: "anything depends on it", needs: ["dependencies"] },
  leftForLater: {
    none: "No change is left for later.",
    whether: "a change is left for later",
    needs: ["configuration"],
  },
  destroyedAlong: {
    none: "Only the targets are destroyed.",
    whether: "more than the targets is destroyed",
    needs: ["resources", "dependencies"],
    // A destroy follows what the state records.
    isPlain: ({ detail }, { resources }) => !resources && (detail.input === "state" || !!detail.hasAppliedDependencies),
  },
  draggedAlong: {
    none: "They include nothing else.",
    whether: "they include anything else",
    needs: ["configuration", "dependencies"],
  },
} satisfies Record<string, Claim>;

export type Absent = keyof typeof CLAIMS;

const ADD_SOURCE = say`open the saved plan, or add the ${code(".tf")} files`;
/** What is missing, and what would settle it. */
const SHORTFALLS: Record<Shortfall, [lack: string, cure: Phrase]> = {
  trimmed: ["this review holds only part of the plan", say`open the whole plan`],
  state: ["a state holds neither changes nor the configuration", say`open a plan`],
  failed: ["planning stopped at an error", say`fix it and plan again`],
  "cut-off": ["the text holds only part of the plan", say`open all of it`],
  unsure: ["the prediction is not sure of every resource", say`run a real plan`],
  targeted: ["this plan covers only its targets", say`run a full plan`],
  incomplete: ["this plan is incomplete", say`plan again after it is applied`],
  "no-configuration": ["this file does not show what refers to what", ADD_SOURCE],
  "references-only": ["plan JSON leaves out some references", ADD_SOURCE],
  "part-of-source": ["part of the source is missing", say`add the missing files`],
  unexplained: ["it found no cause for some changes", say`check the diff of the code`],
  unlisted: ["a printed plan does not list every resource", ADD_SOURCE],
};

/** The answer where whyplan has found nothing. */
export interface Absence {
  /** False if `text` says only that whyplan cannot tell. */
  isSure: boolean;
  text: Phrase;
}

export function cannotTell(what: string, shortfall: Shortfall): Phrase {
  const [lack, cure] = SHORTFALLS[shortfall];
  return say`whyplan cannot tell ${what}: ${lack}. To be sure, ${cure}.`;
}

/** What to say on finding none of something: that there is none, or else why this input cannot show that. */
export function absenceOf(stack: Stack, what: Absent): Absence {
  const { none, whether, needs, isPlain }: Claim = CLAIMS[what];
  const coverage = coverageOf(stack);
  const shortfall = needs.map((need) => coverage[need]).find(Boolean);
  if (!shortfall || isPlain?.(stack, coverage)) return { isSure: true, text: [none] };
  return { isSure: false, text: cannotTell(`whether ${whether}`, shortfall) };
}

/** The subject of a sentence such as "Nothing makes it wait", which rests on knowing every dependency. */
export const nothingIn = (stack: Stack): string =>
  coverageOf(stack).dependencies ? "Nothing that this input shows" : "Nothing";
