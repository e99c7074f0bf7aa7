import type { Stack } from "../../model/review.ts";
import { targetsForCause } from "../../query/lenses/cause-targets.ts";
import type { WhatIf } from "../../query/lenses/scope.ts";
import type { Section } from "../answers.ts";
import { say } from "../phrase.ts";
import { rowsOf } from "../rows.ts";
import { absenceOf } from "../sentences/absence.ts";
import { changesText, section } from "./lens-report.ts";

/** What else comes along, when the addresses are those that whyplan offered for a cause. */
export function causeTargetsSections(stack: Stack, { cause, addresses }: WhatIf): Section[] {
  if (cause === undefined) return [];
  const offered = targetsForCause(stack, cause);
  if (String(offered.addresses) !== String(addresses)) return [];
  const { dragged } = offered;
  const text =
    dragged.length > 0
      ? say`These targets apply all changes of that cause, and ${{ strong: "also include" }} ${changesText(stack, dragged)} from other causes:`
      : say`These targets apply all changes of that cause. ${absenceOf(stack, "draggedAlong").text}`;
  return section("One cause", [{ text, rows: rowsOf(stack, dragged) }]);
}
