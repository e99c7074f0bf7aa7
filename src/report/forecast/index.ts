import { blockOf } from "../../model/address.ts";
import { groupBy, uniqueBy } from "../../model/collections.ts";
import type { Forecast, StackRead } from "../../model/forecast.ts";
import type { Review, Stack } from "../../model/review.ts";
import { actionRank } from "../../query/actions.ts";
import { coverageOf } from "../../query/coverage.ts";
import { indexOf } from "../../query/stack-index.ts";
import { changingOutputs, readsOf, type StackOrder, stackOrder, unreadOutputs } from "../../query/stack-order.ts";
import { isQuiet } from "../../query/stacks.ts";
import type { Notice, Phrase } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { causeTitle } from "../sentences/cause.ts";
import { forecastChange, forecastFate, onceApplied, stacksBefore } from "../sentences/forecast.ts";
import { forecastAt, forecastChain, type Leg, upstreamChain } from "./chains.ts";

/** Instances of one block that will change alike. */
export interface ForecastRow {
  /** The instance's address, or the block's for several. */
  label: string;
  count: number;
  action: string;
  /** "will change: `input` goes from 14 to 60" */
  text: Phrase;
  /** The first of them, where the real plan has it. */
  instance?: number;
  chain: Leg[];
}

/** What one stack will plan once the stacks before it are applied. */
export interface StackForecast {
  stack: number;
  name: string;
  /** "once `network` is applied" */
  when: Phrase;
  rows: ForecastRow[];
  /** These follow only if a change above turns out to be a replacement. */
  mayFollow: ForecastRow[];
  /** What the forecast lacks. */
  caveats: Phrase[];
}

/** A cause of a real plan that starts in a stack which was applied before it. */
interface UpstreamCause {
  name: string;
  cause: string;
  title: Phrase;
  chain: Leg[];
}

export interface ForecastReport {
  /** The order in which to apply and plan again. Missing when no plan goes out of date. */
  order?: Phrase;
  /** In apply order. */
  stacks: StackForecast[];
  causes: UpstreamCause[];
  /** Cycles, missing stacks, guesses, and outputs that nothing reads. */
  notices: Notice[];
}

export const FORECAST_TITLE = "Forecast: what these plans cannot show yet";
export const UPSTREAM_TITLE = "Causes that start in another stack";
export const MAY_FOLLOW = "Only if an update turns out to be a replacement";

const MAX_UNFOLDED = 4;
const MAX_ROWS = 200;
const MAX_ROUNDS = 12;
const MAX_NOTICES = 8;

function rowOf(review: Review, position: number, stack: Stack, first: Forecast, count: number): ForecastRow {
  const change = forecastChange(first);
  const example = count > 1 && change && say` (in ${code(first.address)})`;
  return {
    label: count > 1 ? blockOf(first.address) : first.address,
    count,
    action: first.action,
    text: say`${forecastFate(first)}${first.detail.mayReplace && ", and may be replaced"}${change && say`: ${change}`}${example}`,
    instance: indexOf(stack).atAddress(first.address)[0],
    chain: forecastChain(review, position, first),
  };
}

/** The most destructive first. */
function foldsOf(forecasts: Forecast[]): Forecast[][] {
  const alike = groupBy(forecasts, (one) =>
    JSON.stringify([blockOf(one.address), one.action, forecastFate(one), one.detail.reasons[0]?.into]),
  );
  return [...alike.values()]
    .flatMap((group) => (group.length > MAX_UNFOLDED ? [group] : group.map((one) => [one])))
    .sort(([a], [b]) => actionRank(a?.action ?? "") - actionRank(b?.action ?? ""));
}

export function stackForecast(review: Review, position: number): StackForecast | undefined {
  const stack = review.stacks[position];
  if (!stack) return undefined;
  const { forecast = [], detail } = stack;
  const outputs = forecast.length === 0 ? (detail.joined?.outputs ?? []) : [];
  const [sure, doubtful] = [foldsOf([...forecast, ...outputs]), foldsOf(detail.joined?.mayFollow ?? [])];
  if (sure.length + doubtful.length === 0) return undefined;
  const rows = (folds: Forecast[][]): ForecastRow[] =>
    folds.slice(0, MAX_ROWS).flatMap((fold) => (fold[0] ? rowOf(review, position, stack, fold[0], fold.length) : []));
  const more = [sure, doubtful].flatMap((folds) => folds.slice(MAX_ROWS).flat()).length;
  const caveats = more > 0 ? [say`${plural(more, "more change")} are only in ${code("--format json")}.`] : [];
  return {
    stack: position,
    name: detail.name,
    when: onceApplied(stacksBefore(stack)),
    rows: rows(sure),
    mayFollow: rows(doubtful),
    caveats,
  };
}

function upstreamCauses(review: Review, position: number): UpstreamCause[] {
  const stack = review.stacks[position];
  return (stack?.detail.joined?.causes ?? []).flatMap(({ id, upstream }) => {
    const [cause, chain] = [stack && indexOf(stack).cause(id), upstreamChain(review, position, upstream)];
    if (!stack || !cause || chain.length === 0) return [];
    return [{ name: stack.detail.name, cause: id, title: causeTitle(stack, cause), chain }];
  });
}

function orderText(review: Review, { rounds }: StackOrder, stale: Set<number>): Phrase {
  const waitedFor = new Set(
    [...stale].flatMap((position) => (review.stacks[position] ? stacksBefore(review.stacks[position]) : [])),
  );
  const counts = (position: number): boolean =>
    stale.has(position) || waitedFor.has(review.stacks[position]?.detail.name ?? "");
  const named = rounds.map((round) =>
    round.filter(counts).map((position) => code(review.stacks[position]?.detail.name ?? "")),
  );
  const [first = [], ...later] = named.filter((round) => round.length > 0);
  const then = later.slice(0, MAX_ROUNDS).flatMap((round, at) => say`${at > 0 && ", then "}${listOf(round, 6)}`);
  const more = later.length > MAX_ROUNDS && `, and so on for ${plural(later.length - MAX_ROUNDS, "more round")}`;
  return say`Apply ${listOf(first, 6)} first. Then plan again and apply ${then}${more}.`;
}

function readNotice(
  stack: Stack,
  { name, stack: other, problem, candidates = [], evidence }: StackRead,
  matters: boolean,
): Notice[] {
  const read = say`${code(name)} in ${code(stack.detail.name)}`;
  const note = (text: Phrase): Notice[] => [{ severity: "note", text }];
  if (problem === "missing")
    return note(say`${read} reads a stack that is not in this review, so changes there are not forecast.`);
  if (problem === "ambiguous")
    return note(
      say`${read} could be reading ${listOf(candidates.map((one) => code(one))).map((span) => (span === " and " ? " or " : span))}, so nothing is forecast from it. Open only one of them with it.`,
    );
  if (problem === "cycle")
    return [
      {
        severity: "warning",
        text: say`${code(stack.detail.name)} and ${code(other ?? "")} read each other, directly or through other stacks. The forecast follows that cycle only once, so more may follow. Apply and plan again until neither changes.`,
      },
    ];
  if (!matters) return [];
  const lacksSource = stack.detail.configuration !== "source";
  return [
    ...(evidence === "inferred"
      ? note(say`${read} probably reads ${code(other ?? "")}. That is a guess from matching values.`)
      : []),
    ...(lacksSource
      ? note(
          say`The forecast for ${code(stack.detail.name)} may miss changes, since its plan came without all of its source. Open the saved plan for a full one.`,
        )
      : []),
  ];
}

function noticesOf(review: Review, order: StackOrder): Notice[] {
  const changing = new Set(
    review.stacks
      .filter((stack) => changingOutputs(stack).length > 0 || !isQuiet(stack))
      .map(({ detail }) => detail.name),
  );
  const all = review.stacks.flatMap((stack) =>
    readsOf(stack).flatMap((read) => readNotice(stack, read, changing.has(read.stack ?? ""))),
  );
  const notices = uniqueBy(all).sort((a, b) => Number(b.severity === "warning") - Number(a.severity === "warning"));
  const more = notices.length - MAX_NOTICES;
  const unread = unreadOutputs(review, order).map(
    ({ stack, output }) => say`${code(output)} of ${code(review.stacks[stack]?.detail.name ?? "")}`,
  );
  const named = unread.slice(0, MAX_NOTICES).flatMap((one, at) => say`${at > 0 && ", "}${one}`);
  const rest = unread.length > MAX_NOTICES && ` and ${unread.length - MAX_NOTICES} more`;
  const isKnown = review.stacks.every((stack) => !coverageOf(stack).dependencies);
  const last = [
    more > 0 &&
      say`There are ${plural(more, "more note")} like these on what the stacks read. ${code("--format json")} has them all.`,
    unread.length > 0 &&
      say`No stack in this review ${isKnown ? "reads" : "is known to read"} ${unread.length > 1 ? "these outputs, which change or are removed" : "this output, which changes or is removed"}: ${named}${rest}.`,
  ];
  return [
    ...notices.slice(0, MAX_NOTICES),
    ...last.flatMap((text): Notice[] => (text ? [{ severity: "note", text }] : [])),
  ];
}

/** What follows from stacks that read each other. All of it is empty for stacks that do not. */
export function forecastReport(review: Review): ForecastReport {
  const order = stackOrder(review);
  const positions = order.rounds.flat();
  const stacks = positions.flatMap((position) => stackForecast(review, position) ?? []);
  return {
    order: stacks.length > 0 ? orderText(review, order, new Set(stacks.map(({ stack }) => stack))) : undefined,
    stacks,
    causes: positions.flatMap((position) => upstreamCauses(review, position)),
    notices: noticesOf(review, order),
  };
}

/** One row for each place where the chains start, since the other rows' chains would mostly repeat it. */
export function rowsWithOwnChain(rows: ForecastRow[], most: number): ForecastRow[] {
  const startOf = ({ chain }: ForecastRow): string => JSON.stringify(chain[0]?.steps.at(-1)?.text);
  return [...groupBy(rows, startOf).values()].flatMap((alike) => alike.slice(0, 1)).slice(0, most);
}

export interface AcrossStacks {
  title: string;
  text: Phrase;
  chain: Leg[];
}

/** What other stacks have to do with an instance or a cause: where its causes start, and what its next plan holds. */
export function acrossStacks(review: Review, position: number, instance?: number, cause?: string): AcrossStacks[] {
  const stack = review.stacks[position];
  const { address = "", causes = [cause] } = stack?.instances[instance ?? -1] ?? {};
  const forecast = stack && forecastAt(stack, address);
  const upstream = stack?.detail.joined?.causes.length ? upstreamCauses(review, position) : [];
  const earlier = upstream
    .filter((one) => causes.includes(one.cause))
    .map(({ title, chain }) => ({ title: "It starts in another stack", text: say`${title}, because of this:`, chain }));
  if (!forecast) return earlier;
  const text = say`It ${forecastFate(forecast)} ${onceApplied(stacksBefore(stack))}. This plan does not show that yet.`;
  return [...earlier, { title: "Forecast", text, chain: forecastChain(review, position, forecast) }];
}
