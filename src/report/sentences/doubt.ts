import type { Link } from "../../model/link.ts";
import type { Stack } from "../../model/review.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { attribute } from "./names.ts";

type Hider = NonNullable<Link["hiddenBy"]>;

const HIDERS: Record<Hider, Phrase> = {
  local: say`a local`,
  "dynamic-block": say`a ${code("dynamic")} block`,
  expression: say`an expression`,
  lifecycle: say`a ${code("lifecycle")} block`,
  "no-configuration": say`missing configuration`,
};

export const BETTER_INPUT: Phrase = say`The saved plan (${code("plan -out")}), or this file together with its ${code(".tf")} files, would tell.`;

/** Follows the sentence of a guess. */
export function hiddenClause({ kind, evidence, hiddenBy }: Link): Phrase | undefined {
  if (evidence !== "inferred") return undefined;
  if (kind !== "root") return hiddenBy && say` This is a guess: ${HIDERS[hiddenBy]} hides the way.`;
  return hiddenBy && say` It may start further back: ${HIDERS[hiddenBy]} hides the way.`;
}

/** Which input would settle a guess. */
export function guessCaveat(stack: Stack): Phrase {
  switch (stack.detail.configuration) {
    case "references":
      return say`Some steps are guesses, because plan JSON keeps only the references in each argument, and no locals, dynamic blocks or lifecycle. ${BETTER_INPUT}`;
    case "none":
      return say`Some steps are guesses, because this file holds no configuration. ${BETTER_INPUT}`;
    case "partial-source":
      return say`Some steps are guesses, because part of the source was missing or could not be read. The whole source may tell.`;
    case "source":
      return say`Some steps are guesses: the source leaves more than one way open, and a plan does not hold the earlier configuration. The diff of the code would tell.`;
  }
}

export function hiddenEditCaveat(stack: Stack, { into }: Link): Phrase {
  const advice = stack.detail.configuration === "source" ? say`The diff of the code would tell.` : BETTER_INPUT;
  return say`${attribute(into)} is wholly unknown, so an edit could hide in it. ${advice}`;
}
