// The answer for `--address`.

import { Refusal } from "../../model/refusal.ts";
import type { Review, Stack } from "../../model/review.ts";
import { isChange } from "../../query/actions.ts";
import type { Diff, DiffEntry } from "../../query/diff.ts";
import { instancesAt, nearAddresses } from "../../query/lookup.ts";
import { holdsOnlyPart } from "../../query/partial.ts";
import { unchangedCount } from "../../query/unchanged-count.ts";
import type { Phrase, Row } from "../answers.ts";
import { acrossStacks } from "../forecast/index.ts";
import { labelOf } from "../overview/index.ts";
import { reviewNotices, stackNotices } from "../overview/notices.ts";
import { code, plural, say, visible } from "../phrase.ts";
import { explanationOf } from "../resource/explanation.ts";
import { relativeRows } from "../resource/relatives.ts";
import { countsOf, rowsOf } from "../rows.ts";
import { absenceOf } from "../sentences/absence.ts";
import { toolName } from "../sentences/action.ts";
import { type Content, codeBlock, more, section, text } from "./blocks.ts";
import { findingsSection } from "./findings.ts";
import { legBlocks } from "./forecast.ts";
import { namesOf, noticeBlocks, rowBlocks, stepBlocks } from "./parts.ts";
import { entryBlock } from "./values.ts";

const MAX_EXPLAINED = 10;
const MAX_ROWS = 40;
const MAX_ACROSS_STACKS = 3;
const SPACED = { isSpaced: true };

function diffBlocks(diff: Diff, tool: string): Content {
  const { changes, computed, unchanged, drift, withheld } = diff;
  const isChanging = changes.length + computed.length > 0;
  const entries = (list: DiffEntry[]): Content =>
    list.length > 0 &&
    codeBlock(
      "diff",
      list.map((one) => entryBlock(one)),
    );
  const recomputed = computed.map(({ label }) => label);
  return [
    section(isChanging ? "What changes" : "Values", [
      withheld &&
        text(say`This review holds no values for it. To see them, open the plan with ${code("--values all")}.`),
      entries(isChanging ? changes : unchanged),
      computed.length > 0 &&
        more(say`${plural(computed.length, "value")} that the provider recomputes: ${namesOf(recomputed, 4)}`),
      isChanging && unchanged.length > 0 && more(say`${unchangedCount(diff)} unchanged`),
    ]),
    section(`Changed outside ${tool}`, entries(drift)),
  ];
}

function* instanceBlocks(stack: Stack, position: number): Iterable<Content> {
  const { address, action, manner, findings, chains, whyNot, caveats, diff, effects } = explanationOf(stack, position);
  const changes = stack.instances[position] !== undefined && isChange(stack.instances[position]);
  const related = (title: string, rows: Row[], otherwise?: Phrase | false): Content =>
    section(title, rows.length > 0 ? rowBlocks(stack, rows, MAX_ROWS) : otherwise && text(otherwise));
  const why = chains.map(({ title, steps }, at) => [
    chains.length > 1 && text(say`${{ strong: `Cause ${at + 1}:` }} ${title}`, { isSpaced: at > 0 }),
    stepBlocks(steps),
  ]);
  yield [
    text([{ strong: address }], SPACED),
    changes ? text(say`${action}: ${manner}`, { marker: { kind: "action", action } }) : text(manner),
    findingsSection(findings.map((card) => ({ card, members: [{ stack, card }] }))),
    section("Why", why),
    section("Why it does not change", stepBlocks(whyNot)),
    { kind: "section", under: noticeBlocks(caveats.map((text) => ({ severity: "note", text }))) },
    diffBlocks(diff, toolName(stack)),
    related("What it causes", effects, changes && absenceOf(stack, "effects").text),
  ];
  if (changes) return;
  const upstream = relativeRows(stack, position, "upstream");
  const { direct, further, byBlock } = relativeRows(stack, position, "downstream");
  yield [
    related("Depends on", upstream.direct),
    related("Its block also depends on", upstream.byBlock),
    related("Needed by", [...direct, ...further], byBlock.length === 0 && absenceOf(stack, "dependents").text),
    related("Its block is also needed by", byBlock),
  ];
}

/** A few instances one by one, and of many, one for each row. */
function coveredBlocks(stack: Stack, address: string, instances: number[]): Content {
  if (instances.length === 1) return instances.map((position) => instanceBlocks(stack, position));
  const rows = rowsOf(stack, instances);
  const changed = rows.filter(({ action }) => action !== "no-op");
  const wanted = changed.length > 0 ? changed : rows;
  const all = wanted.flatMap((row) => row.instances);
  const firsts = wanted.slice(0, MAX_EXPLAINED).flatMap((row) => row.instances.slice(0, 1));
  const explained = all.length <= MAX_EXPLAINED / 2 ? all : firsts;
  const rest = plural(instances.length - explained.length, "more instance is", "more instances are");
  const covers = say`${code(address)} covers ${plural(instances.length, "instance")}.  `;
  return [
    text([...covers, { counts: countsOf(stack, instances) }], { ...SPACED, under: rowBlocks(stack, rows, MAX_ROWS) }),
    explained.map((position) => [text([{ faint: "─".repeat(40) }], SPACED), instanceBlocks(stack, position)]),
    explained.length < instances.length && {
      ...more(say`${rest} not explained here. Give ${code("--address")} the full address of one.`),
      ...SPACED,
    },
  ];
}

function unknownAddress(review: Review, address: string): Refusal {
  const near = nearAddresses(review.stacks, address).map(visible);
  const partial = holdsOnlyPart(review) ? " This review holds only part of the plan." : "";
  const advice = near.length > 0 ? `Did you mean ${near.join(" or ")}?` : "Leave out --address to see what there is.";
  const quotes = near.some((each) => each.includes('"')) ? " In a shell, put the address in single quotes." : "";
  return new Refusal(`Nothing here has the address ${visible(address)}.${partial}`, advice + quotes);
}

export function* addressBlocks(review: Review, address: string): Iterable<Content> {
  const found = review.stacks.map((stack) => ({ stack, instances: instancesAt(stack, address.trim()) }));
  if (found.every(({ instances }) => instances.length === 0)) throw unknownAddress(review, address);
  yield noticeBlocks(reviewNotices(review));
  for (const [at, { stack, instances }] of found.entries()) {
    if (instances.length === 0) continue;
    yield text([{ faint: labelOf(stack) }], SPACED);
    yield noticeBlocks(stackNotices(stack).filter(({ severity }) => severity !== "note"));
    yield coveredBlocks(stack, address, instances);
    for (const part of instances.slice(0, MAX_ACROSS_STACKS).flatMap((one) => acrossStacks(review, at, one)))
      yield section(part.title, text(part.text, { under: legBlocks(part.chain) }), { isFlush: true });
  }
}
