import { remember, unique } from "../../model/collections.ts";
import type { Severity } from "../../model/finding.ts";
import type { Review, Stack } from "../../model/review.ts";
import { type CauseInStack, causesAcross, isQuiet, worstFirst } from "../../query/stacks.ts";
import type { CauseCard, Counts, Overview, Phrase } from "../answers.ts";
import { plainText, plural, say } from "../phrase.ts";
import { sumCounts } from "../rows.ts";
import { overviewOf } from "./index.ts";

export interface StackEntry {
  /** Into the Review's stacks. Missing for an input that could not be read. */
  stack?: number;
  name: string;
  severity?: Severity;
  /** "7 changes, 1 cause" */
  headline: string;
  /** "targeted", "2 dangers" */
  flags: string[];
  /** Its gist, or why it could not be read. */
  text: Phrase;
  /** The title of its first danger. */
  danger?: Phrase;
  counts: Counts;
}

export interface SharedCause {
  title: Phrase;
  /** Only where it reads the same in all of them. */
  change?: Phrase;
  counts: Counts;
  /** The worst stack first. */
  members: { stack: number; name: string; card: CauseCard }[];
}

export interface StacksOverview {
  /** "5 stacks: 3 to review, 1 unchanged, 1 unreadable" */
  headline: string;
  counts: Counts;
  /** The worst first. An unreadable input leads, since it may hide anything. */
  entries: StackEntry[];
  unchanged: { stack: number; name: string }[];
  shared: SharedCause[];
}

function entryOf(stack: Stack, position: number, { headline, gist, counts, findings }: Overview): StackEntry {
  const { name, errored, incomplete, mode, gap, apply } = stack.detail;
  // Findings that read alike are shown as one, and so are counted as one.
  const open = (severity: Severity): number =>
    findings.filter((card) => card.severity === severity && !card.accepted).length;
  const [dangers, warnings] = [open("danger"), open("warning")];
  const flags = [
    errored && "planning failed",
    !!gap && !errored && "cut off",
    apply && apply.result !== "succeeded" && (apply.result === "failed" ? "apply failed" : "apply unfinished"),
    mode === "destroy" && "destroy plan",
    stack.targeting ? "targeted" : incomplete && !errored && "incomplete",
    dangers > 0 && plural(dangers, "danger"),
    warnings > 0 && plural(warnings, "warning"),
  ].filter((flag) => typeof flag === "string");
  const severity =
    errored || gap || apply?.result === "failed" || mode === "destroy" || dangers > 0
      ? "danger"
      : flags.length > 0
        ? "warning"
        : undefined;
  const danger = dangers > 0 ? findings[0]?.title : undefined;
  return { stack: position, name, severity, headline, flags, text: gist, danger, counts };
}

function sharedCause(members: SharedCause["members"]): SharedCause {
  const cards = members.map(({ card }) => card);
  const changes = unique(cards.map(({ change = [] }) => plainText(change)));
  const titles = unique(cards.map(({ title }) => plainText(title)));
  const title = cards[0]?.title ?? [];
  return {
    // A title may count its own stack's resources.
    title:
      titles.length === 1
        ? title
        : title.map((span) => (typeof span === "string" ? span.replace(/ on [\d,]+ resources/, "") : span)),
    change: changes.length === 1 ? cards[0]?.change : undefined,
    counts: sumCounts(cards.map(({ counts }) => counts)),
    members,
  };
}

function headlineOf({ stacks, detail: { unreadable } }: Review): string {
  const parts: [number, string][] = [
    [stacks.filter((stack) => !stack.detail.errored && !isQuiet(stack)).length, "to review"],
    [stacks.filter(isQuiet).length, "unchanged"],
    [stacks.filter(({ detail }) => detail.errored).length, "failed"],
    [unreadable.length, "unreadable"],
  ];
  const told = parts.filter(([count]) => count > 0).map(([count, words]) => `${count} ${words}`);
  return [plural(stacks.length + unreadable.length, "stack"), told.join(", ")].filter(Boolean).join(": ");
}

/** All stacks at a glance. */
export function stacksOverview(review: Review): StacksOverview {
  const ranked = worstFirst(review).flatMap((position) => {
    const stack = review.stacks[position];
    return stack ? [{ position, stack, quiet: isQuiet(stack), overview: overviewOf(review, stack) }] : [];
  });
  const byPosition = new Map(ranked.map((one) => [one.position, one]));
  const cards = new Map<number, Map<string, CauseCard>>();
  const memberOf = ({ stack, cause }: CauseInStack): SharedCause["members"] => {
    const held = byPosition.get(stack);
    const card = remember(cards, stack, () => new Map(held?.overview.causes.map((one) => [one.id, one]))).get(cause.id);
    return held && card ? [{ stack, name: held.stack.detail.name, card }] : [];
  };
  const unreadable = review.detail.unreadable.map(
    ({ name, message }): StackEntry => ({
      name,
      severity: "danger",
      headline: "Could not be read",
      flags: [],
      text: say`${message}`,
      counts: [],
    }),
  );
  return {
    headline: headlineOf(review),
    counts: sumCounts(ranked.map(({ overview }) => overview.counts)),
    entries: [
      ...unreadable,
      ...ranked.filter(({ quiet }) => !quiet).map((one) => entryOf(one.stack, one.position, one.overview)),
    ],
    unchanged: ranked
      .filter(({ quiet }) => quiet)
      .map(({ position, stack }) => ({ stack: position, name: stack.detail.name })),
    shared: causesAcross(review)
      .map((group) => group.flatMap(memberOf))
      .filter((members) => members.length > 1)
      .map(sharedCause),
  };
}
