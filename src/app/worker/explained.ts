import { unique } from "../../model/collections.ts";
import type { Link } from "../../model/link.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { isChange, shownAction } from "../../query/actions.ts";
import { indexOf } from "../../query/stack-index.ts";
import { decodedEntry } from "../../query/values/document.ts";
import type { CauseCard, Explanation, Overview, Phrase, Row } from "../../report/answers.ts";
import { type RelativeRows, relativeRows } from "../../report/resource/relatives.ts";
import { rowsOf } from "../../report/rows.ts";
import { absenceOf } from "../../report/sentences/absence.ts";

export interface Explained {
  explanation: Explanation;
  causes: Omit<CauseCard, "rows">[];
  dependsOn: RelativeRows;
  dependents: RelativeRows;
  /** Where the graph's arrows from its card lead, although no change follows from it. */
  arrows: { readers: Row[]; waiters: Row[]; ofOthers: boolean; none: Phrase };
  /** The instances of the same block with the same action that pass the filters. */
  alike: number[];
  /** Set while there are filters. */
  filter?: { hidesIt: boolean };
}

function arrowsOf(stack: Stack, instance: number, alike: number[]): Explained["arrows"] {
  const { sourcesWith, linksFrom, dependentsOf, blockOf, ofBlock } = indexOf(stack);
  const changes = (other: number): boolean => isChange(stack.instances[other] as Instance);
  const readersOf = (instances: number[]): number[] =>
    unique(instances.flatMap(sourcesWith))
      .flatMap(linksFrom)
      .map((link) => stack.detail.links[link] as Link)
      .flatMap(({ kind, to }) => (kind !== "same" && kind !== "ignored" && changes(to) ? [to] : []));
  const readers = new Set(readersOf([instance]));
  const { action } = stack.instances[instance] as Instance;
  // What is created or destroyed together is joined by its dependencies.
  const waiters = (action === "create" || action === "delete" ? dependentsOf(blockOf(instance)) : [])
    .flatMap(ofBlock)
    .filter((other) => stack.instances[other]?.action === action && !readers.has(other));
  return {
    readers: rowsOf(stack, readers),
    waiters: rowsOf(stack, waiters),
    ofOthers: readersOf(alike).length > 0,
    none: absenceOf(stack, "effects").text,
  };
}

/** Only the app decodes base64: a log or a comment shows no more of a value than Terraform does. */
function decoded(explanation: Explanation): Explanation {
  const { diff } = explanation;
  const [changes = [], unchanged = [], drift = []] = [diff.changes, diff.unchanged, diff.drift].map((entries) =>
    entries.map(decodedEntry),
  );
  return { ...explanation, diff: { ...diff, changes, unchanged, drift } };
}

/** All that the explanation pane shows of an instance. `only` holds those that pass the filters. */
export function explainedOf(
  stack: Stack,
  whole: Overview,
  explanation: Explanation,
  only?: ReadonlySet<number>,
): Explained {
  const { instance } = explanation;
  const { ofBlock, blockOf } = indexOf(stack);
  const actionOf = (other: number): string => shownAction(stack.instances[other] as Instance);
  const alike = ofBlock(blockOf(instance)).filter((other) => actionOf(other) === actionOf(instance));
  return {
    explanation: decoded(explanation),
    causes: whole.causes.flatMap(({ rows: _, ...card }) =>
      stack.instances[instance]?.causes.includes(card.id) ? [card] : [],
    ),
    dependsOn: relativeRows(stack, instance, "upstream"),
    dependents: relativeRows(stack, instance, "downstream"),
    arrows: arrowsOf(stack, instance, alike),
    alike: alike.filter((other) => !only || only.has(other)),
    filter: only && { hidesIt: !only.has(instance) },
  };
}
