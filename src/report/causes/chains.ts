import type { Cause } from "../../model/cause.ts";
import { unique } from "../../model/collections.ts";
import type { Link } from "../../model/link.ts";
import type { Stack } from "../../model/review.ts";
import { type Evidence, weakest } from "../../model/review-parts.ts";
import { chainTo, changesOnlyState, lastLinks } from "../../query/chain.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Chain, Span, Step } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { causeChange, causeTitle } from "../sentences/cause.ts";
import { conclusionOf } from "../sentences/conclusion.ts";
import { stepOf } from "../sentences/link.ts";
import { attribute, excerptAt, moduleOf, nameOf } from "../sentences/names.ts";
import { passageOf } from "../sentences/passage.ts";

/** A longer chain keeps this many steps at each end. */
const STEPS_AT_EACH_END = 5;

/** The causes of an instance, each with the last link of its chain. The one that decides the action comes first. */
export function causesOf(stack: Stack, instance: number): { cause: Cause; last?: number }[] {
  const last = lastLinks(stack, instance);
  const causes = unique([...last.keys(), ...(stack.instances[instance]?.causes ?? [])]).flatMap((id) => {
    const cause = indexOf(stack).cause(id);
    return cause ? [{ cause, last: last.get(id) }] : [];
  });
  return causes.sort((a, b) => Number(changesOnlyState(a.cause)) - Number(changesOnlyState(b.cause)));
}

function weakestOf(links: Link[]): Evidence {
  return links.reduce<Evidence>((evidence, link) => weakest(evidence, link.evidence), "stated");
}

function foldedStep(links: Link[]): Step {
  return {
    text: say`The change passes on through ${plural(links.length, "more step")}, not shown here.`,
    evidence: weakestOf(links),
  };
}

/** Stands in for the root link where a chain has none. */
function openingStep(stack: Stack, cause: Cause, evidence: Evidence): Step {
  const change = causeChange(cause);
  return {
    text: say`${causeTitle(stack, cause)}${change && say`: ${change}`}.`,
    evidence,
    excerpt: excerptAt(stack, cause.detail.excerpt),
  };
}

/** The installed module that a link stays inside, if any. */
function installedAround(stack: Stack, { to, source }: Link): string | undefined {
  const callOf = (instance: number | undefined): string | undefined =>
    instance === undefined ? undefined : stack.detail.blocks[indexOf(stack).blockOf(instance)]?.installedBy;
  return callOf(stack.detail.sources[source ?? -1]?.instances[0]) === callOf(to) ? callOf(to) : undefined;
}

/** Nobody edits an installed module, so the links inside one are told as one step. */
function runsOf(stack: Stack, links: Link[]): Link[][] {
  const runs: Link[][] = [];
  for (const link of links) {
    const [last, module] = [runs.at(-1), installedAround(stack, link)];
    if (module && last?.[0] && installedAround(stack, last[0]) === module) last.push(link);
    else runs.push([link]);
  }
  return runs;
}

function installedStep(stack: Stack, run: Link[], last: Link): Step {
  const name = ({ to }: Link): Span => nameOf(stack, to, moduleOf(stack, to));
  const passed = run.slice(0, -1);
  const verb = passed.every(({ to }) => stack.instances[to]?.action === "read") ? "defers" : "passes through";
  const into = last.into.length > 0 && say`${attribute(last.into)} of `;
  return {
    text: say`Inside ${code(installedAround(stack, last) ?? "")}, that ${verb} ${listOf(passed.map(name))}, and reaches ${into}${name(last)}.`,
    evidence: weakestOf(run),
    instance: last.to,
  };
}

function stepsOf(stack: Stack, instance: number, cause: Cause, links: Link[]): Step[] {
  const runs = runsOf(stack, links);
  const tail = runs.length - STEPS_AT_EACH_END;
  const folds = tail - STEPS_AT_EACH_END > 1;
  const steps = runs.flatMap((run, at): Step[] => {
    if (folds && at >= STEPS_AT_EACH_END && at < tail) return [];
    const followsFold = folds && at === tail;
    // After steps are merged, the next step must name its source in full.
    const previous = run.at(-2) ?? (followsFold ? undefined : runs[at - 1]?.at(-1));
    const last = run.at(-1);
    const passage = last && passageOf(stack, last, instance, cause, previous);
    if (!passage) return [];
    return [
      ...(followsFold ? [foldedStep(runs.slice(STEPS_AT_EACH_END, tail).flat())] : []),
      run.length > 1 ? installedStep(stack, run, last) : stepOf(passage),
      ...(at === runs.length - 1 ? [conclusionOf(passage)] : []),
    ];
  });
  const [first] = links;
  return first?.kind === "root" ? steps : [openingStep(stack, cause, first?.evidence ?? "stated"), ...steps];
}

export function chainOf(stack: Stack, instance: number, cause: Cause, last: number | undefined): Chain {
  const positions = last === undefined ? [] : chainTo(stack, last, cause.id);
  const links = positions.flatMap((position) => stack.detail.links[position] ?? []);
  const { address = "", evidence = "inferred" } = stack.instances[instance] ?? {};
  const wholePlan = cause.detail.kind === "first-apply" || cause.detail.kind === "destroy";
  if (links.length === 0 && (wholePlan || cause.roots.includes(address))) {
    links.push({ kind: "root", to: instance, into: [], evidence });
  }
  const steps = stepsOf(stack, instance, cause, links);
  if (links.length === 0) steps.push({ text: say`This review does not hold the steps from there to here.`, evidence });
  return { cause: cause.id, title: causeTitle(stack, cause), steps, links: positions };
}
