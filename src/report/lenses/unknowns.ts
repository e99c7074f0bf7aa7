import { groupBy, unique } from "../../model/collections.ts";
import type { Link, Source } from "../../model/link.ts";
import type { Stack } from "../../model/review.ts";
import { shownAt } from "../../model/shown.ts";
import { holdsUnknown, isUnknown } from "../../model/shown-shape.ts";
import { type Certainty, certaintiesOf } from "../../query/lenses/certainty.ts";
import { type Origin, originsOf, RANKED_ORIGINS, wholeSpreadOf } from "../../query/lenses/unknowns.ts";
import { indexOf } from "../../query/stack-index.ts";
import { hintsNote } from "../../query/values/compare.ts";
import type { Phrase, Section } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { absenceOf } from "../sentences/absence.ts";
import { BETTER_INPUT } from "../sentences/doubt.ts";
import { attribute, fateOf, pathSuffix } from "../sentences/names.ts";
import {
  agree,
  groupName,
  type Item,
  type LensReport,
  listed,
  MOST_BRIEF,
  nothingToShow,
  section,
  subjectOf,
  told,
} from "./lens-report.ts";

const MOST_STEPS = 50;

function originName(stack: Stack, { call, instances }: Origin): Phrase {
  if (call) return say`${code(call)} runs at apply.`;
  return say`${groupName(stack, instances)} ${fateOf(stack.instances[instances[0] ?? -1])}.`;
}

function outputsText(outputs: string[]): Phrase {
  return say`the ${agree(outputs.length, "output", "outputs")} ${listOf(outputs.map((name) => code(name)))}`;
}

export function reachText({ instances, paths, spread }: Origin): Phrase {
  const { reached, outputs, forcing, inferred } = spread();
  const attributes = paths.filter(({ length }) => length > 0).map(attribute);
  const [reach, force] = attributes.length > 1 ? ["reach", "force"] : ["reaches", "forces"];
  const forces = forcing.length > 0 && say`, and ${{ strong: `${force} ${plural(forcing.length, "replacement")}` }}`;
  const what = attributes.length > 0 ? listOf(attributes, 2) : "result";
  const resources = (reached.length > 0 || outputs.length === 0) && plural(reached.length, "resource");
  const shown = outputs.length > 0 && say`${resources && " and "}${outputsText(outputs)}`;
  const whose = instances.length > 1 ? "Together, their" : "Its";
  return say`${whose} ${what} ${inferred && "probably "}${reach} ${resources}${shown}${forces}.`;
}

/** The edges of the picture in words, those that force a replacement first. */
function spreadTexts(stack: Stack, { spread }: Origin): Phrase[] {
  const { blockOf } = indexOf(stack);
  const sourceOf = ({ source = -1 }: Link): Source | undefined => stack.detail.sources[source];
  const { links } = spread();
  const byReader = groupBy(
    [...links.filter(({ forces }) => forces), ...links.filter(({ forces }) => !forces)],
    ({ to }) => blockOf(to),
  );
  const alike = [...byReader.values()]
    .flatMap((same) => [...groupBy(same, ({ into }) => into[0]).values()])
    .flatMap((same) => [...groupBy(same, (link) => blockOf(sourceOf(link)?.instances[0] ?? -1)).values()])
    .sort((a, b) => Number(b[0]?.forces ?? false) - Number(a[0]?.forces ?? false));
  const texts = alike.slice(0, MOST_STEPS).map((group) => {
    const link = group[0] as Link;
    const { instances: [from] = [], path = [] } = sourceOf(link) ?? {};
    const into = link.into.length > 0 ? attribute(link.into.slice(0, 1)) : "an argument";
    const taken = from === undefined ? "it" : code(blockOf(from).replace(/^(module\.[^.]+\.)+/, "") + pathSuffix(path));
    const forces = link.forces && say`, ${{ strong: "which forces replacement" }}`;
    const guess = link.evidence === "inferred" && "probably ";
    return say`${groupName(stack, unique(group.map(({ to }) => to)))} ${guess}takes ${taken} for ${into}${forces}.`;
  });
  return alike.length > MOST_STEPS ? [...texts, say`And ${plural(alike.length - MOST_STEPS, "more step")}.`] : texts;
}

function hintTexts(stack: Stack, { instances: [first = -1], paths }: Origin): Phrase[] {
  return paths.flatMap((path) => {
    const value = shownAt(stack.instances[first]?.detail.after, path);
    // Nearly every id is known not to be null: the diff says so, and here it would only be noise.
    const note = isUnknown(value) && path.length > 0 && hintsNote({ ...value, notNull: undefined });
    return note ? [say`${attribute(path)}: ${{ value: note }}`] : [];
  });
}

function originItem(stack: Stack, origin: Origin): Item {
  const more = { title: "How it spreads", lines: spreadTexts(stack, origin) };
  if (origin.call) return { text: say`${originName(stack, origin)} ${reachText(origin)}`, more };
  return {
    subject: subjectOf(stack, origin.instances),
    text: reachText(origin),
    details: hintTexts(stack, origin),
    more,
  };
}

function outputItems(stack: Stack, names: string[]): Item[] {
  const reached = new Set(names);
  const items = stack.detail.outputs.filter(({ name }) => reached.has(name));
  const listedItems = items.slice(0, MOST_STEPS).map(({ name, sources = [] }) => {
    const taken = sources.flatMap((source) => {
      const { instances = [], path = [] } = stack.detail.sources[source] ?? {};
      const [first = -1] = instances;
      const address = instances.length > 1 ? indexOf(stack).blockOf(first) : stack.instances[first]?.address;
      return holdsUnknown(shownAt(stack.instances[first]?.detail.after, path))
        ? code(address + pathSuffix(path), first)
        : [];
    });
    return { text: say`${code(name)} takes ${listOf(taken, 2)}.` };
  });
  const rest = items.length - MOST_STEPS;
  return rest > 0 ? [...listedItems, { text: say`And ${plural(rest, "more output")}.` }] : listedItems;
}

function certaintySections(stack: Stack, groups: Map<Certainty | undefined, number[]>): Section[] {
  const having = (certainty: Certainty, action?: string): number[] =>
    (groups.get(certainty) ?? []).filter((at) => !action || stack.instances[at]?.action === action);
  const advice = stack.detail.configuration === "source" ? say`Check the diff of the code to be sure.` : BETTER_INPUT;
  return [
    ...section("May turn out to be nothing", [
      ...listed(stack, say`Only unknowns differ, and the known parts still match.`, having("maybe", "update")),
      ...listed(
        stack,
        say`Only unknowns differ, but ${{ strong: "these are replaced even if the values come back the same" }}.`,
        having("maybe", "replace"),
      ),
      ...listed(stack, say`Only unknowns differ, but an edit could hide in them. ${advice}`, having("opaque")),
    ]),
    ...section("Real changes", [
      ...listed(stack, say`Certain: they have a reason besides any unknown.`, having("certain")),
      ...listed(stack, say`Very likely: they take a value from a new object.`, having("new-id")),
    ]),
  ];
}

export function unknownsReport(stack: Stack): LensReport {
  const origins = originsOf(stack);
  if (origins.length === 0) return nothingToShow("No unknowns to follow", absenceOf(stack, "unknowns"));
  const certainties = certaintiesOf(stack);
  const groups = groupBy(certainties.keys(), (at) => certainties.get(at));
  const { reached, outputs, forcing } = wholeSpreadOf(stack);
  const maybe = (groups.get("maybe") ?? []).filter((at) => stack.instances[at]?.action === "update").length;
  const opaque = groups.get("opaque")?.length ?? 0;
  const forces =
    forcing.length > 0
      ? say`That forces ${plural(forcing.length, "replacement")}.`
      : absenceOf(stack, "forcedByUnknowns").text;
  const doubts = [
    maybe > 0 && ` ${plural(maybe, "update")} may turn out to be nothing.`,
    opaque > 0 && ` In ${plural(opaque, "change")}, an edit could hide behind the unknown.`,
  ];
  return {
    headline:
      reached.length > 0
        ? `${plural(reached.length, "resource takes", "resources take")} an unknown`
        : `${plural(outputs.length, "output takes", "outputs take")} an unknown`,
    gist: say`${forces}${doubts.filter(Boolean).join("")}`,
    brief: origins.slice(0, MOST_BRIEF).map((origin) => say`${originName(stack, origin)} ${reachText(origin)}`),
    sections: [
      ...section(
        "Where unknowns come from",
        told(stack, origins, (origin) => originItem(stack, origin), RANKED_ORIGINS),
      ),
      ...section("Outputs reached", outputItems(stack, outputs)),
      ...certaintySections(stack, groups),
    ],
  };
}
