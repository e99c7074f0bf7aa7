// Where a cause starts: the edited lines before and after, or else the likeliest line and the other candidates.

import { uniqueBy } from "../../model/collections.ts";
import type { Excerpt } from "../../model/review-parts.ts";
import type { EditedLine } from "../answers.ts";
import { doubtPhrase } from "../causes/certainty.ts";
import type { CauseRow } from "../causes/rows.ts";
import { code, listOf, say } from "../phrase.ts";
import { type Content, codeBlock, joined, type Line, optional, some, text, verbatim } from "./blocks.ts";
import { excerptBlock, namesOf, sourceLines } from "./parts.ts";

const MAX_EDITS = 4;
const MAX_LINES = 3;

/** The edited lines in all of its stacks, each linked to the forge. */
export function editedPlaces({ members }: CauseRow, limit: number): Line {
  const lines = members.flatMap(({ card }) => card.edit?.lines ?? []);
  const links = lines.map(({ label, url, deleted }) => ({
    link: { code: deleted ? `${label} (deleted)` : label },
    url,
  }));
  return listOf(
    uniqueBy(links, ({ link }) => link.code),
    limit,
  );
}

function sidesBlock(lines: EditedLine[]): Content {
  const side = (sign: string, excerpt: Excerpt | undefined): Content =>
    some(sourceLines(excerpt?.text), { short: MAX_LINES, rest: "line" }, (line) => verbatim(`${sign} ${line}`));
  return codeBlock(
    "diff",
    some(lines, { short: MAX_EDITS, comment: MAX_EDITS, rest: "edit" }, ({ before, after }) => [
      side("-", before),
      side("+", after),
    ]),
  );
}

export function originBlocks(row: CauseRow): Content {
  const { excerpt, edit, inModule = [], doubt, advice } = row.members[0]?.card ?? {};
  const lines = edit?.lines ?? [];
  const detail = (isThere: boolean, show: () => Content): Content => isThere && optional({ priority: "chains" }, show);
  const isAdviceLast = inModule.length > 0 || lines.length > 0;
  return [
    detail(!!excerpt && !lines.some(({ after }) => after === excerpt), () => excerptBlock(excerpt)),
    advice && !isAdviceLast && text(advice),
    edit &&
      text(joined(" ", edit.text, editedPlaces(row, MAX_EDITS)), {
        under: detail(lines.length > 0, () => sidesBlock(lines)),
      }),
    some(inModule, { priority: "chains", short: MAX_EDITS, comment: MAX_EDITS, rest: "module line" }, (one) =>
      text(say`${code(one.line.label)} changes ${namesOf(one.blocks)}:`, { under: sidesBlock([one.line]) }),
    ),
    advice && isAdviceLast && text(advice),
    doubt && text(doubtPhrase(doubt)),
  ];
}
