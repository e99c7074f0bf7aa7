import { groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import type { Operation } from "../../query/lenses/operations.ts";
import { followsUnseenUpdates, type Order, orderOf } from "../../query/lenses/order.ts";
import { type Gap, gapsOf, type Overlap, overlapsOf } from "../../query/lenses/replacements.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Row, Section } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { rowsOf } from "../rows.ts";
import { nameOf } from "../sentences/names.ts";
import {
  agree,
  blockName,
  groupName,
  type Item,
  type LensReport,
  nothingToShow,
  section,
  told,
  wayText,
} from "./lens-report.ts";

const SETTING = code("create_before_destroy");

function gapItem(stack: Stack, { instances, from, to, users }: Gap): Item {
  const blocks = [...groupBy(users, indexOf(stack).blockOf)];
  const names = blocks.map(([block, [first = -1, ...more]]) =>
    more.length > 0 ? code(block, first) : nameOf(stack, first),
  );
  return {
    text: say`${groupName(stack, instances)} is destroyed in wave ${from + 1} and back in wave ${to + 1}.`,
    details:
      names.length > 0 ? [say`Meanwhile ${listOf(names)} still ${agree(names.length, "refers", "refer")} to it.`] : [],
  };
}

function overlapText(stack: Stack, { instances, asks, inheritedFrom }: Overlap): Phrase {
  const name = groupName(stack, instances);
  const [source, ...between] = inheritedFrom;
  if (asks) return say`${name} sets ${SETTING}.`;
  if (asks === false) {
    const through = between.length > 0 && say` through ${wayText(stack, between)}`;
    return say`${name} ${{ strong: "inherits" }} ${SETTING} from ${blockName(stack, source ?? "")}, which depends on it${through}.`;
  }
  if (stack.detail.configuration === "source")
    return say`${name} does not set ${SETTING}. It probably inherits that from something in the state.`;
  const from = source === undefined ? "something that depends on it" : blockName(stack, source);
  return say`${name} sets ${SETTING} or inherits it from ${from}. Only the source would tell.`;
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

function doubtsOf(stack: Stack, { operations, loops }: Order): Item[] {
  const { configuration, input } = stack.detail;
  const deletes = operations.filter(({ step, other }) => step === "delete" && other === undefined);
  const updates = operations.some(({ step }) => step === "update");
  const doubts = [
    loops && say`The dependencies form a loop, so the last wave holds steps that could not be ordered.`,
    updates &&
      deletes.some(({ late }) => !late) &&
      say`An update also waits for the destroy of anything that it stops using, which is not drawn.`,
    updates &&
      deletes.some(followsUnseenUpdates) &&
      say`A deletion under ${SETTING} follows the updates of what used it, so it is drawn after all updates.`,
    input === "plan-json" &&
      deletes.length > 0 &&
      say`Plan JSON does not show whether a deletion runs late under ${SETTING}.`,
    configuration !== "source" && say`Without all the source, a dependency may be missing.`,
  ];
  return doubts.filter((text) => Array.isArray(text)).map((text) => ({ text }));
}

export function orderReport(stack: Stack): LensReport {
  const order = orderOf(stack);
  if (stack.detail.errored) return nothingToShow("Nothing to order", say`This plan failed, so it cannot be applied.`);
  if (order.operations.length === 0)
    return nothingToShow("Nothing to order", say`Apply creates, updates and destroys nothing.`);
  const size = (groups: { instances: number[] }[]): number =>
    groups.reduce((sum, { instances }) => sum + instances.length, 0);
  const [gaps, overlaps, waves] = [gapsOf(stack), overlapsOf(stack), waveSections(stack, order)];
  const inherited = overlaps.filter(({ asks }) => asks === false);
  const gapItems = told(stack, gaps, (gap) => gapItem(stack, gap));
  const facts = [
    gaps.length > 0 && `${plural(size(gaps), "replacement destroys", "replacements destroy")} first, leaving a gap.`,
    overlaps.length > 0 && `${plural(size(overlaps), "replacement creates", "replacements create")} first.`,
  ].filter(Boolean);
  const plain = waves.length > 1 ? "Nothing is replaced." : "No step is known to wait for another.";
  const exposed = gaps
    .filter(({ users }) => users.length > 0)
    .slice(0, 4)
    .map((gap) => gapItem(stack, gap));
  return {
    headline: `${plural(size(order.operations), "step")} in ${plural(waves.length, "wave")}`,
    gist: say`${facts.length > 0 ? facts.join(" ") : plain}`,
    brief: [
      ...inherited.slice(0, 2).map((overlap) => overlapText(stack, overlap)),
      ...exposed.map(({ text, details = [] }) => say`${text} ${details[0]}`),
    ],
    sections: [
      ...section("Missing for a while", gapItems),
      ...section(
        "Created first",
        told(stack, overlaps, (overlap) => ({ text: overlapText(stack, overlap) })),
      ),
      ...waves,
      ...section("Good to know", [
        { text: say`A step starts as soon as those that it waits for end, so waves overlap.` },
        ...doubtsOf(stack, order),
      ]),
    ],
  };
}
