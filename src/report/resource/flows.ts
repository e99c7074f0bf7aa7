import { uniqueBy } from "../../model/collections.ts";
import type { Link } from "../../model/link.ts";
import type { Stack } from "../../model/review.ts";
import type { Excerpt } from "../../model/review-parts.ts";
import { linksAlong } from "../../query/graph/flows.ts";
import { edgeId, type Folded } from "../../query/graph/fold.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { attribute, excerptAt, moduleOf, nameOf } from "../sentences/names.ts";

/** One thing that passes along an edge of the graph, with the expression that takes it. */
export interface Flow {
  text: Phrase;
  excerpt?: Excerpt;
}

function blockExcerpt(stack: Stack, block: string): Excerpt | undefined {
  return excerptAt(stack, stack.detail.blocks[block]?.excerpt);
}

function sentenceOf(stack: Stack, { kind, to, into, source = -1, forces, evidence }: Link): Phrase {
  const { instances: [first] = [], path = [] } = stack.detail.sources[source] ?? {};
  const name = nameOf(stack, to);
  const target = into.length > 0 ? say`${attribute(into)} of ${name}` : [name];
  const remarks = say`${forces && " That forces replacement."}${evidence === "inferred" && " This is a guess."}`;
  if (first === undefined) return say`The change starts at ${target}.${remarks}`;
  const from = nameOf(stack, first, moduleOf(stack, to), path);
  const sentences: Record<Link["kind"], Phrase> = {
    root: say`The change starts at ${target}.`,
    value: say`${target} takes ${from}, which changes.`,
    unknown: say`${target} takes ${from}, which is unknown until apply.`,
    same: say`${target} takes ${from}, which stays the same.`,
    ignored: say`${target} takes ${from}, but ${code("ignore_changes")} covers it.`,
    keys: say`${target} follows the instances of ${from}.`,
    wait: say`${name} is not read until apply, because it waits for ${from}.`,
    trigger: say`${code("replace_triggered_by")} of ${name} names ${from}.`,
  };
  return say`${sentences[kind]}${remarks}`;
}

/** For an edge that no link stands behind: the pairs of blocks that it orders. */
function orderFlows(stack: Stack, { scene, cardsOf, cardAt }: Folded, from: string, to: string): Flow[] {
  const blockOn = (subjects: readonly number[], card: string): string =>
    indexOf(stack).blockOf(scene.subjects[subjects.find((one) => cardAt(one) === card) ?? -1]?.instance ?? -1);
  return scene.connections
    .filter((one) => cardsOf(one.from).includes(from) && cardsOf(one.to).includes(to))
    .map((one) => {
      const [earlier, later] = [blockOn(one.from, from), blockOn(one.to, to)];
      const text =
        one.style === "before"
          ? say`Apply finishes its step on ${code(earlier)} before it starts the one on ${code(later)}.`
          : say`${code(later)} ${one.style === "guess" && "probably "}depends on ${code(earlier)}. The review does not record through which attribute.`;
      return { text, excerpt: blockExcerpt(stack, later) };
    });
}

/** What flows from one card to another. */
export function flowsAlong(stack: Stack, folded: Folded, from: string, to: string): Flow[] {
  const cause = folded.scene.causes?.find(({ id }) => folded.cardOfCause.get(id) === from);
  const ofCause = excerptAt(stack, indexOf(stack).cause(cause?.id ?? "")?.detail.excerpt);
  const flows = linksAlong(stack, folded, from, to).map((link) => {
    const written = excerptAt(stack, stack.detail.routes[link.route ?? -1]?.at(-1)?.excerpt);
    const excerpt = written ?? ofCause ?? blockExcerpt(stack, indexOf(stack).blockOf(link.to));
    return { text: sentenceOf(stack, link), excerpt };
  });
  const isStep = folded.picture.edges.find(({ id }) => id === edgeId(from, to))?.style === "before";
  if (cause && flows.length === 0) return [{ text: say`This comes from ${code(cause.title)}.`, excerpt: ofCause }];
  return uniqueBy([...(isStep || flows.length === 0 ? orderFlows(stack, folded, from, to) : []), ...flows]);
}
