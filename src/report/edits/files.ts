import { compareText, groupBy, remember, uniqueBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import type { CauseCard, EditedLine, Phrase } from "../answers.ts";
import { idleLines } from "./idle.ts";

/** One changed line, with the causes that come from it or the reason why there are none. */
export interface Edit {
  line: EditedLine;
  causes: CauseCard[];
  /** `isIdle` is false if it may change something after all. */
  uncaused?: { reason: Phrase; isIdle: boolean };
}

/** The diff against the earlier configuration, joined to the plan. */
interface EditedFiles {
  files: { name: string; edits: Edit[] }[];
  /** The causes that no changed line accounts for. */
  elsewhere: CauseCard[];
  /** Those of which whyplan cannot tell. */
  unknown: CauseCard[];
}

export function hasEarlierConfiguration({ idleEdits, causes }: Stack): boolean {
  return idleEdits !== undefined || causes.some(({ edited }) => edited !== undefined);
}

/** With `withUncaused` off, as under a filter, it has only the lines that these causes come from. */
export function editedFilesOf(stack: Stack, causes: CauseCard[], withUncaused: boolean): EditedFiles {
  const edits = new Map<string, Edit>();
  const editAt = (line: EditedLine): Edit =>
    remember(edits, `${line.deleted} ${line.label}`, () => ({ line, causes: [] }));
  for (const cause of causes) for (const line of cause.edit?.lines ?? []) editAt(line).causes.push(cause);
  for (const { line, ...uncaused } of withUncaused ? idleLines(stack) : []) editAt(line).uncaused = uncaused;
  const inOrder = [...edits.values()].sort(
    ({ line: a }, { line: b }) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0),
  );
  return {
    files: [...groupBy(inOrder, ({ line }) => line.file)].map(([name, edits]) => ({ name, edits })),
    elsewhere: causes.filter(({ edit }) => edit?.kind === "elsewhere"),
    unknown: causes.filter(({ edit }) => edit?.kind === "unknown"),
  };
}

/** All that a Review holds of one file, in order. */
export interface FileExcerpts {
  name: string;
  /** Each is an edit or an excerpt. The line of an edit to a whole file is 0. */
  passages: { line: number; endLine: number; text?: string; edit?: Edit }[];
}

/** The edited files come first. An excerpt is left out where an edit or a longer excerpt shows its first line. */
export function excerptsByFile({ detail }: Stack, { files }: EditedFiles): FileExcerpts[] {
  const lengthOf = (text = ""): number => text.split("\n").length - 1;
  const ofEdits = new Set(files.flatMap(({ edits }) => edits.flatMap(({ line }) => [line.before, line.after])));
  const edited = files.flatMap(({ name, edits }) =>
    edits.map((edit) => {
      const line = edit.line.line ?? 0;
      return { file: edit.line.after?.file ?? name, line, endLine: line + lengthOf(edit.line.after?.text), edit };
    }),
  );
  const others = detail.excerpts
    .filter((excerpt) => excerpt.text !== undefined && !ofEdits.has(excerpt))
    .map(({ file, line, text }) => ({ file, line, endLine: line + lengthOf(text), text }))
    .sort((a, b) => compareText(a.file, b.file));
  return Array.from(
    groupBy<FileExcerpts["passages"][number] & { file: string }, string>(
      [...edited, ...uniqueBy(others)],
      ({ file }) => file,
    ),
    ([name, all]) => {
      let reached = 0;
      const inOrder = all.sort((a, b) => a.line - b.line || Number(!a.edit) - Number(!b.edit) || b.endLine - a.endLine);
      const passages = inOrder.filter(({ line, endLine, edit }) => {
        const isShown = !!edit || line > reached;
        if (isShown && !edit?.line.deleted) reached = Math.max(reached, endLine);
        return isShown;
      });
      return { name, passages };
    },
  );
}
