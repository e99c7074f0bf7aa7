import { judgedEdits } from "../../explain/trials/idle.ts";
import type { Proof } from "../../explain/trials/proof.ts";
import { changedLine, type Edit, placesOf } from "../../language/edits/edit.ts";
import { compareText, groupBy } from "../../model/collections.ts";
import type { EditDetail, IdleEdit, IdleReason, Line } from "../../model/edit.ts";
import type { Stack } from "../../model/review.ts";
import type { ChangedLine } from "../../model/sources.ts";
import type { Excerpts } from "./excerpts.ts";
import { editedWords, wordsOfValue } from "./unprinted.ts";

export interface ShownEdit extends Line {
  detail: EditDetail;
  /** From the root module's folder, which `file` is not with `--base`. */
  origin: Line;
  edits: Edit[];
}

/** The source of these is no part of the plan, and may hold values that nothing marks as secret. */
const WITHOUT_TEXT: ReadonlySet<IdleReason> = new Set(["other-file", "unused", "no-instances"]);

/** Backends, providers, connections and module sources hold credentials. A file that is only hashed is in no plan. */
function mayHoldCredentials({ target, path }: Edit, isCause: boolean): boolean {
  if (target.kind !== "block") return target.kind === "file" && !!target.isHashed;
  if (target.block.startsWith("provider."))
    return !isCause || !/^(default_\w+|region|project|zone)$/.test(String(path[0]));
  return (
    target.block === "terraform" ||
    /^(provisioner|connection)$/.test(String(path[0])) ||
    (target.block.startsWith("module.") && path[0] === "source")
  );
}

function wordsEditedBy({ before, after }: Edit): Set<string> {
  return editedWords(wordsOfValue(before?.place), wordsOfValue(after?.place));
}

function writtenLine(edit: Edit, proof: Pick<Proof, "edits"> | undefined): ChangedLine | undefined {
  const [own, unit] = [changedLine(edit), proof?.edits.unit];
  return own && unit ? unit.writtenAt(own) : own;
}

/** Each changed line once, in the order of the files. `showsValues`: an edited value shows, printed or not. */
export function shownEdits(
  edits: Edit[],
  proof: Pick<Proof, "earlier" | "edits"> | undefined,
  excerpts: Excerpts,
  {
    hasText = (edit) => !mayHoldCredentials(edit, true),
    showsValues = false,
  }: { hasText?: (edit: Edit) => boolean; showsValues?: boolean } = {},
): ShownEdit[] {
  const lines = edits.flatMap((edit) => {
    const line = writtenLine(edit, proof);
    return line ? [{ edit, line }] : [];
  });
  const shown = [...groupBy(lines, ({ line }) => JSON.stringify(line)).values()].flatMap((alike): ShownEdit[] => {
    const [{ line } = { line: undefined }] = alike;
    if (!line) return [];
    const places = alike.every(({ edit }) => hasText(edit)) ? alike.map(({ edit }) => placesOf(edit)) : [];
    const [before, after] = [places.find((one) => one.before)?.before, places.find((one) => one.after)?.after];
    const { file = line.file, url } = proof?.earlier.locate?.(line) ?? {};
    const edited = new Set(showsValues ? alike.flatMap(({ edit }) => [...wordsEditedBy(edit)]) : []);
    const detail = {
      deleted: line.deleted || undefined,
      url,
      before: excerpts.addLines(before, edited),
      after: excerpts.addLines(after, edited),
    };
    return [
      {
        file,
        line: line.line,
        detail,
        origin: { file: line.file, line: line.line },
        edits: alike.map(({ edit }) => edit),
      },
    ];
  });
  return shown.sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0));
}

/** The changed lines that no cause comes from: those that change nothing, and the others. */
export function idleEditsOf(
  proof: Proof,
  used: Set<Edit>,
  excerpts: Excerpts,
): Pick<Stack, "idleEdits"> & Pick<Stack["detail"], "otherEdits"> {
  const judged = new Map(judgedEdits(proof, used).map((idle) => [idle.edit, idle]));
  const usedLines = new Set(Array.from(used, (edit) => JSON.stringify(writtenLine(edit, proof))));
  const left = [...judged.keys()].filter((edit) => !usedLines.has(JSON.stringify(writtenLine(edit, proof))));
  const hasText = (edit: Edit): boolean =>
    !mayHoldCredentials(edit, false) && !WITHOUT_TEXT.has(judged.get(edit)?.reason ?? "unused");
  const [idleEdits, otherEdits]: [IdleEdit[], IdleEdit[]] = [[], []];
  for (const { file, line, detail, edits } of shownEdits(left, proof, excerpts, { hasText })) {
    const reasons = edits.flatMap((edit) => judged.get(edit) ?? []);
    const open = reasons.filter(({ clear }) => !clear);
    const other = open.find(({ reason }) => reason !== "output");
    const { reason = "unsettled", address, argument } = other ?? open[0] ?? reasons[0] ?? {};
    // An edit that was predicted to change only an output changes no resource, which is what `idleEdits` promises.
    (other || reasons.length === 0 ? otherEdits : idleEdits).push({
      file,
      line,
      detail: { ...detail, reason, address, argument },
    });
  }
  return { idleEdits, otherEdits: otherEdits.length > 0 ? otherEdits : undefined };
}
