import type { Cause } from "../../model/cause.ts";
import { SeveritySchema } from "../../model/finding.ts";
import type { Stack } from "../../model/review.ts";
import { withCauses } from "../../query/graph/cause-cards.ts";
import type { Scene } from "../../query/graph/picture.ts";
import { causesScene } from "../../query/graph/scenes.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { CauseCard, Overview } from "../../report/answers.ts";
import { plainText } from "../../report/phrase.ts";
import { findingsByCause } from "../worker/cause-story.ts";
import type { Answer, Lens } from "./lens.ts";

/** What stands in place of a file and line, for a cause that is no edit. */
const PLACES: Partial<Record<Cause["detail"]["kind"], string>> = {
  drift: "Drift",
  data: "Data source",
  tainted: "State",
  deposed: "State",
  requested: "Command line",
  destroy: "Command line",
};

function placeOf(cause: Cause | undefined, { excerpt, evidence }: CauseCard): string {
  const place = (cause && PLACES[cause.detail.kind]) ?? (excerpt ? `${excerpt.file}:${excerpt.line}` : "Cause");
  return evidence === "inferred" ? `${place}, a guess` : place;
}

/** The list and the graph have the causes in this one order. */
function dangerousFirst(causes: CauseCard[], raised: Answer["raised"]): CauseCard[] {
  const isDangerous = ({ id }: CauseCard): boolean =>
    raised?.get(id)?.some(({ severity, accepted }) => severity === "danger" && !accepted) ?? false;
  return causes.toSorted((a, b) => Number(isDangerous(b)) - Number(isDangerous(a)));
}

/** Puts these causes in front of a scene. */
export function withCauseCards(stack: Stack, scene: Scene, { causes, findings }: Overview): Scene {
  const raised = findingsByCause(
    stack,
    findings.filter(({ accepted }) => !accepted),
  );
  const cards = dangerousFirst(causes, raised).map((card) => ({
    id: card.id,
    title: plainText(card.title),
    place: placeOf(indexOf(stack).cause(card.id), card),
    // All that differs of a file is its hash.
    change: indexOf(stack).cause(card.id)?.detail.kind === "file" ? undefined : card.change && plainText(card.change),
    tone: "cause",
    severity: SeveritySchema.options.find((level) => raised.get(card.id)?.some(({ severity }) => severity === level)),
    isGuess: card.evidence === "inferred",
  }));
  return withCauses(stack, scene, cards);
}

export const causesLens: Lens = {
  id: "causes",
  name: "Causes",
  empty: "No resource changes in this plan.",
  appliesTo: (stack) => stack.detail.input !== "state",
  count: (stack) => stack.causes.length,
  answer({ stack }, { causes, sections, findings }) {
    const raised = findingsByCause(stack, findings);
    const shown = new Set(causes.map(({ id }) => id));
    const placed = new Set([...raised].flatMap(([id = "", cards]) => (shown.has(id) ? cards : [])));
    return {
      causes: dangerousFirst(causes, raised),
      sections,
      raised,
      findings: findings.filter((finding) => !placed.has(finding)),
    };
  },
  scene: ({ stack, only, overview }) => withCauseCards(stack, causesScene(stack, only), overview()),
  chain: (_context, { chains }) => chains.flatMap((chain) => chain.links),
};
