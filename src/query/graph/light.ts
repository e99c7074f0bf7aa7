import { remember } from "../../model/collections.ts";
import { edgeId, type Folded } from "./fold.ts";
import type { Light } from "./picture.ts";

/** Lights the chain of links that leads to an instance, and the instance's own neighbours. Only the chain is labelled. */
export function lightOf({ scene, cardsOf }: Folded, instance: number, chain: readonly number[]): Light {
  const own = [...scene.subjects.keys()].filter((subject) => scene.subjects[subject]?.instance === instance);
  const links = new Set(chain);
  const seen = new Map<readonly number[], boolean>();
  const holdsIt = (subjects: readonly number[]): boolean =>
    remember(seen, subjects, () => own.some((subject) => subjects.includes(subject)));
  const selected = cardsOf(own);
  const cards = new Set(selected);
  const labels = new Map<string, string | undefined>();
  for (const { from, to, link, label } of own.length > 0 ? scene.connections : []) {
    const inChain = link !== undefined && links.has(link);
    if (!inChain && !holdsIt(from) && !holdsIt(to)) continue;
    for (const source of cardsOf(from)) {
      for (const target of cardsOf(to)) {
        if (source === target) continue;
        const id = edgeId(source, target);
        cards.add(source).add(target);
        labels.set(id, labels.get(id) ?? (inChain ? label : undefined));
      }
    }
  }
  return { selected, cards: [...cards], edges: [...labels].map(([id, label]) => ({ id, label })) };
}
