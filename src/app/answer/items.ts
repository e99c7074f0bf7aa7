import { groupBy, sumOf } from "../../model/collections.ts";
import type { Folds } from "../../query/graph/fold.ts";
import type { CauseCard, FindingCard, Notice, Row, Section } from "../../report/answers.ts";
import { ELSEWHERE } from "../../report/edits/notes.ts";
import { SINCE_TITLE } from "../../report/progress/since.ts";
import type { Answer } from "../lenses/lens.ts";

/** Causes start open while their rows fit in about one screen. */
const ROWS_AT_FIRST = 16;
/** About how many rows a cause takes up. */
const CAUSE_ROWS = 3;

/** One line or card of the left pane, which is a single virtual list. */
export type Item = { key: string } & (
  | { kind: "heading"; title: string }
  | { kind: "proof"; isNeeded: boolean }
  | { kind: "notice"; notice: Notice }
  | { kind: "finding"; finding: FindingCard; isOpen: boolean; isRaised: boolean }
  | { kind: "cause"; cause: CauseCard; isOpen: boolean }
  | { kind: "entry"; entry: Section["items"][number] }
  | { kind: "row"; row: Row; isOpen: boolean }
  | { kind: "instance"; instance: number }
);

function rowItems(parent: string, rows: Row[], open: Folds): Item[] {
  return rows.flatMap((row): Item[] => {
    const key = `${parent} ${row.instances[0]}`;
    const isOpen = row.instances.length > 1 && (open[key] ?? false);
    const instances = isOpen ? row.instances : [];
    return [
      { key, kind: "row", row, isOpen },
      ...instances.map((instance): Item => ({ key: `${key} ${instance}`, kind: "instance", instance })),
    ];
  });
}

function findingItems(findings: FindingCard[], open: Folds, isRaised: boolean): Item[] {
  return findings.map((finding) => {
    const key = `finding ${finding.id}`;
    return { key, kind: "finding", finding, isOpen: open[key] ?? false, isRaised };
  });
}

/** Each cause with the findings that it raises. With a git diff, those that no edit explains stand apart. */
function causeItems({ causes, raised }: Answer, open: Folds): Item[] {
  const findingsOf = ({ id }: CauseCard): FindingCard[] => raised?.get(id) ?? [];
  const size = sumOf(causes, (cause) => cause.rows.length + findingsOf(cause).length + CAUSE_ROWS);
  const itemsFor = (cause: CauseCard): Item[] => {
    const key = `cause ${cause.id}`;
    const isOpen = open[key] ?? (size <= ROWS_AT_FIRST || causes.length === 1);
    const rows = isOpen ? rowItems(key, cause.rows, open) : [];
    return [{ key, kind: "cause", cause, isOpen }, ...findingItems(findingsOf(cause), open, true), ...rows];
  };
  const byOrigin = groupBy(causes, ({ edit }): string => (edit?.kind === "elsewhere" ? ELSEWHERE : "Causes"));
  return ["Causes", ELSEWHERE].flatMap((title) => titled(title, byOrigin.get(title)?.flatMap(itemsFor) ?? []));
}

function sectionItems({ title, items }: Section, open: Folds): Item[] {
  return items.flatMap((entry, index): Item[] => {
    const key = `section ${title} ${index}`;
    const rows = rowItems(key, entry.rows ?? [], open);
    return entry.text.length > 0 ? [{ key, kind: "entry", entry }, ...rows] : rows;
  });
}

function titled(title: string, items: Item[]): Item[] {
  return items.length > 0 ? [{ key: `heading ${title}`, kind: "heading", title }, ...items] : [];
}

export function itemsOf(answer: Answer, open: Folds): Item[] {
  const { notices, findings, causes, sections, offersProof } = answer;
  // A table can be long, and must not push the findings and causes out of a narrow panel.
  const leading = sections.filter(({ leads, table }) => leads && !table);
  const lists = sections
    .filter((section) => !leading.includes(section))
    .map((section) => ({ title: section.title, items: sectionItems(section, open) }));
  // Someone who saw the earlier plan wants the news first, unless there is so much that it would bury the causes.
  const byPlace = groupBy(lists, ({ title, items }) => title === SINCE_TITLE && items.length <= ROWS_AT_FIRST);
  const listed = (leads: boolean): Item[] =>
    byPlace.get(leads)?.flatMap(({ title, items }) => titled(title, items)) ?? [];
  return [
    ...notices.map((notice, index): Item => ({ key: `notice ${index}`, kind: "notice", notice })),
    ...leading.flatMap((section) => titled(section.title, sectionItems(section, open))),
    ...titled("Look before you apply", findingItems(findings, open, false)),
    ...listed(true),
    ...causeItems(answer, open),
    ...(offersProof
      ? [{ key: "proof", kind: "proof" as const, isNeeded: causes.some(({ certainty }) => certainty === "likely") }]
      : []),
    ...listed(false),
  ];
}

/** The instances that an item stands for. One that is open leaves them to the items under it. */
export function shownBy(item: Item): number[] {
  if (item.kind === "instance") return [item.instance];
  if (item.kind === "cause" && !item.isOpen) return item.cause.rows.flatMap((row) => row.instances);
  return item.kind === "row" && !item.isOpen ? item.row.instances : [];
}
