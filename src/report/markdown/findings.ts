import type { FindingCard } from "../answers.ts";
import { type FindingGroup, needsAttention } from "../causes/rows.ts";
import type { ToldSteps } from "../causes/told-steps.ts";
import { code, listOf, say } from "../phrase.ts";
import type { Budget } from "./budget.ts";
import { fence, folded, inline } from "./escape.ts";
import { INFERRED, SIGNS, stepBlocks } from "./parts.ts";

const MAX_STACKS_NAMED = 8;
const MAX_ADDRESSES = 10;
const LABELS = { danger: "Danger", warning: "Warning", note: "Note" };

/** The severity is a word too, for a reader who cannot see the colour. */
export function findingTitle({ severity, accepted, title, evidence }: FindingCard): string {
  const label = accepted ? `**Accepted ${severity}:**` : `${SIGNS[severity]}**${LABELS[severity]}:**`;
  return `${label} ${inline(title)}${evidence === "inferred" ? INFERRED : ""}`;
}

function acceptanceBlocks({ members }: FindingGroup): string[] {
  const lines = new Set(members.slice(0, MAX_STACKS_NAMED).flatMap(({ card }) => card.acceptance?.split("\n") ?? []));
  return lines.size > 0
    ? ["To accept it, add this to `.whyplan.yml`:", fence("yaml", [...lines], Number.POSITIVE_INFINITY)]
    : [];
}

/** A note or an accepted finding needs no proof, so it has no steps. */
export function findingBlocks(group: FindingGroup, namesStacks: boolean, told: ToldSteps, budget: Budget): string[] {
  const { card, members } = group;
  const { text, rule, addresses, steps, fix } = card;
  const stacks =
    namesStacks &&
    say` In ${listOf(
      members.map(({ stack }) => code(stack.detail.name)),
      MAX_STACKS_NAMED,
    )}.`;
  const all =
    addresses.length > 1 &&
    say`, on ${listOf(
      addresses.map((address) => code(address)),
      MAX_ADDRESSES,
    )}`;
  const head = `${findingTitle(card)}  \n${inline(say`${text}${stacks} Rule ${code(rule)}${all}.`)}`;
  const [first] = members;
  if (!first || !needsAttention(group) || !budget.allows("findingSteps")) return [head];
  return [
    head,
    ...stepBlocks(told.untold(first.stack, steps)),
    ...(fix ? [`**Fix:** ${inline(say`${fix.text}${fix.result && say` ${fix.result}`}`)}`] : []),
    ...(fix?.code ? [fence("", fix.code.split("\n"), Number.POSITIVE_INFINITY)] : []),
    ...(fix?.patch ? folded("The patch", [fence("diff", fix.patch.split("\n"))]) : []),
    ...acceptanceBlocks(group),
  ];
}
