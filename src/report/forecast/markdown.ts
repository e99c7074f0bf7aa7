import { destroys, glyphOf } from "../../query/actions.ts";
import type { Budget } from "../markdown/budget.ts";
import { bullets, codeSpan, folded, inline } from "../markdown/escape.ts";
import { noticeBlocks, stepBlocks } from "../markdown/parts.ts";
import { formatCount, plural, strong } from "../phrase.ts";
import type { Leg } from "./chains.ts";
import {
  FORECAST_TITLE,
  type ForecastReport,
  type ForecastRow,
  MAY_FOLLOW,
  rowsWithOwnChain,
  type StackForecast,
  UPSTREAM_TITLE,
} from "./index.ts";

const MAX_ROWS = 12;
const MAX_CHAINS = 3;

function chainBlocks(chain: Leg[]): string[] {
  return chain.flatMap(({ name, steps }) => [`In ${codeSpan(name)}:`, ...stepBlocks(steps)]);
}

function rowLines(rows: ForecastRow[], budget: Budget): string[] {
  const shown = rows
    .slice(0, MAX_ROWS)
    .filter(({ action }) => budget.allows(destroys(action) ? "destroys" : "harmlessRows"));
  const lines = shown.map(({ label, count, action, text }) => {
    const times = count > 1 ? ` ×${formatCount(count)}` : "";
    return `${codeSpan(glyphOf(action))} ${codeSpan(label)}${times} ${inline(destroys(action) ? [...strong(text.slice(0, 1)), ...text.slice(1)] : text)}`;
  });
  const total = (some: ForecastRow[]): number => some.reduce((sum, { count }) => sum + count, 0);
  const more = total(rows) - total(shown);
  return [bullets(more > 0 ? [...lines, plural(more, shown.length > 0 ? "more change" : "change")] : lines).join("\n")];
}

function* stackBlocks({ name, when, rows, mayFollow, caveats }: StackForecast, budget: Budget): Iterable<string> {
  yield `${codeSpan(name)}, ${inline(when)}:`;
  if (rows.length > 0) yield* rowLines(rows, budget);
  if (mayFollow.length > 0) yield* [`${MAY_FOLLOW}:`, ...rowLines(mayFollow, budget)];
  yield* caveats.map(inline);
  const told = budget.take("chains", rowsWithOwnChain(rows, MAX_CHAINS));
  const blocks = told.flatMap(({ label, chain }) => [`**Why** ${codeSpan(label)}`, ...chainBlocks(chain)]);
  yield* folded("Why", blocks);
}

export function* forecastBlocks({ order, stacks, causes, notices }: ForecastReport, budget: Budget): Iterable<string> {
  if (order) yield* [`### ${FORECAST_TITLE}`, inline(order)];
  const shown = stacks.filter(() => budget.allows("forecasts"));
  for (const stack of shown) yield* stackBlocks(stack, budget);
  if (shown.length < stacks.length) yield `And ${plural(stacks.length - shown.length, "more stack")}.`;
  const told = budget.take("chains", causes);
  const blocks = told.flatMap(({ name, title, chain }) => [
    `**In** ${codeSpan(name)}, ${inline(title)}. Before that:`,
    ...chainBlocks(chain),
  ]);
  yield* folded(UPSTREAM_TITLE, blocks);
  yield* noticeBlocks(notices, budget);
}
