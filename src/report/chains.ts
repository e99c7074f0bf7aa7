import type { Cause } from "../model/cause.ts";
import { unique } from "../model/collections.ts";
import type { Link } from "../model/link.ts";
import type { Stack } from "../model/review.ts";
import { type Evidence, weakest } from "../model/review-parts.ts";
import { chainTo, changesOnlyState, lastLinks } from "../query/chain.ts";
import { indexOf } from "../query/stack-index.ts";
import type { Chain, Step } from "./answers.ts";
import { plural, say } from "./phrase.ts";
import { causeChange, causeTitle } from "./sentences/cause.ts";
import { conclusionOf } from "./sentences/conclusion.ts";
import { stepOf } from "./sentences/link.ts";
import { excerptAt } from "./sentences/names.ts";
import { passageOf } from "./sentences/passage.ts";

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

function foldedStep(links: Link[]): Step {
  return {
    text: say`The change passes on through ${plural(links.length, "more step")}, not shown here.`,
    evidence: links.reduce<Evidence>((evidence, link) => weakest(evidence, link.evidence), "stated"),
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

function stepsOf(stack: Stack, instance: number, cause: Cause, links: Link[]): Step[] {
  const stepAt = (link: Link, at: number): Step[] => {
    const passage = passageOf(stack, link, instance, cause, links[at - 1]);
    if (!passage) return [];
    return at === links.length - 1 ? [stepOf(passage), conclusionOf(passage)] : [stepOf(passage)];
  };
  const tail = links.length - STEPS_AT_EACH_END;
  const folds = tail - STEPS_AT_EACH_END > 1;
  const steps = links.flatMap((link, at) => {
    if (!folds || at < STEPS_AT_EACH_END || at > tail) return stepAt(link, at);
    if (at < tail) return [];
    // The step before it is folded away, so it must name its source in full.
    const passage = passageOf(stack, link, instance, cause);
    return [foldedStep(links.slice(STEPS_AT_EACH_END, tail)), ...(passage ? [stepOf(passage)] : [])];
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
