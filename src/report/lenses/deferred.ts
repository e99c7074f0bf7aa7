import { groupBy, sumOf } from "../../model/collections.ts";
import type { Link } from "../../model/link.ts";
import type { Path } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import { shownAt } from "../../model/shown.ts";
import { holdsHidden, isAbsent } from "../../model/shown-shape.ts";
import {
  type Cost,
  type DeferredRead,
  deferredReadsOf,
  earlyReadsOf,
  isRepeated,
} from "../../query/lenses/deferred.ts";
import { unknownCall, unknownOriginsOf } from "../../query/lenses/unknown-origins.ts";
import { indexOf } from "../../query/stack-index.ts";
import { fitsOneLine, valueText } from "../../query/values/value-text.ts";
import type { Phrase } from "../answers.ts";
import { code, plural, say, strong } from "../phrase.ts";
import { rowsOf } from "../rows.ts";
import { absenceOf } from "../sentences/absence.ts";
import { reasonOf, toolName } from "../sentences/action.ts";
import { attribute, excerptAt } from "../sentences/names.ts";
import {
  agree,
  blockName,
  changesText,
  groupName,
  type Item,
  type LensReport,
  listed,
  MOST_BRIEF,
  nothingToShow,
  section,
  subjectOf,
  told,
  withFate,
} from "./lens-report.ts";
import { originText } from "./unknown-origins.ts";

const MOST_HOLDS = 3;
const MOST_RESULTS = 3;
const LONGEST_RESULT = 90;

function pendingText(stack: Stack, link: Link, others: number): Phrase {
  const [from = -1] = stack.detail.sources[link.source ?? -1]?.instances ?? [];
  const more = others > 0 && ` and ${plural(others, "more changing block")}`;
  return say`${withFate(stack, from)}${more}`;
}

function waitText(stack: Stack, link: Link, others: number): Phrase {
  const pending = pendingText(stack, link, others);
  const entry = stack.detail.routes[link.route ?? -1]?.at(-1)?.name ?? "";
  const [from = -1] = stack.detail.sources[link.source ?? -1]?.instances ?? [];
  const isDirect = `.${indexOf(stack).blockOf(from)}`.endsWith(`.${entry.replace(/\[.*/s, "")}`);
  const leads = isDirect || !entry ? say`names ${pending}` : say`names ${code(entry)} and so waits for ${pending}`;
  switch (link.wait) {
    case "module-depends_on":
      return say`The ${code("depends_on")} of ${link.waiter ? code(link.waiter) : "its module"} ${leads}.`;
    case "reference":
      return say`It refers directly to ${pending}.`;
    case "condition":
      return say`It has a pre- or postcondition, so it waits for anything upstream: ${pending}.`;
    default:
      return say`Its ${code("depends_on")} ${leads}.`;
  }
}

function holdText(stack: Stack, [link, ...alike]: Link[]): Phrase[] {
  if (!link) return [];
  const guess = link.evidence === "inferred" && " (A guess.)";
  if (link.kind === "wait") return [say`${waitText(stack, link, alike.length)}${guess}`];
  if (link.kind === "unknown" || unknownCall(stack, link)) {
    const [origin] = unknownOriginsOf(stack, link.to, [link.into]);
    const from = origin && say`: it comes from ${originText(stack, origin)}`;
    return [say`Its ${attribute(link.into)} is unknown${from}.${guess}`];
  }
  const isOld = Object.keys(link.back ?? {}).some((id) => indexOf(stack).cause(id)?.detail.kind === "always-deferred");
  const cli = `${toolName(stack)} ${stack.detail.version}`;
  return isOld ? [say`${cli} defers every read that has ${code("depends_on")}, even when nothing changes.`] : [];
}

/** An unknown argument comes first: it would defer the read even without the other reasons. */
function holdsOf(stack: Stack, { instances: [first = -1], holds }: DeferredRead): { texts: Phrase[]; lead?: Link } {
  if (isRepeated(stack, first))
    return { texts: [say`It is in a ${code("check")} block, so it is read now and again at apply.`] };
  const unknownFrom = new Set(holds.filter(({ kind }) => kind === "unknown").map((link) => sourceBlock(stack, link)));
  const telling = holds
    .filter((link) => link.wait !== "reference" || !unknownFrom.has(sourceBlock(stack, link)))
    .sort((a, b) => Number(a.kind === "wait") - Number(b.kind === "wait"));
  const groups = [
    ...groupBy(telling, ({ kind, wait, into, route }) =>
      kind === "wait" ? `${wait} ${route}` : `${kind} ${into}`,
    ).values(),
  ];
  const texts = groups.slice(0, MOST_HOLDS).flatMap((group) => holdText(stack, group));
  if (groups.length > MOST_HOLDS) texts.push(say`And ${plural(groups.length - MOST_HOLDS, "more reason")}.`);
  const instance = stack.instances[first];
  const stated = instance && reasonOf(instance);
  const fallback = say`This input does not show what it waits for${stated && say`, only that ${stated}`}.`;
  return { texts: texts.length > 0 ? texts : [fallback], lead: telling[0] };
}

function sourceBlock(stack: Stack, link: Link): string {
  return indexOf(stack).blockOf(stack.detail.sources[link.source ?? -1]?.instances[0] ?? -1);
}

/** What the attributes that others read held after the last read. */
function lastResults(stack: Stack, read: number): Phrase[] {
  const { sourcesWith, linksFrom } = indexOf(stack);
  const paths = sourcesWith(read)
    .filter((source) => linksFrom(source).length > 0)
    .map((source): Path => stack.detail.sources[source]?.path ?? []);
  return [...groupBy(paths, String).values()].slice(0, MOST_RESULTS).flatMap(([path = []]) => {
    const value = shownAt(stack.instances[read]?.detail.before, path);
    if (path.length === 0 || isAbsent(value) || holdsHidden(value)) return [];
    if (!fitsOneLine(value, LONGEST_RESULT)) return [say`Its diff shows what ${attribute(path)} was last time.`];
    return [say`Last time, ${attribute(path)} was ${{ value: valueText(value, LONGEST_RESULT) }}.`];
  });
}

function costItems(stack: Stack, { only, escalated, anyway }: Cost): Item[] {
  return [
    ...listed(stack, say`${{ strong: "Only because of the wait:" }}`, only),
    ...listed(stack, say`${{ strong: "Replaced because of the wait" }}, and otherwise only updated:`, escalated),
    ...listed(stack, say`Would change anyway:`, anyway),
  ];
}

/** For a wait to which no change was traced. */
function harmlessText(stack: Stack, anyway: number[], reads: "it" | "them"): Phrase {
  const { isSure, text } = absenceOf(stack, "costOfWait");
  return isSure && anyway.length > 0 ? say`What reads ${reads} would change anyway.` : text;
}

function readItem(stack: Stack, read: DeferredRead): Item {
  const { texts, lead } = holdsOf(stack, read);
  const { only, escalated, anyway } = read.cost;
  const caused = [...only, ...escalated];
  const cost = caused.length > 0 ? strong(say`It leads to ${changesText(stack, caused)}.`) : [];
  const harmless = harmlessText(stack, anyway, "it");
  return {
    subject: subjectOf(stack, read.instances),
    text: texts[0] ?? [],
    details: [...texts.slice(1), cost.length > 0 ? cost : harmless, ...lastResults(stack, read.instances[0] ?? -1)],
    more: caused.length > 0 ? { title: "What it leads to", rows: rowsOf(stack, caused) } : undefined,
    excerpt: excerptAt(stack, stack.detail.routes[lead?.route ?? -1]?.at(-1)?.excerpt),
  };
}

function earlyItems(stack: Stack): Item[] {
  const { instances, changesAfter, ownChanges } = earlyReadsOf(stack);
  const { blockOf } = indexOf(stack);
  const behind = [
    ...groupBy(
      instances.filter((at) => changesAfter.has(blockOf(at))),
      (at) => `${blockOf(at)} ${ownChanges.has(at) && blockOf(ownChanges.get(at) ?? -1)}`,
    ).values(),
  ].map((members) => ({ instances: members, first: members[0] ?? -1 }));
  const others = instances.filter((at) => !changesAfter.has(blockOf(at)));
  const warned = told(stack, behind, ({ instances, first }) => ({
    subject: subjectOf(stack, instances),
    text: ownChanges.has(first)
      ? say`Already read, although it depends on ${withFate(stack, ownChanges.get(first) ?? -1)}.`
      : say`Already read. Its block depends on ${blockName(stack, blockOf(changesAfter.get(blockOf(first)) ?? -1))}, where something changes, but nothing shows that ${agree(instances.length, "this instance reads", "these instances read")} what changes.`,
  }));
  if (instances.length === 0) return [];
  const intro = say`These results date from before this plan's changes, and apply does not read them again.`;
  return [{ text: intro }, ...warned, ...(others.length > 0 ? [{ text: [], rows: rowsOf(stack, others) }] : [])];
}

function gistOf(stack: Stack, { only, escalated, anyway }: Cost): Phrase {
  const caused = [...only, ...escalated];
  if (caused.length > 0)
    return say`${changesText(stack, caused)} ${agree(caused.length, "is", "are")} planned only because a result is not known yet.`;
  return harmlessText(stack, anyway, "them");
}

export function deferredReport(stack: Stack): LensReport {
  const { reads, cost } = deferredReadsOf(stack);
  const early = section("Read while planning", earlyItems(stack));
  const count = sumOf(reads, ({ instances }) => instances.length);
  if (count === 0) {
    const read = earlyReadsOf(stack).instances.length;
    const none = nothingToShow("No deferred reads", absenceOf(stack, "deferredReads"));
    const before = read > 0 && ` ${plural(read, "data source was", "data sources were")} read while planning.`;
    return { ...none, gist: say`${none.gist}${before}`, sections: early };
  }
  const lacksResults = stack.detail.input === "plan-json" && cost.only.length + cost.escalated.length > 0;
  const advice = lacksResults
    ? [{ text: say`The saved plan (${code("plan -out")}) also holds what each read returned last time.` }]
    : [];
  return {
    headline: `${plural(count, "read waits", "reads wait")} for apply`,
    gist: gistOf(stack, cost),
    brief: reads
      .slice(0, MOST_BRIEF)
      .map((read) => say`${groupName(stack, read.instances)}: ${holdsOf(stack, read).texts[0]}`),
    sections: [
      ...section("What the wait costs", costItems(stack, cost)),
      ...section("What each read waits for", [...told(stack, reads, (read) => readItem(stack, read)), ...advice]),
      ...early,
    ],
  };
}
