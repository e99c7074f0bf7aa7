import { diffArrays, formatPatch, structuredPatch } from "diff";
import type { PatchedFile } from "./fixes.ts";

const linesOf = (text: string): string[] => text.split(/(?<=\n)/);

/** The patched text with the line endings and the byte order mark of the file as it is saved. */
export function asSaved({ before, after }: PatchedFile, saved: string): string {
  const mark = saved.startsWith("\uFEFF") ? "\uFEFF" : "";
  const old = linesOf(saved.slice(mark.length));
  const ending = /\r?\n/.exec(saved)?.[0] ?? "\n";
  let at = 0;
  const lines = diffArrays(linesOf(before), linesOf(after)).flatMap(({ added, removed, value }) => {
    if (added) return value.map((line) => line.replace(/\n$/, ending));
    at += value.length;
    return removed ? [] : old.slice(at - value.length, at);
  });
  return mark + lines.join("");
}

/** `git apply` needs only one line below a change, so other lines of context are left out where they hold a secret. */
export function unifiedDiff(file: PatchedFile, saved: string): string {
  const patch = structuredPatch(`a/${file.path}`, `b/${file.path}`, saved, asSaved(file, saved), undefined, undefined, {
    context: 1,
  });
  for (const hunk of patch.hunks) {
    if (!hunk.lines[0]?.startsWith(" ") || hunk.oldLines < 2 || !file.holdsSecret(hunk.oldStart - 1)) continue;
    hunk.lines.shift();
    Object.assign(hunk, { oldStart: hunk.oldStart + 1, newStart: hunk.newStart + 1 });
    Object.assign(hunk, { oldLines: hunk.oldLines - 1, newLines: hunk.newLines - 1 });
  }
  return formatPatch(patch, { includeIndex: false, includeUnderline: false, includeFileHeaders: true });
}
