import { remember, sameJson } from "../../model/collections.ts";
import { type EditorFile, type Edits, VARIABLES_FILE } from "../../model/editing.ts";
import type { Range } from "../../model/expression.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Stack } from "../../model/review.ts";
import type { Shown } from "../../model/shown.ts";
import type { ValueAt, Version, Workbench } from "../../open/editing/index.ts";
import type { Patch } from "../../open/editing/texts.ts";
import { rebased, withoutEdits } from "../../open/editing/undo.ts";
import { actionRank } from "../../query/actions.ts";
import { indexOf } from "../../query/stack-index.ts";
import { valueLines } from "../../query/values/value-text.ts";
import type { CauseCard } from "../../report/answers.ts";
import { formatCount, visible } from "../../report/phrase.ts";
import type { View } from "../state/view.ts";
import { type Problem, problemOf } from "./protocol.ts";
import { type BlockMark, blockMarkOf, type LineNote, notesIn, placeOf, type SourcePlace } from "./source-marks.ts";

export interface FileMarks {
  path: string;
  /** The text that the lines are counted in. */
  text: string;
  blocks: BlockMark[];
  notes: LineNote[];
  /** By path: the worst action among the resources that a file declares. */
  actions: Record<string, string>;
}

/** What pointing at an expression shows. */
export interface ValueCard {
  range: Range;
  sides: { label: string; text: string }[];
  notes: string[];
  definition?: SourcePlace;
}

/** What is asked of the whole files of a stack. No answer but `reveal` and `patch` has a secret in it. */
export interface SourceQueries {
  files(stack: number): Promise<EditorFile[] | { problem: Problem }>;
  /** Does the work that the first edit would have to wait for. */
  prepare(stack: number): Promise<void>;
  marks(stack: number, path: string): Promise<FileMarks>;
  placeOf(stack: number, selected: Pick<View, "selection" | "cause">): Promise<SourcePlace | undefined>;
  valueAt(stack: number, path: string, offset: number, selection?: number): Promise<ValueCard | undefined>;
  reveal(stack: number, token: string): Promise<string>;
  /** Each gives the files that differ from `edits` afterwards. */
  withFix(stack: number, fix: string, edits: Edits): Promise<Pick<Edits, "files"> | { problem: Problem }>;
  withoutCause(stack: number, cause: string, edits: Edits): Promise<Pick<Edits, "files"> | { problem: Problem }>;
  patch(stack: number, edits: Edits): Promise<Patch>;
}

/** One stack as it is shown. */
export interface Subject {
  bench: Workbench;
  version: Version;
  stack: Stack;
  causes(): CauseCard[];
}

const VALUE_WIDTH = 64;
const MAX_VALUE_LINES = 12;
const MAX_UNKNOWNS = 3;
const WHY_UNKNOWN: Record<string, string> = {
  read: "is read during apply",
  create: "is created",
  replace: "is replaced",
  update: "is updated",
};

function textOf(value: Shown): string {
  const lines: string[] = [];
  for (const line of valueLines(value, VALUE_WIDTH)) {
    if (lines.length === MAX_VALUE_LINES) return [...lines, "…"].join("\n");
    lines.push(visible(line));
  }
  return lines.join("\n");
}

function cardOf({ range, before, after, unknowns, instance, definition }: ValueAt): ValueCard {
  const isSame = before === undefined || sameJson(before, after);
  const sides = [
    ...(isSame ? [] : [{ label: "Old", text: textOf(before) }]),
    ...(after === undefined ? [] : [{ label: isSame ? "Value" : "New", text: textOf(after) }]),
  ];
  const notes = [
    after === undefined && "whyplan cannot work out this value.",
    ...unknowns
      .slice(0, MAX_UNKNOWNS)
      .map(
        ({ address, path, action }) =>
          `${address} ${WHY_UNKNOWN[action] ?? "changes"}, so ${path || "it"} is not known yet.`,
      ),
    unknowns.length > MAX_UNKNOWNS && `${unknowns.length - MAX_UNKNOWNS} more of its sources are not known either.`,
    instance && `For ${instance.address}, one of ${formatCount(instance.of)} instances.`,
  ];
  return { range, sides, notes: notes.flatMap((note) => (note ? visible(note) : [])), definition };
}

function actionsByFile({ stack, version }: Subject): FileMarks["actions"] {
  const actions = new Map<string, string>();
  for (const block of version.blocks()) {
    const action = block.isCall ? undefined : blockMarkOf(stack, block)?.counts[0]?.action;
    const known = actions.get(block.file);
    if (action && (!known || actionRank(action) < actionRank(known))) actions.set(block.file, action);
  }
  return Object.fromEntries(actions);
}

function undone({ bench, version, stack }: Subject, id: string): Edits["files"] {
  const { edited, detail } = indexOf(stack).cause(id) ?? {};
  const lines = (edited ?? []).map((line, at) => ({ ...line, deleted: !!detail?.edits?.[at]?.deleted }));
  const files = [...bench.texts.files.values()].filter(({ path }) => lines.some(({ file }) => file === path));
  return Object.fromEntries(
    files.map(({ path, text, earlier = text }) => {
      const own = lines.filter(({ file }) => file === path);
      return [path, withoutEdits(earlier, bench.texts.textOf(path, version.edits), own)];
    }),
  );
}

/** The change was worked out for the plan on the screen, and the reader's edits may have moved on from that. */
function onTopOf(edits: Edits, { bench: { texts }, version }: Subject, changed: Edits["files"]): Pick<Edits, "files"> {
  const entries = Object.entries(changed).filter(([path, text]) => text !== texts.textOf(path, version.edits));
  if (entries.length === 0) throw new Refusal("whyplan cannot make this change in the files that it has.");
  const files = Object.fromEntries(
    entries.map(([path, text]) => {
      const result = rebased(texts.textOf(path, version.edits), text, texts.textOf(path, edits));
      if (result === undefined) throw new Refusal(`You have edited the same lines of ${path}.`, "Undo that first.");
      return [path, result];
    }),
  );
  return { files };
}

export function sourceQueriesOf(subjectAt: (stack: number) => Promise<Subject>): SourceQueries {
  const actions = new Map<number, FileMarks["actions"]>();
  const orProblem = <Answer>(
    stack: number,
    work: (subject: Subject) => Answer,
  ): Promise<Answer | { problem: Problem }> =>
    subjectAt(stack)
      .then(work)
      .catch((error) => ({ problem: problemOf(error) }));
  return {
    files: (stack) => orProblem(stack, ({ bench }) => [...bench.texts.files.values()]),
    prepare: async (stack) => (await subjectAt(stack)).bench.prepare(),
    async marks(index, path) {
      const subject = await subjectAt(index);
      const { bench, version, stack, causes } = subject;
      const { files, replace } = version.edits;
      return {
        path,
        text: bench.texts.textOf(path, version.edits),
        blocks: version.blocks().flatMap((block) => (block.file === path && blockMarkOf(stack, block)) || []),
        notes: notesIn(stack, causes(), path, !bench.hasEarlier && replace.length === 0 && !(VARIABLES_FILE in files)),
        actions: remember(actions, index, () => actionsByFile(subject)),
      };
    },
    async placeOf(index, selected) {
      const { stack, version } = await subjectAt(index);
      return placeOf(stack, version.blocks(), selected);
    },
    async valueAt(index, path, offset, selection) {
      const { bench, version, stack } = await subjectAt(index);
      const found = bench.valueAt(version, path, offset, stack.instances[selection ?? -1]?.address);
      return found && cardOf(found);
    },
    reveal: async (stack, token) => (await subjectAt(stack)).bench.texts.veil.uncover(token),
    withFix: (stack, fix, edits) =>
      orProblem(stack, (subject) => onTopOf(edits, subject, subject.bench.fixed(subject.version, subject.stack, fix))),
    withoutCause: (stack, cause, edits) =>
      orProblem(stack, (subject) => onTopOf(edits, subject, undone(subject, cause))),
    patch: async (stack, edits) => (await subjectAt(stack)).bench.texts.patchOf(edits),
  };
}
