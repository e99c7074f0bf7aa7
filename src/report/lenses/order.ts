import type { Operation } from "../../model/apply/operations.ts";
import { type Order, orderOf } from "../../model/apply/order.ts";
import { groupBy, sumOf } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { coverageOf } from "../../query/coverage.ts";
import { type Gap, gapsOf, type Overlap, overlapsOf } from "../../query/lenses/replacements.ts";
import type { Phrase, Row, Section } from "../answers.ts";
import { code, plural, say } from "../phrase.ts";
import { rowsOf } from "../rows.ts";
import { absenceOf } from "../sentences/absence.ts";
import { invocationItems } from "./invocations.ts";
import {
  agree,
  blockName,
  groupName,
  type Item,
  type LensReport,
  MOST_BRIEF,
  nothingToShow,
  section,
  subjectOf,
  told,
  wayText,
} from "./lens-report.ts";

const SETTING = code("create_before_destroy");
const STEP_NAMES = { create: "creating", update: "updating", read: "reading", delete: "destroying" };
const MOST_WAITS = 300;

function gapText({ from, to, users, inferred }: Gap): Phrase {
  const refer = `${plural(users.length, "resource")} ${inferred ? "probably " : ""}still ${agree(users.length, "refers", "refer")} to it`;
  return say`Destroyed in wave ${from + 1}, back in wave ${to + 1}.${users.length > 0 && say` Meanwhile ${{ strong: refer }}.`}`;
}

function gapItem(stack: Stack, gap: Gap): Item {
  const more = gap.users.length > 0 ? { title: "What refers to it", rows: rowsOf(stack, gap.users) } : undefined;
  return { subject: subjectOf(stack, gap.instances), text: gapText(gap), more };
}

function overlapText(stack: Stack, { asks, inheritedFrom }: Overlap): Phrase {
  const [source, ...between] = inheritedFrom;
  if (asks) return say`It sets ${SETTING}.`;
  if (asks === false) {
    const through = between.length > 0 && say` through ${wayText(stack, between)}`;
    return say`It ${{ strong: "inherits" }} ${SETTING} from ${blockName(stack, source ?? "")} (which depends on it${through}).`;
  }
  if (stack.detail.configuration === "source")
    return say`It does not set ${SETTING}, and probably inherits that from something in the state.`;
  const from = source === undefined ? "something that depends on it" : blockName(stack, source);
  return say`It sets ${SETTING} or inherits it from ${from} (only the source shows which).`;
}

function stepName(stack: Stack, { instances, step }: Operation): Phrase {
  return say`${STEP_NAMES[step]} ${groupName(stack, instances)}`;
}

/** The steps that one waits for, the latest first. */
export function awaitedText(stack: Stack, { operations, waves, waitsFor }: Order, at: number): Phrase {
  const earlier = (waitsFor[at] ?? []).toSorted((a, b) => (waves[b] ?? 0) - (waves[a] ?? 0));
  const named = earlier
    .slice(0, 3)
    .flatMap((other, position) => say`${position > 0 && " and "}${stepName(stack, operations[other] as Operation)}`);
  return say`${named}${earlier.length > 3 && ` and ${plural(earlier.length - 3, "more step")}`}`;
}

/** The edges of the picture in words. */
function waitTexts(stack: Stack, order: Order): Phrase[] {
  const { operations, waves, waitsFor } = order;
  const waiting = [...operations.keys()]
    .filter((at) => waitsFor[at]?.length)
    .sort((a, b) => (waves[a] ?? 0) - (waves[b] ?? 0));
  const texts = waiting.slice(0, MOST_WAITS).map((at) => {
    const step = stepName(stack, operations[at] as Operation);
    return say`Wave ${(waves[at] ?? 0) + 1}: ${step} waits for ${awaitedText(stack, order, at)}`;
  });
  return waiting.length > MOST_WAITS
    ? [...texts, say`And ${plural(waiting.length - MOST_WAITS, "more step")}.`]
    : texts;
}

function rowsFor(stack: Stack, { instances, step, other }: Operation): Row[] {
  const half = other === undefined ? "" : step === "delete" ? " (old)" : " (new)";
  return rowsOf(stack, instances).map((row) => ({ ...row, action: step, label: row.label + half }));
}

function waveSections(stack: Stack, { operations, waves }: Order): Section[] {
  return [...groupBy(operations.keys(), (at) => waves[at] ?? 0)]
    .sort(([a], [b]) => a - b)
    .map(([wave, members]) => ({
      title: `Wave ${wave + 1}`,
      items: [{ text: [], rows: members.flatMap((at) => rowsFor(stack, operations[at] as Operation)) }],
    }));
}

function doubtsOf(stack: Stack, { operations, loops, cycle }: Order): Item[] {
  const { configuration, input, hasAppliedDependencies } = stack.detail;
  const deletes = operations.filter(({ step, other }) => step === "delete" && other === undefined);
  const doubts = [
    loops &&
      say`${cycle ? "Some steps wait for each other" : "Some steps seem to wait for each other"}, so the last wave holds steps that could not be ordered.`,
    input === "saved-plan" &&
      !hasAppliedDependencies &&
      deletes.length === 0 &&
      operations.some(({ step }) => step === "delete") &&
      say`In a plan this large, a wait for something that a resource stops using is not drawn.`,
    input === "plan-json" &&
      deletes.length > 0 &&
      say`Plan JSON does not show whether a deletion runs late under ${SETTING}.`,
    configuration !== "source" && say`Without all the source, a dependency may be missing.`,
  ];
  return doubts.filter((text) => Array.isArray(text)).map((text) => ({ text }));
}

export function orderReport(stack: Stack): LensReport {
  const order = orderOf(stack);
  const { errored, invocations } = stack.detail;
  if (errored)
    return nothingToShow("Nothing to order", { isSure: true, text: say`This plan failed, so it cannot be applied.` });
  const actions = invocationItems(stack);
  const actionLines = actions.slice(0, MOST_BRIEF).map(({ text }) => text);
  if (order.operations.length === 0) {
    const none = nothingToShow("Nothing to order", absenceOf(stack, "steps"));
    if (invocations.length === 0) return none;
    const gist = coverageOf(stack).changes ? none.gist : say`Apply has no other step.`;
    return {
      headline: plural(invocations.length, "action"),
      gist,
      brief: actionLines,
      sections: section("Actions", actions),
    };
  }
  const size = (groups: { instances: number[] }[]): number => sumOf(groups, ({ instances }) => instances.length);
  const [gaps, overlaps, waves] = [gapsOf(stack), overlapsOf(stack), waveSections(stack, order)];
  const inherited = overlaps.filter(({ asks }) => asks === false);
  const gapItems = told(stack, gaps, (gap) => gapItem(stack, gap));
  const facts = [
    gaps.length > 0 && `${plural(size(gaps), "replacement destroys", "replacements destroy")} first, leaving a gap.`,
    overlaps.length > 0 && `${plural(size(overlaps), "replacement creates", "replacements create")} first.`,
  ].filter(Boolean);
  const absent = waves.length > 1 || invocations.length > 0 ? "replacements" : "waits";
  const plain = absenceOf(stack, absent).text;
  const isBlind = coverageOf(stack).dependencies === "no-configuration" && (facts.length > 0 || absent !== "waits");
  const guess = isBlind && " The waves are a guess: this file does not show what refers to what.";
  const exposed = gaps.filter(({ users }) => users.length > 0);
  const waits = waitTexts(stack, order);
  return {
    headline: `${plural(size(order.operations), "step")} in ${plural(waves.length, "wave")}${invocations.length > 0 ? `, and ${plural(invocations.length, "action")}` : ""}`,
    gist: say`${order.cycle && "Some of them wait for each other in a cycle. "}${facts.length > 0 ? facts.join(" ") : plain}${guess}`,
    brief: [
      ...actionLines,
      ...exposed.slice(0, MOST_BRIEF).map((gap) => say`${groupName(stack, gap.instances)}: ${gapText(gap)}`),
      ...inherited
        .slice(0, MOST_BRIEF)
        .map((each) => say`${groupName(stack, each.instances)}: ${overlapText(stack, each)}`),
    ],
    sections: [
      ...section("Missing for a while", gapItems),
      ...section(
        "Created first",
        told(stack, overlaps, (overlap) => ({
          subject: subjectOf(stack, overlap.instances),
          text: overlapText(stack, overlap),
        })),
      ),
      ...waves,
      ...section("Actions", actions),
      ...section("Good to know", [
        {
          text: say`A step starts as soon as those that it waits for end, so waves overlap.`,
          more: waits.length > 0 ? { title: "What each step waits for", lines: waits } : undefined,
        },
        ...doubtsOf(stack, order),
      ]),
    ],
  };
}
