import { remember } from "../../model/collections.ts";
import {
  allForecasts,
  type Forecast,
  type ForecastReason,
  type OutputOrigin,
  type UpstreamValue,
} from "../../model/forecast.ts";
import { formatPath, overlaps, type Path } from "../../model/path.ts";
import type { Output, Review, Stack } from "../../model/review.ts";
import type { Evidence, Excerpt } from "../../model/review-parts.ts";
import { type Shown, shownAt } from "../../model/shown.ts";
import { lastLinks } from "../../query/chain.ts";
import { indexOf } from "../../query/stack-index.ts";
import { readsOf, stackNamed, upstreamId } from "../../query/stack-order.ts";
import { differences } from "../../query/values/compare.ts";
import type { Phrase, Step } from "../answers.ts";
import { Party } from "../findings/fold.ts";
import { code, listOf, say } from "../phrase.ts";
import { briefChange } from "../sentences/change.ts";
import { forecastChange, forecastFate } from "../sentences/forecast.ts";
import { excerptAt, pathSuffix } from "../sentences/names.ts";

/** The part of a chain that lies in one stack. */
export interface Leg {
  stack: number;
  name: string;
  /** Their names are not links, because a link can only point into the stack that is open. */
  steps: Step[];
  /** The cause that it starts at in that stack. An upstream stack counts as one. */
  cause?: string;
}

const MAX_STEPS = 16;

const forecasts = new WeakMap<Stack, Map<string, Forecast>>();

export function forecastAt(stack: Stack, address: string): Forecast | undefined {
  return remember(forecasts, stack, () => new Map(allForecasts(stack).map((one) => [one.address, one]))).get(address);
}

const unlinked = (text: Phrase): Phrase =>
  text.map((span) => (typeof span !== "string" && "code" in span ? code(span.code) : span));
const outputName = (path: Path): Phrase => say`output ${code(formatPath(path))}`;

/** Undefined for a field that only takes another value. */
function fateOfField(output: Output | undefined, [, ...path]: Path): string | undefined {
  if (!output || output.action === "no-op") return "is not what the next stack's plan was made with";
  const isMissing = (side: Shown | undefined): boolean => side !== undefined && (shownAt(side, path) ?? null) === null;
  return isMissing(output.after) ? "is removed" : isMissing(output.before) ? "is new" : undefined;
}

/** Follows a change back from stack to stack. */
class ChainWriter {
  private readonly review: Review;
  /** From the effect back to the cause. */
  private readonly legs: Leg[] = [];
  private stepsLeft = MAX_STEPS;

  constructor(review: Review) {
    this.review = review;
  }

  get chain(): Leg[] {
    return this.legs.toReversed();
  }

  addForecast(position: number, stack: Stack, forecast: Forecast, at: Path): void {
    const { reasons, mayReplace } = forecast.detail;
    const reason = reasons.find(({ into }) => at.length > 0 && overlaps(into, at)) ?? reasons[0];
    if (!reason) return;
    const isOutput = forecast.address.startsWith("output.");
    const name = isOutput ? say`Its ${outputName(reason.into.slice(0, 1))}` : say`${code(forecast.address)}`;
    const change = forecastChange(forecast, reason.into);
    const read = readsOf(stack).find((one) => one.name === reason.upstream?.read);
    const route = reason.route.map((hop) => ({ name: hop.name, excerpt: excerptAt(stack, hop.excerpt) }));
    const isKey = reason.into.length === 0 && forecast.action !== "replace" && !forecast.detail.fails;
    const verb = reason.waits ? "reads a data source that waits for" : isKey ? "gets its key from" : "reads";
    const replaces = mayReplace && " That may force a replacement.";
    this.add(position, stack, {
      text: say`${name} ${verb} ${this.sourceName(stack, reason)}, so it ${forecastFate(forecast)}${change && say`: ${change}`}.${replaces}`,
      evidence: read?.evidence ?? "traced",
      excerpt: route.at(-1)?.excerpt,
      passes: route.length > 1 ? route : undefined,
    });
    if (read?.stack !== undefined) this.startAt(upstreamId(read.stack));
    if (this.stepsLeft-- <= 0)
      this.add(position, stack, { text: say`The chain starts further back.`, evidence: "traced" });
    else if (reason.upstream) this.addUpstream(position, stack, reason.upstream);
    else this.addSource(position, stack, reason);
  }

  addUpstream(reader: number, stack: Stack, { read: name, path }: UpstreamValue): void {
    const read = readsOf(stack).find((one) => one.name === name);
    const position = stackNamed(this.review, read?.stack, reader);
    const upstream = this.review.stacks[position ?? -1];
    if (position === undefined || !upstream || !read) return;
    const forecast = forecastAt(upstream, read.object ?? `output.${path[0]}`);
    const isForecast = forecast?.detail.reasons.some(({ into }) => overlaps(into, path) || read.object);
    if (forecast && isForecast) this.addForecast(position, upstream, forecast, path);
    else if (read.object) this.addPlanned(position, upstream, read.object);
    else this.addOutput(position, upstream, path);
  }

  private sourceName(stack: Stack, { upstream, source }: ForecastReason): Phrase {
    if (!upstream) return say`${code(`${source?.address}${pathSuffix(source?.path ?? [])}`)}`;
    const read = readsOf(stack).find(({ name }) => name === upstream.read);
    const value = read?.object ? say`${code(read.object + pathSuffix(upstream.path))}` : outputName(upstream.path);
    return say`${value} of ${code(read?.stack ?? upstream.read)}`;
  }

  private addSource(position: number, stack: Stack, { source }: ForecastReason): void {
    const forecast = source && forecastAt(stack, source.address);
    if (forecast) this.addForecast(position, stack, forecast, source.path);
  }

  private addPlanned(position: number, stack: Stack, address: string): void {
    for (const step of new Party(stack, address).why().toReversed())
      this.add(position, stack, { ...step, text: unlinked(step.text), instance: undefined });
    const [instance] = indexOf(stack).atAddress(address);
    if (instance !== undefined) this.startAt(lastLinks(stack, instance).keys().next().value);
  }

  private addOutput(position: number, stack: Stack, path: Path): void {
    const output = stack.detail.outputs.find(({ name }) => name === path[0]);
    const found = differences(output?.before, output?.after, path.slice(0, 1)).filter((one) =>
      overlaps(one.path, path),
    );
    const change = briefChange(found.map((one) => ({ ...one, path: one.path.slice(path.length) })));
    const origin = stack.detail.joined?.outputOrigins.find((one) => overlaps(one.path, path));
    const fate = fateOfField(output, path);
    const from = origin?.source && say` It comes from ${code(origin.source.address + pathSuffix(origin.source.path))}.`;
    const what = fate ?? say`changes${change && say`: ${change}`}`;
    const { text, ...line } =
      origin && !origin.source ? originWords(stack, origin) : { text: from, evidence: "stated" as const };
    this.add(position, stack, { text: say`Its ${outputName(path)} ${what}.${text}`, ...line });
    if (origin?.source) this.addPlanned(position, stack, origin.source.address);
    else this.startAt(causeAt(stack, stack.detail.excerpts[origin?.lines[0]?.excerpt ?? -1]));
    // The other plan may itself have been made after the stack before it was applied.
    const onward = origin?.source && stack.instances[indexOf(stack).atAddress(origin.source.address)[0] ?? -1]?.causes;
    const upstream = stack.detail.joined?.causes.find(({ id }) => onward?.includes(id))?.upstream;
    if (upstream && this.stepsLeft-- > 0) this.addUpstream(position, stack, upstream);
  }

  private startAt(cause: string | undefined): void {
    const leg = this.legs.at(-1);
    if (leg) leg.cause = cause;
  }

  private add(position: number, stack: Stack, step: Step): void {
    if (this.legs.at(-1)?.stack !== position) this.legs.push({ stack: position, name: stack.detail.name, steps: [] });
    this.legs.at(-1)?.steps.unshift(step);
  }
}

function causeAt({ causes }: Stack, place: Excerpt | undefined): string | undefined {
  return causes.find(({ origins: [first] }) => place && first?.file === place.file && first.line === place.line)?.id;
}

function originWords(stack: Stack, { lines, proved }: OutputOrigin): Partial<Step> & { evidence: Evidence } {
  const [first, ...others] = lines;
  if (!first) return { evidence: "stated" };
  const excerpt = excerptAt(stack, first.excerpt);
  const names = listOf(lines.map(({ name }) => code(name)));
  if (proved) return { text: say` That comes from the edit to ${names}.`, evidence: "traced", excerpt };
  if (others.length === 0) return { text: say` That comes from ${names}.`, evidence: "traced", excerpt };
  const rivals = listOf(others.map(({ name }) => code(name)));
  return {
    text: say` That probably comes from ${code(first.name)}. It is also made from ${rivals}.`,
    evidence: "inferred",
    excerpt,
  };
}

/** From the line in the first stack to a change of the forecast. */
export function forecastChain(review: Review, position: number, forecast: Forecast): Leg[] {
  const [writer, stack] = [new ChainWriter(review), review.stacks[position]];
  if (stack) writer.addForecast(position, stack, forecast, []);
  return writer.chain;
}

/** What lies behind a cause of a real plan, in the stacks that were applied before it. */
export function upstreamChain(review: Review, position: number, upstream: UpstreamValue): Leg[] {
  const [writer, stack] = [new ChainWriter(review), review.stacks[position]];
  if (stack) writer.addUpstream(position, stack, upstream);
  return writer.chain;
}

/** Leaves out the first legs of a chain where the reader has just seen them, and adds the others to `told`. */
export function untoldLegs(chain: Leg[], told: Set<string>): { repeated?: Phrase; rest: Leg[] } {
  const keys = chain.map(({ stack, steps }) => JSON.stringify([stack, steps.map(({ text }) => text)]));
  const start = keys.findIndex((key, at) => !told.has(key) || at === keys.length - 1);
  for (const key of keys) told.add(key);
  const names = chain.slice(0, start).map(({ name }) => code(name));
  return { repeated: start > 0 ? say`In ${listOf(names)}: as above.` : undefined, rest: chain.slice(start) };
}
