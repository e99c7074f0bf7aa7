import type { Excerpt } from "../../model/review-parts.ts";
import { cut } from "../../query/values/value-text.ts";
import type { CauseCard, EditedLine } from "../answers.ts";
import { doubtPhrase } from "../causes/certainty.ts";
import { editPhrase } from "../edits/notes.ts";
import { code, listOf, say } from "../phrase.ts";
import { type Page, styled } from "./page.ts";
import { writeExcerpt } from "./parts.ts";

const MAX_EDITS = 4;
const MAX_LINES = 3;

function writeSides(page: Page, indent: number, { before, after }: EditedLine): void {
  const write = (excerpt: Excerpt | undefined, sign: string, colour: "red" | "green"): void => {
    const lines = excerpt?.text?.split("\n") ?? [];
    const shown = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), "…"] : lines;
    for (const line of shown) page.write(indent, [styled(undefined, cut(line, 2 * page.width))], styled(colour, sign));
  };
  write(before, "-", "red");
  write(after, "+", "green");
}

/** Where a cause starts: the edited lines before and after, or else the likeliest line and the other candidates. */
export function writeOrigin(
  page: Page,
  indent: number,
  { excerpt, edit, inModule = [], doubt, advice }: CauseCard,
): void {
  const lines = edit?.lines ?? [];
  if (!lines.some(({ after }) => after && after === excerpt)) writeExcerpt(page, indent, excerpt);
  const isAdviceLast = inModule.length > 0 || lines.length > 0;
  if (advice && !isAdviceLast) page.write(indent, advice);
  if (edit) page.write(indent, editPhrase(edit));
  for (const line of lines.slice(0, MAX_EDITS)) writeSides(page, indent + 2, line);
  for (const { line, blocks } of inModule.slice(0, MAX_EDITS)) {
    page.write(indent, say`${code(line.label)} changes ${listOf(blocks.map((block) => code(block)))}:`);
    writeSides(page, indent + 2, line);
  }
  if (inModule.length > MAX_EDITS)
    page.aside(indent, say`and ${inModule.length - MAX_EDITS} more of the module's lines`);
  if (advice && isAdviceLast) page.write(indent, advice);
  if (doubt) page.write(indent, doubtPhrase(doubt));
}
