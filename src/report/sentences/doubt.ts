import type { Cause } from "../../model/cause.ts";
import type { Link } from "../../model/link.ts";
import type { Stack } from "../../model/review.ts";
import { isShownFields } from "../../model/shown.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { attribute } from "./names.ts";

type Hider = NonNullable<Link["hiddenBy"]>;

const WHY_GUESSED: Record<Hider, Phrase> = {
  local: say`whyplan cannot see inside a local`,
  "dynamic-block": say`whyplan cannot see inside a ${code("dynamic")} block`,
  expression: say`whyplan cannot follow an expression`,
  lifecycle: say`whyplan cannot see inside a ${code("lifecycle")} block`,
  "no-configuration": say`this file does not show the configuration`,
};

export const BETTER_INPUT: Phrase = say`To be sure, open the saved plan (${code("plan -out")}), or add the ${code(".tf")} files with ${code("--source")} or as a dropped folder.`;

/** Follows the sentence of a guess. */
export function hiddenClause({ kind, evidence, hiddenBy }: Link): Phrase | undefined {
  if (evidence !== "inferred") return undefined;
  if (kind !== "root") return hiddenBy && say` This is a guess: ${WHY_GUESSED[hiddenBy]}.`;
  return hiddenBy && say` It may start further back: ${WHY_GUESSED[hiddenBy]}.`;
}

/**
 * A text, or an object in a JSON file, is traced as a whole. Without the earlier configuration, only a single value in
 * a decoded file has a line of its own.
 */
export function isLineGuessed({ certainty, edited, detail: { kind, inFile, after } }: Cause, file: string): boolean {
  if (certainty !== "likely" || edited?.length || (kind !== "file" && !file.endsWith(".json"))) return false;
  const isValue = after !== undefined && after !== null && !Array.isArray(after) && !isShownFields(after);
  return !isValue || (kind === "file" && inFile === undefined);
}

/** Says why some steps are guesses, and which input would make them certain. */
export function guessCaveat(stack: Stack): Phrase {
  switch (stack.detail.configuration) {
    case "references":
      return say`Some steps are guesses, because plan JSON keeps only the references in each argument, and no locals, dynamic blocks or lifecycle. ${BETTER_INPUT}`;
    case "none":
      return say`Some steps are guesses, because this file holds no configuration. ${BETTER_INPUT}`;
    case "partial-source":
      return say`Some steps are guesses, because part of the source was missing or could not be read. Add the missing files to be sure.`;
    case "source":
      return say`Some steps are guesses: the source allows more than one explanation, and a plan does not hold the earlier configuration. Check the diff of the code to be sure.`;
  }
}

export function hiddenEditCaveat(stack: Stack, { into }: Link): Phrase {
  const advice = stack.detail.configuration === "source" ? say`Check the diff of the code to be sure.` : BETTER_INPUT;
  return say`${attribute(into)} is entirely unknown, so the plan would not show an edit to it. ${advice}`;
}
