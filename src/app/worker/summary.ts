import type { Instance, Stack } from "../../model/review.ts";
import type { Opened } from "../../open/index.ts";
import { actionRank } from "../../query/actions.ts";
import { openFindings, worstFirst } from "../../query/stacks.ts";
import type { Overview } from "../../report/answers.ts";
import { lensesFor } from "../lenses/index.ts";
import type { StackSummary, Summary } from "./protocol.ts";

function nameOf({ address, deposed }: Instance): string {
  return deposed ? `${address} (deposed ${deposed})` : address;
}

function summariseStack(stack: Stack, index: number, overview: Overview): StackSummary {
  const { label, headline, gist, counts, causes } = overview;
  const worstRows = causes.flatMap((cause) => cause.rows.slice(0, 1));
  return {
    index,
    name: stack.detail.name,
    label,
    headline,
    gist,
    counts,
    dangers: openFindings(stack, "danger"),
    lenses: lensesFor(stack).map(({ id, name, empty, count }) => ({ id, name, empty, count: count(stack) })),
    names: stack.instances.map(nameOf),
    firstSelection: worstRows.sort((a, b) => actionRank(a.action) - actionRank(b.action))[0]?.instances[0],
  };
}

export function summarise({ review, view, canReveal }: Opened, overviewOf: (stack: Stack) => Overview): Summary {
  const stacks = review.stacks.map((stack, index) => summariseStack(stack, index, overviewOf(stack)));
  return {
    stacks,
    worstFirst: worstFirst(review),
    unreadable: review.detail.unreadable,
    canReveal,
    view: view?.toString() ?? "",
  };
}
