import { formatKey, parseAddress } from "../../model/address.ts";
import type { Folds } from "../../query/graph/fold.ts";
import type { CauseCard, FindingCard, Notice, Overview, Row, Section } from "../../report/answers.ts";

/** Causes start open while their rows fit in about one screen. */
const ROWS_AT_FIRST = 16;

/** One line or card of the left pane, which is a single virtual list. */
export type Item = { key: string } & (
  | { kind: "heading"; title: string }
  | { kind: "notice"; notice: Notice }
  | { kind: "finding"; finding: FindingCard }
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

function causeItems(causes: CauseCard[], open: Folds): Item[] {
  const allFit = causes.reduce((rows, cause) => rows + cause.rows.length + 2, 0) <= ROWS_AT_FIRST;
  return causes.flatMap((cause, index): Item[] => {
    const key = `cause ${cause.id}`;
    const isOpen =
      open[key] ?? (allFit || (index === 0 && (causes.length === 1 || cause.rows.length <= ROWS_AT_FIRST)));
    return [{ key, kind: "cause", cause, isOpen }, ...(isOpen ? rowItems(key, cause.rows, open) : [])];
  });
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

export function itemsOf({ notices, findings, causes, sections }: Overview, open: Folds): Item[] {
  const findingItems = findings.map((finding): Item => ({ key: `finding ${finding.id}`, kind: "finding", finding }));
  return [
    ...notices.map((notice, index): Item => ({ key: `notice ${index}`, kind: "notice", notice })),
    ...titled("Look before you apply", findingItems),
    ...titled("Causes", causeItems(causes, open)),
    ...sections.flatMap((section) => titled(section.title, sectionItems(section, open))),
  ];
}

/** The instances that an item stands for. One that is open leaves them to the items under it. */
export function shownBy(item: Item): number[] {
  if (item.kind === "instance") return [item.instance];
  if (item.kind === "cause" && !item.isOpen) return item.cause.rows.flatMap((row) => row.instances);
  return item.kind === "row" && !item.isOpen ? item.row.instances : [];
}

/** What tells an instance from the others in its row: its keys, and those of its modules. */
export function keysOf(name: string): string {
  const { modules = [], resource } = parseAddress(name) ?? {};
  if (!resource) return name;
  const keyed = modules.filter((step) => step.key !== undefined);
  return [...keyed, resource].map((step) => step.name + formatKey(step.key)).join(" › ");
}
