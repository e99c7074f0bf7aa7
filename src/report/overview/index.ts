import type { Cause } from "../../model/cause.ts";
import type { Review, Stack } from "../../model/review.ts";
import { type Evidence, weakest } from "../../model/review-parts.ts";
import { destroys, isChange, isOnPlanLine } from "../../query/actions.ts";
import { isDestroyedBy } from "../../query/chain.ts";
import { coverageOf } from "../../query/coverage.ts";
import { moduleCallOf } from "../../query/search.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { CauseCard, Overview, Phrase } from "../answers.ts";
import { doubtOf, proofNotices } from "../causes/certainty.ts";
import { idleNotices, idleSections } from "../edits/idle.ts";
import { editNoteOf, editNotices, moduleEditsOf } from "../edits/notes.ts";
import { findingCards, uncheckedNotices } from "../findings/index.ts";
import { formatCount, plural, say } from "../phrase.ts";
import { appliedAnswer, appliedSections } from "../progress/applied.ts";
import { sinceNotices, sinceSections } from "../progress/since.ts";
import { countsOf, rowsOf } from "../rows.ts";
import { absenceOf } from "../sentences/absence.ts";
import { toolName } from "../sentences/action.ts";
import { causeChange, causeTitle } from "../sentences/cause.ts";
import { forecastGist } from "../sentences/forecast.ts";
import { excerptAt } from "../sentences/names.ts";
import { joined } from "../sentences/nouns.ts";
import { accessClauses, accessSections } from "./access.ts";
import { causeAdvice } from "./advice.ts";
import { reviewNotices, stackNotices } from "./notices.ts";
import { unsureCount, unsureSections } from "./prediction.ts";
import { hasDrifted, planSections, stateSections } from "./sections.ts";

type Answer = Pick<Overview, "headline" | "gist" | "causes" | "sections">;

const PRECISION: Record<Stack["detail"]["configuration"], string> = {
  source: "with source",
  "partial-source": "with part of the source",
  references: "without source",
  none: "without configuration",
};

/** `only` narrows it to the instances that a search or filter lets through. */
export function overviewOf(review: Review, stack: Stack, only?: ReadonlySet<number>): Overview {
  const shown = [...stack.instances.keys()].filter((position) => !only || only.has(position));
  return {
    label: labelOf(stack),
    counts: countsOf(stack, shown),
    notices: [
      ...stackNotices(stack),
      ...uncheckedNotices(stack),
      ...reviewNotices(review),
      ...editNotices(stack),
      ...idleNotices(stack),
      ...proofNotices(stack),
      ...sinceNotices(stack),
    ].sort((a, b) => Number(b.severity === "danger") - Number(a.severity === "danger")),
    findings: findingCards(stack, only),
    ...(stack.detail.input === "state" ? stateAnswer(stack, shown, only) : planAnswer(stack, shown, only)),
    ...appliedAnswer(stack),
  };
}

export function labelOf(stack: Stack): string {
  const { name, version, input, configuration } = stack.detail;
  const printed = input === "printed-plan" ? "printed plan, " : "";
  if (stack.predicted) return `Prediction from ${name}`;
  return [
    name,
    `${toolName(stack)} ${version}`.trim(),
    input === "state" ? "state" : printed + PRECISION[configuration],
  ].join(" · ");
}

export function outOf(count: number, total: number, noun: string): string {
  return count === total ? plural(total, noun) : `${formatCount(count)} of ${plural(total, noun)}`;
}

function stateAnswer(stack: Stack, shown: number[], only?: ReadonlySet<number>): Answer {
  const modules = new Set(stack.instances.map(moduleCallOf));
  modules.delete("");
  const within = modules.size > 0 && !only ? `, ${plural(modules.size, "module")}` : "";
  return {
    headline: outOf(shown.length, stack.instances.length, "resource") + within,
    gist: say`A state shows what exists and what depends on what. A plan would show what changes, and why.`,
    causes: [],
    sections: stateSections(stack, shown, only !== undefined),
  };
}

function planAnswer(stack: Stack, shown: number[], only?: ReadonlySet<number>): Answer {
  const index = indexOf(stack);
  const causes = stack.causes.flatMap((cause) => {
    const members = index.ofCause(cause.id).filter((position) => !only || only.has(position));
    return members.length > 0 ? [cardOf(stack, cause, members)] : [];
  });
  const access = only ? [] : accessClauses([stack]);
  const total = stack.instances.filter(isChange).length;
  const counted = changesCount(stack, shown) + (causes.length > 0 ? `, ${plural(causes.length, "cause")}` : "");
  return {
    headline: total > 0 ? counted : quietHeadline(stack),
    gist:
      total > 0
        ? say`${gistOf(stack, causes, only)}${access.length > 0 && say` The plan ${joined(access)}.`}`
        : quietGist(stack),
    causes,
    sections: [
      ...(only ? [] : appliedSections(stack)),
      ...sinceSections(stack, shown, only !== undefined),
      ...accessSections(stack, only),
      ...unsureSections(stack, shown, only !== undefined),
      ...planSections(stack, shown, only !== undefined),
      ...(only ? [] : idleSections(stack)),
    ],
  };
}

/** As on the "Plan:" line, a read or a move is not a change. Those are counted only where there is nothing else. */
function changesCount(stack: Stack, shown: number[]): string {
  const counts = countsOf(stack, shown);
  const changes = shown.filter((position) => stack.instances[position] && isOnPlanLine(stack.instances[position]));
  if (changes.length === 0 && counts.length > 0)
    return counts.map(({ action, count }) => plural(count, action)).join(" and ");
  return outOf(changes.length, stack.instances.filter(isOnPlanLine).length, "change");
}

function cardOf(stack: Stack, cause: Cause, members: number[]): CauseCard {
  return {
    id: cause.id,
    title: causeTitle(stack, cause),
    change: causeChange(cause),
    excerpt: excerptAt(stack, cause.detail.excerpt),
    evidence: evidenceOf(stack, cause, members),
    counts: countsOf(stack, members),
    rows: rowsOf(stack, members),
    certainty: cause.certainty,
    doubt: doubtOf(stack, cause),
    advice: causeAdvice(cause),
    edit: editNoteOf(stack, cause),
    inModule: moduleEditsOf(stack, cause),
  };
}

/** The evidence for a cause is that of its best root link. A guess later in the chain does not weaken it. */
function evidenceOf(stack: Stack, cause: Cause, members: number[]): Evidence {
  const index = indexOf(stack);
  let fallback: Evidence = "stated";
  let found: Evidence | undefined;
  for (const member of members) {
    fallback = weakest(fallback, stack.instances[member]?.evidence ?? "stated");
    for (const position of index.linksInto(member)) {
      const link = stack.detail.links[position];
      if (link?.back?.[cause.id] === -1 && (!found || weakest(found, link.evidence) === found)) found = link.evidence;
    }
  }
  return found ?? fallback;
}

function changedOutputs(stack: Stack): number {
  return stack.detail.outputs.filter(({ action }) => action !== "no-op").length;
}

function quietHeadline(stack: Stack): string {
  if (stack.detail.errored) return stack.predicted ? "Planning will fail" : "Planning failed";
  if (unsureCount(stack) > 0) return "No change is certain";
  if (stack.detail.gap) return "No change could be read";
  if (coverageOf(stack).changes) return "No change is shown";
  return changedOutputs(stack) > 0 || stack.detail.invocations.length > 0
    ? "No resource changes"
    : forecastGist(stack)
      ? "No changes yet"
      : "No changes";
}

function quietGist(stack: Stack): Phrase {
  const { errored, incomplete, invocations, mode } = stack.detail;
  const drifted = stack.instances.filter(hasDrifted).length;
  const outputs = changedOutputs(stack);
  if (errored) return say`No change was found before the error.`;
  if (unsureCount(stack) > 0) return say`whyplan expects none, but is not sure of all the resources.`;
  if (stack.detail.gap) return say`The text holds only part of the plan.`;
  if (coverageOf(stack).changes) return absenceOf(stack, "changes").text;
  const forecast = forecastGist(stack);
  if (forecast) return forecast;
  if (invocations.length > 0) return say`Apply runs ${plural(invocations.length, "action")}.`;
  if (drifted > 0)
    return say`${plural(drifted, "resource")} changed outside ${toolName(stack)}, and apply only records that.`;
  if (outputs > 0) return say`Only ${plural(outputs, "output changes", "outputs change")}.`;
  if (incomplete || stack.targeting) return say`Nothing changes in the part that this plan covers.`;
  if (stack.predicted) return say`whyplan expects none. A real plan also finds what has changed in the cloud.`;
  return mode === "normal" ? say`What exists matches the configuration.` : say`There is nothing for apply to do.`;
}

function lossesText(stack: Stack, instances: number[]): string {
  const nouns = countsOf(stack, instances).map(({ action, count }) =>
    plural(count, action === "delete" ? "deletion" : "replacement"),
  );
  return nouns.join(" and ");
}

/** Says what is destroyed, and which cause destroys the most. */
function gistOf(stack: Stack, cards: CauseCard[], only?: ReadonlySet<number>): Phrase {
  const all = stack.instances.flatMap(({ action }, position) =>
    destroys(action) && (!only || only.has(position)) ? [position] : [],
  );
  if (all.length === 0 && unsureCount(stack) > 0)
    return say`whyplan expects nothing to be destroyed or replaced, but is not sure of all the resources.`;
  if (all.length === 0 && only) return say`Nothing that the filter shows is destroyed or replaced.`;
  if (all.length === 0) return absenceOf(stack, "losses").text;
  let worst: { card: CauseCard; lost: number[] } | undefined;
  for (const card of cards) {
    const reached = card.rows.filter(({ action }) => destroys(action)).flatMap(({ instances }) => instances);
    const lost = reached.filter((instance) => isDestroyedBy(stack, instance, card.id));
    if (lost.length > (worst?.lost.length ?? 0)) worst = { card, lost };
  }
  const losses = lossesText(stack, all);
  if (!worst || stack.detail.mode === "destroy" || (worst.lost.length === 1 && all.length > 1)) return say`${losses}.`;
  const guess = worst.lost.some((instance) => stack.instances[instance]?.evidence === "inferred") && "probably ";
  const title = worst.card.title.map((span, at) =>
    at === 0 && typeof span === "string" ? span.charAt(0).toLowerCase() + span.slice(1) : span,
  );
  if (all.length === 1) return say`${losses}, ${guess}from this cause: ${title}.`;
  const share = worst.lost.length === all.length ? ", all " : `, ${formatCount(worst.lost.length)} of them `;
  return say`${losses}${share}${guess}from one cause: ${title}.`;
}
