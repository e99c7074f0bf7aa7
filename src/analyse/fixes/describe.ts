// Writes tried fixes into a stack, with their patches masked.
import { quoteHcl } from "../../model/address.ts";
import { digest } from "../../model/digest.ts";
import type { SourceFile } from "../../model/expression.ts";
import { type Fix, isOffered } from "../../model/fix.ts";
import { lineAt, lineEnd } from "../../model/lines.ts";
import type { Excerpts } from "../assemble/excerpts.ts";
import { lineStart } from "./hcl.ts";
import type { TriedFix } from "./index.ts";
import type { TextEdit } from "./patch.ts";

const MAX_LINES = 200;

interface Hunk {
  start: number;
  end: number;
  edits: TextEdit[];
}

/** Whole lines, each with the edits that touch it. */
function hunksOf({ text }: SourceFile, edits: TextEdit[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (const edit of edits) {
    const [start, end] = [lineStart(text, edit.place.start), lineEnd(text, edit.place.end)];
    const last = hunks.at(-1);
    if (last && start <= last.end + 1) Object.assign(last, { end, edits: [...last.edits, edit] });
    else hunks.push({ start, end, edits: [edit] });
  }
  return hunks;
}

function hunkLines(file: SourceFile, { start, end, edits }: Hunk, excerpts: Excerpts): [old: string[], now: string[]] {
  const masked = (from: number, to: number): string => excerpts.textOf({ file, start: from, end: to });
  const side = (textOf: (edit: TextEdit) => string): string[] =>
    edits
      .map((edit, at) => masked(edits[at - 1]?.place.end ?? start, edit.place.start) + textOf(edit))
      .join("")
      .concat(masked(edits.at(-1)?.place.end ?? start, end))
      .split("\n")
      .map((line) => line.trimEnd());
  const added = ({ text, quotes = [] }: TextEdit): string =>
    quotes.reduce((rest, value) => rest.replaceAll(quoteHcl(value), () => quoteHcl(excerpts.valueText(value))), text);
  return [side(({ place }) => masked(place.start, place.end)), side(added)];
}

/** It has next to no context, since a Review holds no more source than it must. */
function diffOf(file: SourceFile, edits: TextEdit[], excerpts: Excerpts): string[] {
  let shift = 0;
  const hunks = hunksOf(file, edits).flatMap((hunk) => {
    const [old, now] = hunkLines(file, hunk, excerpts);
    const line = lineAt(file, hunk.start);
    const owner = /.*^(\w+(?: "[\w-]+")*) *\{/ms.exec(file.text.slice(0, lineEnd(file.text, hunk.start)))?.[1] ?? "";
    const heading = `@@ -${line},${old.length} +${line + shift},${now.length} @@ ${owner}`;
    shift += now.length - old.length;
    const [above, below]: [string[], string[]] = [[], []];
    while (old.length > 0 && old[0] === now[0]) above.push(` ${old.shift()}`) && now.shift();
    while (old.length > 0 && old.at(-1) === now.at(-1)) below.unshift(` ${old.pop()}`) && now.pop();
    return [heading, ...above, ...old.map((one) => `-${one}`), ...now.map((one) => `+${one}`), ...below];
  });
  return [`--- a/${file.path}`, `+++ b/${file.path}`, ...hunks];
}

export const fixIdOf = ({ kind, proposals, verdict }: TriedFix): string =>
  `${kind}-${digest([verdict, proposals.map(({ together, findings }) => [together, findings.map(({ rule }) => rule)])], 8)}`;

/** Also marks each finding with its fix. */
export function describeFixes(fixes: TriedFix[], excerpts: Excerpts): Fix[] | undefined {
  const described = fixes.map((fix): Fix => {
    const { kind, verdict, isChoice, summary, address, rule, patch, proposals } = fix;
    const id = fixIdOf(fix);
    for (const { detail } of proposals.flatMap(({ findings }) => findings)) detail.fix ??= id;
    const lines = isOffered(verdict) ? [...patch].flatMap(([file, edits]) => diffOf(file, edits, excerpts)) : [];
    const shown = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), "…"] : lines;
    return {
      id,
      kind,
      verdict,
      isChoice: isChoice || undefined,
      summary,
      address,
      rule,
      patch: shown.join("\n") || undefined,
    };
  });
  return described.length > 0 ? described : undefined;
}
