import { NO_WHAT_IF } from "../../query/lenses/scope.ts";
import { NO_FILTERS } from "../state/view.ts";
import type { Queries } from "./queries.ts";

/** Asks what the page asks before it can draw a review. */
export function rehearse(queries: Queries): void {
  const { lenses = [], firstSelection = 0 } = queries.summary().stacks[0] ?? {};
  const lens = lenses[0]?.id ?? "";
  const question = { stack: 0, lens, filters: NO_FILTERS, whatIf: NO_WHAT_IF };
  queries.answer(question);
  queries.drawing({ ...question, folds: {} }, { room: { x: 600, y: 600 } }, firstSelection);
  queries.explained(0, firstSelection, NO_FILTERS);
}
