// For each cause: what it changes, and why. A comment folds this away, together with its origin and its findings.

import { groupBy, sumOf } from "../../model/collections.ts";
import { destroys } from "../../query/actions.ts";
import { isDestroyedBy } from "../../query/chain.ts";
import { type CauseMember, type CauseRow, isDestructive } from "../causes/rows.ts";
import { ToldSteps } from "../causes/told-steps.ts";
import { worstChain } from "../causes/worst-chain.ts";
import { code, plural, say } from "../phrase.ts";
import { oneForEachInstance, rowsOf } from "../rows.ts";
import { fateOf } from "../sentences/names.ts";
import { bullet, type Content, folded, numbered, optional, section, some, text, type View } from "./blocks.ts";
import { MAX_DETAILED, reachedBy, totalOf } from "./cause-rows.ts";
import { findingBlocks, findingsSection } from "./findings.ts";
import type { Material } from "./material.ts";
import { originBlocks } from "./origin.ts";
import { MAX_ROWS, namesOf, restOfRows, rowBlock, rowBlocks, stepBlocks, withLossesUnfolded } from "./parts.ts";
import { allValues, breakingRows, rowValues } from "./values.ts";

/** A cause with few rows shows what changes in each. */
const MAX_ROWS_WITH_VALUES = 4;
/** Past this many changes, a short text has the details of only a few causes. */
const LARGE_PLAN = 100;
const MAX_DETAILED_IF_LARGE = 4;
const MAX_STACKS = 4;
const MAX_STACKS_NAMED = 40;
/** More folds than this go inside one. */
const MAX_FOLDS = 6;

function changedRows(member: CauseMember, view: View): Content {
  const { stack, card } = member;
  const isFew = card.rows.length <= MAX_ROWS_WITH_VALUES;
  const leading = view === "short" && !isFew ? breakingRows(member) : [];
  const rows = {
    short: () => [...leading, ...card.rows.filter((row) => !leading.includes(row))],
    all: () => card.rows.flatMap((row) => oneForEachInstance(stack, row)),
    comment: () => withLossesUnfolded(stack, card.rows),
  }[view]();
  return rowBlocks(stack, rows, leading.length + MAX_ROWS, (row) =>
    destroys(row.action) && !row.instances.some((each) => isDestroyedBy(stack, each, card.id))
      ? rowBlock(stack, row, [" ", { faint: `(another cause ${row.action}s it)` }])
      : rowBlock(stack, row, [], rowValues(member, row, isFew || leading.includes(row))),
  );
}

/** Stacks in which the cause does the same are named together, but `--all` gives the values of each. */
function changedStacks({ members }: CauseRow, view: View): Content {
  const effectsIn = ({ stack, card }: CauseMember): string =>
    JSON.stringify(
      card.rows
        .flatMap(({ instances }) => instances.flatMap((at) => stack.instances[at] ?? []))
        .map(({ address, action, detail }) => [address, action, detail.novelty]),
    );
  const groups = view === "all" ? members.map((one) => [one]) : [...groupBy(members, effectsIn).values()];
  const rest = (left: CauseMember[][]): Content => bullet(say`and in ${plural(left.flat().length, "more stack")}`);
  return some(groups, { short: MAX_STACKS, rest }, ([first, ...others]) => {
    if (!first) return undefined;
    const names = [first, ...others].map(({ stack }) => stack.detail.name);
    const example = view === "short" && others.length > 0 && say`, with the values of the first`;
    const line = say`In ${others.length > 0 && "each of "}${namesOf(names, MAX_STACKS_NAMED)}${example}:`;
    return bullet(line, changedRows(first, view));
  });
}

function chainBlock({ stack, card }: CauseMember, view: View, told: ToldSteps, namesStack: boolean): Content {
  const { instance = -1, chain } = worstChain(stack, card) ?? {};
  if (!chain) return undefined;
  // A chain of one link adds little to the title and the row, and nothing to the edited lines.
  const addsLittle =
    view === "comment" ? card.edit?.kind === "edited" : chain.steps.every(({ passes = [] }) => passes.length <= 1);
  if (chain.links.length <= 1 && addsLittle) return undefined;
  return optional({ priority: "chains" }, () => {
    const [steps, last] = [told.untold(stack, chain.steps), stack.instances[instance]];
    const line = say`Why ${code(last?.address ?? "")} ${fateOf(last)}${namesStack && say` in ${code(stack.detail.name)}`}:`;
    return steps.length > 0 && text(line, { under: stepBlocks(steps, card.excerpt) });
  });
}

/** For the causes that do not fit into a comment: their totals, and what they destroy. */
function lossesOf(rest: CauseRow[], { several }: Material): Content {
  const lost = reachedBy(rest).flatMap(([stack, instances]) => {
    const destroyed = [...instances].filter((at) => destroys(stack.instances[at]?.action ?? ""));
    return withLossesUnfolded(stack, rowsOf(stack, destroyed)).map((row) => ({ ...row, stack }));
  });
  return [
    text([`No room for the details of ${plural(rest.length, "cause")}: `, ...totalOf(rest)]),
    some(lost, { priority: "destroys", rest: (left) => restOfRows(left, lost.length) }, (row) =>
      rowBlock(row.stack, row, several && say` in ${code(row.stack.detail.name)}`),
    ),
  ];
}

/** The findings, and what each cause changes. */
export function detailBlocks(material: Material): Content {
  const { view, review, rows, findings, several } = material;
  const [told, namesStacks, isComment] = [new ToldSteps(), !!several, view === "comment"];
  // In a comment, each finding stands under the first of its causes.
  const untold = new Set(isComment ? findings : []);
  const unlisted = new Set(rows);
  const detailsOf = (row: CauseRow, first: CauseMember): Content => [
    isComment && [
      originBlocks(row),
      findingBlocks(
        row.findings.filter((group) => untold.delete(group)),
        { told, namesStacks, seen: first.card.excerpt },
      ),
      text([{ strong: "What changes" }]),
    ],
    several ? changedStacks(row, view) : changedRows(first, view),
    chainBlock(first, view, told, row.members.length > 1),
    isComment && [row.members.length > 1 && text(say`In ${code(first.stack.detail.name)}:`), allValues(first)],
  ];
  const changes = sumOf(review.stacks, ({ summary }) => summary.add + summary.change + summary.destroy);
  const causes = some(
    rows,
    {
      priority: (row) => (isDestructive(row) ? "causes" : "harmlessCauses"),
      short: changes > LARGE_PLAN ? MAX_DETAILED_IF_LARGE : MAX_DETAILED,
      rest: isComment ? undefined : "cause",
    },
    (row, at) => {
      unlisted.delete(row);
      const under = row.members[0] && detailsOf(row, row.members[0]);
      if (rows.length === 1) return folded(["Details"], under);
      return text(row.title, {
        marker: numbered(at),
        isSpaced: true,
        fold: say`Details of ${at + 1}: ${row.title}`,
        under,
      });
    },
  );
  if (isComment)
    return [
      rows.length > MAX_FOLDS ? folded(["Each cause in detail"], causes) : causes,
      folded([rows.length > 0 ? "Other findings" : "The findings in detail"], () =>
        findingBlocks([...untold], { told, namesStacks }),
      ),
      () => unlisted.size > 0 && lossesOf([...unlisted], material),
    ];
  return [
    findingsSection(findings, { told: view === "short" ? told : undefined, namesStacks }),
    section("What changes", causes, { isFlush: rows.length > 1 }),
  ];
}

/** How the worst cause destroys something, where that takes more than a step. */
export function pictureBlock({ rows, several }: Material): Content {
  const { stack, card } = rows.find(isDestructive)?.members[0] ?? {};
  const chain = stack && card && worstChain(stack, card)?.chain;
  if (!stack || !chain || chain.links.length < 2) return undefined;
  const title = say`The most dangerous chain${several && say`, in ${code(stack.detail.name)}`}, as a picture`;
  return optional({ priority: "chains" }, () => folded(title, { kind: "picture", stack, chain }));
}
