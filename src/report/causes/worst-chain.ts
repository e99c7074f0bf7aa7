import type { Stack } from "../../model/review.ts";
import { destroys } from "../../query/actions.ts";
import { isDestroyedBy, lastLinks } from "../../query/chain.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { CauseCard, Chain } from "../answers.ts";
import { chainOf } from "./chains.ts";

const MAX_CANDIDATES = 20;

/** The chain of the cause's most destructive effect, and of those the furthest from where it starts. */
export function worstChain(stack: Stack, card: CauseCard): { instance: number; chain: Chain } | undefined {
  const cause = indexOf(stack).cause(card.id);
  const firsts = card.rows
    .slice(0, MAX_CANDIDATES)
    .map(({ action, instances: [instance = 0] }) => ({ action, instance }));
  const owned = firsts.filter(({ action, instance }) => !destroys(action) || isDestroyedBy(stack, instance, card.id));
  const pool = owned.length > 0 ? owned : firsts;
  if (!cause) return undefined;
  const told = pool.map(({ action, instance }) => {
    const chain = chainOf(stack, instance, cause, lastLinks(stack, instance).get(card.id));
    return { action, instance, chain };
  });
  // An upgrade has many roots, and the one that destroys is the news.
  const lost = cause.detail.kind === "upgrade" ? told.filter(({ action }) => destroys(action)) : [];
  const [shortest] = lost.sort((a, b) => a.chain.links.length - b.chain.links.length);
  if (shortest) return shortest;
  // A root's own chain says little, so a later effect is shown even if it is less destructive.
  const effects = told.filter(({ chain, action }) => chain.links.length > 1 && action !== "read");
  const best = effects.length > 0 ? effects : told;
  return best
    .filter(({ action }) => action === best[0]?.action)
    .sort((a, b) => b.chain.links.length - a.chain.links.length)[0];
}
