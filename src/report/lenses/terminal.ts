import type { Stack } from "../../model/review.ts";
import type { Scope } from "../../query/lenses/scope.ts";
import { labelOf } from "../overview/index.ts";
import { type Page, styled } from "../terminal/page.ts";
import { writeFindings, writeNotices, writeRows } from "../terminal/parts.ts";
import { appliedOrderReport } from "./applied-order.ts";
import { commandsFor } from "./commands.ts";
import { deferredReport } from "./deferred.ts";
import { targetedReport } from "./targeted.ts";
import { unknownsReport } from "./unknowns.ts";
import { whatIfCards, whatIfReport } from "./what-if.ts";

const MOST_ROWS = 20;

const LENSES = [
  { name: "Deferred reads", report: deferredReport, lines: 6 },
  { name: "Unknowns", report: unknownsReport, lines: 2 },
  { name: "Targeting", report: targetedReport, lines: 4 },
  { name: "Apply order", report: appliedOrderReport, lines: 4 },
];

/** A sentence and a few lines for each lens that has something to show. */
export function writeLenses(page: Page, stack: Stack): void {
  if (stack.detail.input === "state") return;
  const shown = LENSES.map((lens) => ({ ...lens, ...lens.report(stack) })).filter(
    ({ isEmpty }) => page.showsAll || !isEmpty,
  );
  if (shown.length > 0) page.heading(0, "Lenses");
  for (const { name, lines, headline, gist, brief, isEmpty } of shown) {
    page.write(2, [{ strong: `${name}:` }, " ", ...(isEmpty ? [] : [`${headline}. `]), ...gist]);
    for (const line of brief.slice(0, lines)) page.write(4, line, styled("dim", "-"));
    if (brief.length > lines) page.aside(4, ["and more, in the app"]);
  }
}

/** Returns whether it left anything out. */
export function writeScope(page: Page, stack: Stack, scope: Scope): boolean {
  const { headline, gist, brief, sections } = whatIfReport(stack, scope);
  let folded = false;
  page.write(0, [styled("dim", labelOf(stack))]);
  page.write(0, [{ strong: `${headline}.` }, " ", ...gist]);
  writeNotices(
    page,
    brief.map((text) => ({ severity: "warning", text })),
  );
  for (const { title, items } of sections) {
    page.heading(0, title);
    for (const { text, details = [], rows = [] } of items) {
      if (text.length > 0) page.write(2, text);
      for (const detail of details) page.write(4, detail);
      folded = writeRows(page, text.length > 0 ? 4 : 2, rows, MOST_ROWS) || folded;
    }
  }
  folded = writeFindings(page, whatIfCards(stack, scope)) || folded;
  const { posix, powershell } = commandsFor(stack, scope.options);
  page.heading(0, "Command");
  page.write(2, [styled(undefined, posix)], styled("dim", "sh:        "));
  page.write(2, [styled(undefined, powershell)], styled("dim", "PowerShell:"));
  return folded;
}
