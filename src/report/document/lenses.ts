import type { Stack } from "../../model/review.ts";
import type { Scope } from "../../query/lenses/scope.ts";
import { commandsFor } from "../lenses/commands.ts";
import { deferredReport } from "../lenses/deferred.ts";
import { targetedReport } from "../lenses/targeted.ts";
import { unknownsReport } from "../lenses/unknowns.ts";
import { whatIfCards, whatIfReport } from "../lenses/what-if.ts";
import { labelOf } from "../overview/index.ts";
import { code, say } from "../phrase.ts";
import { appliedOrderReport } from "../progress/applied-order.ts";
import { bullet, type Content, more, optional, section, text } from "./blocks.ts";
import { findingsSection } from "./findings.ts";
import type { Material } from "./material.ts";
import { noticeBlocks } from "./parts.ts";
import { itemBlock, MAX_STACKS, titleIn } from "./sections.ts";

const MAX_SCOPE_ROWS = 20;

const LENSES = [
  { name: "Deferred reads", report: deferredReport, lines: 6 },
  { name: "Unknowns", report: unknownsReport, lines: 2 },
  { name: "Targeting", report: targetedReport, lines: 4 },
  { name: "Apply order", report: appliedOrderReport, lines: 4 },
];

function lensesOf(stack: Stack, withEmpty: boolean): Content {
  return LENSES.map(({ name, report, lines }) => {
    const { headline, gist, brief, isEmpty } = report(stack);
    const under = [
      brief.slice(0, lines).map((line) => text(line, { marker: { kind: "dash" } })),
      brief.length > lines && more(["and more, in the app"]),
    ];
    return (
      (withEmpty || !isEmpty) && bullet(say`${{ strong: `${name}:` }} ${!isEmpty && `${headline}. `}${gist}`, under)
    );
  });
}

/** A sentence and a few lines for each lens that has something to show. */
export function lensBlocks(material: Material): Content {
  const plans = material.shown.filter(({ stack }) => stack.detail.input !== "state");
  return optional({ short: Number(plans.length <= MAX_STACKS), comment: 0 }, () =>
    plans.map(({ stack }) => section(titleIn(material, stack, "Lenses"), lensesOf(stack, material.view === "all"))),
  );
}

/** The answer of `whyplan scope`. */
export function scopeBlocks(stack: Stack, scope: Scope): Content {
  const { headline, gist, brief, sections } = whatIfReport(stack, scope);
  const { posix, powershell } = commandsFor(stack, scope.options);
  return [
    text([{ faint: labelOf(stack) }]),
    text([{ strong: `${headline}.` }, " ", ...gist]),
    noticeBlocks(brief.map((text) => ({ severity: "warning", text }))),
    sections.map(({ title, items }) =>
      section(
        title,
        items.map((item) => itemBlock(stack, item, MAX_SCOPE_ROWS)),
      ),
    ),
    findingsSection(whatIfCards(stack, scope).map((card) => ({ card, members: [{ stack, card }] }))),
    section("Command", [
      text([{ faint: "sh:         " }, { value: posix }]),
      text([{ faint: "PowerShell: " }, { value: powershell }]),
    ]),
    ({ isCut }) =>
      isCut && text(say`Where a list ends in …, ${code("--format json")} holds the rest.`, { isSpaced: true }),
  ];
}
