// The titled lists of an overview: access, drift, checks, outputs, and the resources of a state.

import type { Stack } from "../../model/review.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Row, Section } from "../answers.ts";
import type { StackOverview } from "../causes/rows.ts";
import { code, plural, say } from "../phrase.ts";
import { rowAddress } from "../rows.ts";
import { bullet, type Content, folded, more, section, some, text, type View } from "./blocks.ts";
import type { Material } from "./material.ts";
import { excerptBlock, namesOf, rowBlocks, times, withLossesUnfolded } from "./parts.ts";

const ITEMS = { priority: "sectionItems", short: 12, comment: 30, rest: "item" } as const;
const MAX_DETAILS = 25;
const MAX_STATE_ROWS = 60;
export const MAX_STACKS = 4;

export function itemBlock(stack: Stack, item: Section["items"][number], maxRows?: number): Content {
  const under = [
    some(item.details ?? [], { comment: MAX_DETAILS, rest: "line" }, (detail) => bullet(detail)),
    excerptBlock(item.excerpt),
    rowBlocks(stack, withLossesUnfolded(stack, item.rows ?? []), maxRows),
  ];
  return item.text.length > 0 ? bullet(item.text, under) : under;
}

function tableBlocks({ head, rows, notes }: NonNullable<Section["table"]>): Content {
  const top: Content = { kind: "cells", cells: head.map((cell) => [cell]), isHead: true };
  return [
    some(rows, ITEMS, (cells, at) => [at === 0 && top, { kind: "cells", cells }]),
    notes.map((note) => text(note)),
  ];
}

function sectionBlock(stack: Stack, { items, leads, table }: Section, title: Phrase, view: View): Content {
  const list = (): Content =>
    table && view === "comment" ? tableBlocks(table) : some(items, ITEMS, (item) => itemBlock(stack, item));
  const rest = (): Content => text(say`${title}: ${plural(items.length, "item")}, not listed.`);
  return some([title], { priority: "sectionItems", rest }, () => section(title, list(), leads ? {} : { fold: title }));
}

/** Each block of a state, with the blocks that depend on it. */
function resourceBlocks(stack: Stack, sections: Section[]): Content {
  const index = indexOf(stack);
  const rows = sections.flatMap(({ items }) => items.flatMap(({ rows = [] }) => rows));
  const rest = (left: Row[]): Content =>
    left[0] && more(say`and ${left.length} more, from ${code(rowAddress(left[0]))} on`);
  return some(rows, { short: MAX_STATE_ROWS, rest }, (row) => {
    const dependents = index.dependentsOf(index.blockOf(row.instances[0] ?? 0));
    const under = dependents.length > 0 && text(say`needed by ${namesOf([...dependents])}`);
    return bullet([{ value: rowAddress(row) }, ...times(row.instances.length)], under);
  });
}

/** Among several stacks, a title starts with the stack's name. */
export const titleIn = ({ several }: Material, { detail }: Stack, title: string): Phrase =>
  say`${several && say`${code(detail.name)}: `}${title}`;

/** The sections that lead, or the others. A comment on several stacks folds all of them away. */
export function sectionBlocks(material: Material, areLeading: boolean): Content {
  const { view, shown, several } = material;
  const isFolded = !!several && view === "comment";
  const wanted = ({ overview }: StackOverview): Section[] =>
    overview.sections.filter(({ leads = false }) => (leads && !isFolded) === areLeading);
  const having = shown.filter((one) => wanted(one).length > 0);
  const blocks = some(having, { priority: several && "stacks", short: MAX_STACKS, rest: "stack" }, (one) => {
    const { stack } = one;
    const listsResources = stack.detail.input === "state" && view !== "comment";
    return [
      listsResources && section(titleIn(material, stack, "Resources"), resourceBlocks(stack, wanted(one))),
      wanted(one).map((each) => {
        const items = listsResources ? each.items.map(({ text }) => ({ text })) : each.items;
        return sectionBlock(stack, { ...each, items }, titleIn(material, stack, each.title), view);
      }),
    ];
  });
  return isFolded ? folded(["Also in these plans"], blocks) : blocks;
}
