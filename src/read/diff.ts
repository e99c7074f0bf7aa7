// Reads a unified diff, as git, `diff -u` or a forge writes it.

import { parsePatch, type StructuredPatch } from "diff";
import type { InputFile } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import { withoutColours } from "./log/streams.ts";
import { joinPath } from "./source/paths.ts";
import { decodeText } from "./text.ts";

/** One file of a diff. It has no `from` if it is new, and no `to` if it is deleted. */
export interface FileDiff {
  from?: string;
  to?: string;
  patch: StructuredPatch;
}

export const withUnixLines = (text: string): string => text.replaceAll("\r\n", "\n");

function patchesIn({ name, bytes }: InputFile): StructuredPatch[] {
  // One from `format-patch` ends in a signature.
  const text = withUnixLines(withoutColours(decodeText(bytes)))
    .replace(/^-- \n\d.*\n*/gm, "")
    .replace(/\n$/, "");
  // Copying a diff often trims the empty lines at its end.
  for (const lost of [0, 1, 2, 3]) {
    try {
      return parsePatch(`${text}\n${" \n".repeat(lost)}`);
    } catch {}
  }
  throw new Refusal(`${name} is a diff that is cut off or damaged.`, "Save it again:", [
    "git diff BASE...HEAD > change.diff",
  ]);
}

export function fileDiffs(file: InputFile): FileDiff[] {
  const patches = patchesIn(file);
  const pathOf = (path?: string): string | undefined => (path && path !== "/dev/null" ? joinPath(path) : undefined);
  const named = patches.map((patch) => ({ from: pathOf(patch.oldFileName), to: pathOf(patch.newFileName), patch }));
  const top = (path = ""): string => path.split("/")[0] ?? "";
  // `a/` and `b/`, or the two folders that `diff -r` compared.
  const hasSides = named.some(({ from, to }) =>
    from && to ? top(from) !== top(to) : /^[ab]\//.test(from ?? to ?? ""),
  );
  const strip = (path?: string): string | undefined => (hasSides ? path?.replace(/^[^/]*\//, "") : path);
  const isAbsent = (start: "oldLines" | "newLines", { hunks }: StructuredPatch): boolean =>
    hunks.length === 1 && hunks[0]?.[start] === 0 && hunks[0].oldStart <= 1 && hunks[0].newStart <= 1;
  return named
    .map(({ from, to, patch }) => ({ from: strip(from), to: strip(to), patch }))
    .map((diff) => ({
      ...diff,
      to: isAbsent("newLines", diff.patch) && /^1970/.test(diff.patch.newHeader ?? "") ? undefined : diff.to,
    }))
    .filter(({ from, to }) => from ?? to);
}
