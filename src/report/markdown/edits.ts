import type { Excerpt } from "../../model/review-parts.ts";
import type { CauseCard, EditedLine } from "../answers.ts";
import { code, listOf, say } from "../phrase.ts";
import { fence, inline } from "./escape.ts";

const MAX_EDITS = 4;

function sidesBlock(lines: EditedLine[]): string[] {
  const signed = (sign: string, excerpt?: Excerpt): string[] =>
    excerpt?.text?.split("\n").map((line) => `${sign} ${line}`) ?? [];
  const all = lines.flatMap(({ before, after }) => [...signed("-", before), ...signed("+", after)]);
  return all.length > 0 ? [fence("diff", all)] : [];
}

/** The edited lines before and after, and for an upgrade the module's own. */
export function editBlocks({ edit, inModule = [] }: CauseCard): string[] {
  return [
    ...sidesBlock(edit?.lines.slice(0, MAX_EDITS) ?? []),
    ...inModule
      .slice(0, MAX_EDITS)
      .flatMap(({ line, blocks }) => [
        inline(say`${code(line.label)} changes ${listOf(blocks.map((block) => code(block)))}:`),
        ...sidesBlock([line]),
      ]),
  ];
}
