import { compareText, groupBy, remember } from "../../model/collections.ts";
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
export interface EditedFiles {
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
export function editedFilesOf(stack: Stack, causes: CauseCard[], withUncaused = true): EditedFiles {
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
