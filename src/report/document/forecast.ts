// What follows in other stacks, and what comes from them.

import { sumOf } from "../../model/collections.ts";
import { destroys } from "../../query/actions.ts";
import { type Leg, untoldLegs } from "../forecast/chains.ts";
import {
  FORECAST_TITLE,
  type ForecastRow,
  MAY_FOLLOW,
  rowsWithOwnChain,
  type StackForecast,
  UPSTREAM_TITLE,
} from "../forecast/index.ts";
import { standsFirst } from "../overview/notices.ts";
import { code, plural, say, strong } from "../phrase.ts";
import { type Content, folded, more, section, some, text } from "./blocks.ts";
import type { Material } from "./material.ts";
import { noticeBlocks, rowPriority, stepBlocks, times } from "./parts.ts";

const MAX_STACKS = 20;
const MAX_ROWS = 12;
const MAX_CHAINS = 3;
const MAX_CAUSES = 8;

/** `told` holds the legs that the reader has seen already. */
export function* legBlocks(chain: Leg[], told = new Set<string>()): Iterable<Content> {
  const { repeated, rest } = untoldLegs(chain, told);
  yield repeated && text(repeated);
  for (const { name, steps } of rest) yield text(say`In ${code(name)}:`, { under: stepBlocks(steps) });
}

function forecastRows(rows: ForecastRow[]): Content {
  const rest = (left: ForecastRow[]): Content => {
    const count = sumOf(left, ({ count }) => count);
    return more([left.length < rows.length ? `and ${plural(count, "more change")}` : plural(count, "change")]);
  };
  return some(rows, { priority: rowPriority, short: MAX_ROWS, comment: MAX_ROWS, rest }, (row) => {
    const words = destroys(row.action) ? [...strong(row.text.slice(0, 1)), ...row.text.slice(1)] : row.text;
    return text([{ value: row.label }, ...times(row.count), " ", ...words], {
      marker: { kind: "action", action: row.action, isSaid: true },
    });
  });
}

function stackBlock(
  { name, when, rows, mayFollow, caveats }: StackForecast,
  short: number,
  told: Set<string>,
): Content {
  const chains = some(rowsWithOwnChain(rows, MAX_CHAINS), { priority: "chains", short }, ({ label, chain }) =>
    text(say`Why ${code(label)} changes:`, { under: legBlocks(chain, told) }),
  );
  return text(say`${code(name)}, ${when}:`, {
    isSpaced: true,
    under: [
      forecastRows(rows),
      mayFollow.length > 0 && [text(say`${MAY_FOLLOW}:`), forecastRows(mayFollow)],
      caveats.map((caveat) => text(caveat)),
      folded(["Why"], chains),
    ],
  });
}

export function forecastBlocks({ forecast }: Material): Content {
  if (!forecast) return undefined;
  const { order, stacks, causes, notices } = forecast;
  const told = new Set<string>();
  const forecasts = some(stacks, { priority: "forecasts", short: MAX_STACKS, rest: "stack" }, (stack) =>
    stackBlock(stack, stacks.length > MAX_CHAINS ? 1 : MAX_CHAINS, told),
  );
  const upstream = some(causes, { priority: "chains", short: MAX_CAUSES, rest: "cause" }, ({ name, title, chain }) =>
    text(say`In ${code(name)}, ${title}. Before that:`, { under: legBlocks(chain, told) }),
  );
  return [
    noticeBlocks(notices.filter(standsFirst)),
    section(FORECAST_TITLE, [order && text(order), forecasts], { isFlush: true }),
    section(UPSTREAM_TITLE, upstream, { isFlush: true, fold: [UPSTREAM_TITLE] }),
    noticeBlocks(notices.filter((notice) => !standsFirst(notice))),
  ];
}
