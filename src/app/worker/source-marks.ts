// Joins the lines of a file to the plan: what each block does, and what each edited line causes.
import type { Line } from "../../model/edit.ts";
import type { Instance, Stack } from "../../model/review.ts";
import type { WrittenBlock } from "../../open/editing/index.ts";
import { actionRank, isChange, shownAction } from "../../query/actions.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { CauseCard, Counts } from "../../report/answers.ts";
import { idleLines } from "../../report/edits/idle.ts";
import { formatCount, plainText, plural, visible } from "../../report/phrase.ts";
import { failureText } from "../../report/sentences/failure.ts";
import type { View } from "../state/view.ts";

export interface BlockMark {
  line: number;
  endLine: number;
  /** Its worst change, or else its first instance. */
  instance: number;
  /** Empty if nothing in it changes. */
  counts: Counts;
  isUnsure: boolean;
}

export interface LineNote {
  /** A deleted line has the number that it had in the earlier text. */
  line: number;
  deleted: boolean;
  kind: "cause" | "idle" | "other" | "relief" | "failure" | "hint";
  text: string;
  cause?: { id: string; counts: Counts };
}

/** Lines of a file, from the root module's folder. */
export interface SourcePlace {
  file: string;
  line: number;
  endLine?: number;
}

/** These have a line to show, but do not start there. */
const NOT_WRITTEN = /^(drift|tainted|requested|deposed|data|read-back|provider-forced|unexplained)$/;

const countsText = (counts: Counts): string =>
  counts.map(({ action, count }) => `${formatCount(count)} ${action}`).join(", ");

function instancesOf(stack: Stack, { addresses, isCall }: WrittenBlock): number[] {
  const { blocks, ofBlock } = indexOf(stack);
  const isInside = (block: string): boolean => addresses.some((call) => block.startsWith(`${call}.`));
  return (isCall ? [...blocks()].filter(isInside) : addresses).flatMap(ofBlock);
}

export function blockMarkOf(stack: Stack, block: WrittenBlock): BlockMark | undefined {
  const all = instancesOf(stack, block);
  const byAction = new Map<string, { action: string; count: number; first: number }>();
  let isUnsure = false;
  for (const position of all) {
    const instance = stack.instances[position] as Instance;
    isUnsure ||= instance.sure === false;
    if (!isChange(instance)) continue;
    const action = shownAction(instance);
    const { count = 0, first = position } = byAction.get(action) ?? {};
    byAction.set(action, { action, count: count + 1, first });
  }
  const counts = [...byAction.values()].sort((a, b) => actionRank(a.action) - actionRank(b.action));
  const instance = counts[0]?.first ?? all[0];
  return instance === undefined ? undefined : { line: block.line, endLine: block.endLine, instance, counts, isUnsure };
}

/** The edited lines that a cause comes from, or else the likeliest line. */
function linesOf(stack: Stack, id: string): (Line & { deleted: boolean })[] {
  const { edited, origins = [], detail } = indexOf(stack).cause(id) ?? {};
  if (edited?.length) return edited.map((line, at) => ({ ...line, deleted: !!detail?.edits?.[at]?.deleted }));
  return origins.slice(0, 1).map((line) => ({ ...line, deleted: false }));
}

/** `isOwn`: all that differs from the real plan comes from the edited lines. */
export function notesIn(stack: Stack, causes: CauseCard[], path: string, isOwn: boolean): LineNote[] {
  const noteAt = (at: Line & { deleted?: boolean }, note: Omit<LineNote, "line" | "deleted">): LineNote[] =>
    at.file === path ? [{ ...note, text: visible(note.text), line: at.line ?? 1, deleted: !!at.deleted }] : [];
  const ofCause = ({ id, counts, certainty, edit }: CauseCard): LineNote[] => {
    const { kind = "", inModule = [] } = indexOf(stack).cause(id)?.detail ?? {};
    const verb = certainty === "likely" ? "Probably causes" : "Causes";
    const note = { kind: "cause", text: `${verb} ${countsText(counts)}`, cause: { id, counts } } as const;
    const startsHere = edit?.kind === "edited" || !NOT_WRITTEN.test(kind);
    return [
      ...(startsHere ? linesOf(stack, id) : []).flatMap((line) => noteAt(line, note)),
      ...inModule.flatMap((line) => noteAt(line, { kind: "other", text: `Changes ${line.blocks.join(", ")}` })),
    ];
  };
  const idle = idleLines(stack);
  const isOnlyEdit = isOwn && idle.length === 1 && causes.every(({ edit }) => edit?.kind !== "edited");
  const avoided = isOnlyEdit ? (stack.detail.comparison?.gone.length ?? 0) : 0;
  return [
    ...(stack.detail.prediction?.failures ?? []).flatMap((failure) =>
      failure.line ? noteAt(failure.line, { kind: "failure", text: plainText(failureText(failure)) }) : [],
    ),
    ...causes.flatMap(ofCause),
    ...idle.flatMap(({ line, reason, isIdle }) => {
      if (avoided > 0) return noteAt(line, { kind: "relief", text: `Avoids ${plural(avoided, "change")}` });
      const text = plainText(reason);
      return isIdle
        ? noteAt(line, { kind: "idle", text: `Changes nothing: ${text}` })
        : noteAt(line, { kind: "other", text: text.replace(/^(?!whyplan)./, (first) => first.toUpperCase()) });
    }),
  ];
}

/** Where a cause starts, or the block of an instance. One whose block is gone has only its cause to show. */
export function placeOf(
  stack: Stack,
  blocks: WrittenBlock[],
  { selection, cause }: Pick<View, "selection" | "cause">,
): SourcePlace | undefined {
  const address = selection === undefined ? undefined : indexOf(stack).blockOf(selection);
  const block = blocks.find(({ addresses }) => address !== undefined && addresses.includes(address));
  if (block) return { file: block.file, line: block.line, endLine: block.endLine };
  const [first] = linesOf(stack, cause ?? stack.instances[selection ?? -1]?.causes[0] ?? "");
  return first && { file: first.file, line: first.line ?? 1 };
}
