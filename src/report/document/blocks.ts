// The tree that both printers walk. It is built as it is walked, so what is cut is never worded.

import type { Severity } from "../../model/finding.ts";
import type { Stack } from "../../model/review.ts";
import type { DiffEntry } from "../../query/diff.ts";
import type { Chain, Counts, Phrase, Span } from "../answers.ts";
import { plural, say } from "../phrase.ts";

/** Terminal text without and with `--all`, and Markdown. Only a comment can fold a part away. */
export type View = "short" | "all" | "comment";

/** The parts that a comment can do without, the least important first, and their names in its footer. */
export const PRIORITIES = {
  harmlessDiffs: "diffs of changes that destroy nothing",
  sectionItems: "items of the collapsed lists",
  diffs: "diffs of replacements",
  chains: "chains",
  harmlessRows: "addresses of changes that destroy nothing",
  harmlessCauses: "causes that destroy nothing",
  findingSteps: "steps and fixes of findings",
  causes: "causes, leaving a plain list of what is destroyed",
  forecasts: "forecasts",
  rows: "rows of causes",
  stacks: "stacks",
  notices: "notices",
  findings: "findings",
  destroys: "destroyed resources",
} as const;
export type Priority = keyof typeof PRIORITIES;

export type Piece =
  | Span
  | { counts: Counts }
  /** A word or two in brackets. A doubt stands out. */
  | { tag: string; isDoubt?: boolean }
  /** `main.tf:14` */
  | { place: string }
  /** A terminal shows only its label. */
  | { link: Span; url?: string }
  | { faint: string }
  | { alert: string; severity?: Severity };
export type Line = Piece[];

/** A terminal shows a dash, but no bullet. */
export type Marker =
  | { kind: "bullet" | "dash" | "more" }
  | { kind: "number"; number: number }
  /** `isSaid`: the line has its own words for the action. */
  | { kind: "action"; action: string; isSaid?: boolean }
  | { kind: "label"; label: string; tone?: Severity | "fix" };

interface Parent {
  under?: Content;
  /** In a comment, this stands in place of the title or the line, and what is under it is folded away. */
  fold?: Phrase;
}

export type Text = Parent & { kind: "text"; line: Line; marker?: Marker; isSpaced?: boolean };
/** An empty one is left out, title and all. */
export type Section = Parent & { kind: "section"; title?: Phrase; isFlush?: boolean };

export type Block =
  | Text
  | Section
  | { kind: "notice"; severity: Severity; line: Line }
  | { kind: "cells"; cells: Line[]; isHead?: boolean }
  | { kind: "excerpt"; place: string; lines: string[] }
  /** Holds `verbatim` and `entry` blocks, and text that says what is cut. */
  | { kind: "code"; language: string; under: Content }
  | { kind: "verbatim"; text: string }
  | { kind: "entry"; entry: DiffEntry; under: Content }
  | { kind: "picture"; stack: Stack; chain: Chain };

/** What a printer has room for. */
export interface Room {
  view: View;
  allows(priority: Priority): boolean;
  /** Set once a list was longer than its view's limit. */
  isCut?: boolean;
}

export type Content = Block | Iterable<Content> | ((room: Room) => Content) | false | undefined;

/** The blocks that there is room for, in order. */
export function* blocksOf(content: Content, room: Room): Iterable<Block> {
  if (!content) return;
  if (typeof content === "function") yield* blocksOf(content(room), room);
  else if ("kind" in content) yield content;
  else for (const part of content) yield* blocksOf(part, room);
}

/** The most items of a list that each view shows. */
export type Limits = Partial<Record<View, number>>;

interface Cut<Item> extends Limits {
  priority?: Priority | ((item: Item) => Priority);
  /** Says what is left out: a noun to count it with, or blocks. */
  rest?: string | ((left: Item[]) => Content);
}

/** As many of the items as there is room for. One more than the limit takes no more room than saying so. */
export function some<Item>(items: Item[], cut: Cut<Item>, show: (item: Item, at: number) => Content): Content {
  return function* (room) {
    const { priority, rest, [room.view]: limit = items.length } = cut;
    const most = limit > 1 && items.length === limit + 1 ? items.length : limit;
    const refused: Item[] = [];
    for (const [at, item] of items.slice(0, most).entries()) {
      if (!priority || room.allows(typeof priority === "string" ? priority : priority(item))) yield show(item, at);
      else refused.push(item);
    }
    room.isCut ||= items.length > most;
    const left = refused.concat(items.slice(most));
    if (left.length === 0 || !rest) return;
    if (typeof rest !== "string") yield rest(left);
    else if (left.length === items.length) yield more(say`${plural(left.length, rest)}, not listed`);
    else yield more(say`and ${plural(left.length, `more ${rest}`)}`);
  };
}

/** A detail that is there whole or not at all. Each printer's last lines say that some are missing. */
export const optional = (cut: Limits & { priority?: Priority }, show: () => Content): Content => some([0], cut, show);

export const text = (line: Line, rest?: Omit<Text, "kind" | "line">): Text => ({ kind: "text", line, ...rest });
export const bullet = (line: Line, under?: Content): Text => text(line, { marker: { kind: "bullet" }, under });
export const more = (line: Line): Text => text(line, { marker: { kind: "more" } });
export const numbered = (at: number): Marker => ({ kind: "number", number: at + 1 });
export const folded = (fold: Phrase, under: Content): Section => ({ kind: "section", fold, under, isFlush: true });
export const verbatim = (text: string): Block => ({ kind: "verbatim", text });
export const codeBlock = (language: string, under: Content): Block => ({ kind: "code", language, under });

export function section(title: string | Phrase, under: Content, rest?: Pick<Section, "fold" | "isFlush">): Section {
  return { kind: "section", title: typeof title === "string" ? [title] : title, under, ...rest };
}

export function joined(separator: string, ...parts: (Line | false | undefined)[]): Line {
  return parts
    .filter((part): part is Line => !!part && part.length > 0)
    .flatMap((part, at) => (at > 0 ? [separator, ...part] : part));
}
