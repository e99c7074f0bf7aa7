import type { Cause } from "../../model/cause.ts";
import { SeveritySchema } from "../../model/finding.ts";
import type { Stack } from "../../model/review.ts";
import { withCauses } from "../../query/graph/cause-cards.ts";
import type { Scene } from "../../query/graph/picture.ts";
import { causesScene, dependenciesScene } from "../../query/graph/scenes.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { CauseCard, Overview } from "../../report/answers.ts";
import { certaintyWord, proofAdvice } from "../../report/causes/certainty.ts";
import { hasEarlierConfiguration } from "../../report/edits/files.ts";
import { plainText } from "../../report/phrase.ts";
import { shortText } from "../../report/sentences/short.ts";
import { findingsByCause } from "../worker/cause-story.ts";
import type { Answer, Lens } from "./lens.ts";
import { stackReadBy, withUpstreams } from "./upstream.ts";

/** What stands in place of a file and line, for a cause that is no edit. */
const PLACES: Partial<Record<Cause["detail"]["kind"], string>> = {
  drift: "Drift",
  "provider-upgrade": "Provider upgrade",
  "read-back": "Provider",
  "provider-forced": "Provider",
  "variable-file": "Command line",
  data: "Data source",
  tainted: "State",
  deposed: "State",
  requested: "Command line",
  destroy: "Command line",
};

function placeOf(stack: Stack, card: CauseCard): string {
  const { id, excerpt, edit, evidence } = card;
  const kind = indexOf(stack).cause(id)?.detail.kind ?? "unexplained";
  const upstream = stackReadBy(stack, stack.detail.joined?.causes.find((cause) => cause.id === id)?.upstream.read);
  if (upstream !== undefined) return `Upstream stack ${upstream}`;
  const line = edit?.lines[0]?.label ?? (excerpt && `${excerpt.file}:${excerpt.line}`);
  const place = PLACES[kind] ?? (kind === "upgrade" ? ["Upgrade", line] : [line ?? "Cause"]);
  return [place, certaintyWord(card) ?? (evidence === "inferred" && "a guess")].flat().filter(Boolean).join(", ");
}

/** The causes as both the list and the graph have them: the dangerous first, and a file without its hash. */
function shownCauses(stack: Stack, causes: CauseCard[], raised: Answer["raised"]): CauseCard[] {
  const isDangerous = ({ id }: CauseCard): boolean =>
    raised?.get(id)?.some(({ severity, accepted }) => severity === "danger" && !accepted) ?? false;
  return causes
    .map((card) => (indexOf(stack).cause(card.id)?.detail.kind === "file" ? { ...card, change: undefined } : card))
    .sort((a, b) => Number(isDangerous(b)) - Number(isDangerous(a)));
}

/** Puts these causes in front of a scene. */
function withCauseCards(stack: Stack, scene: Scene, { causes, findings }: Overview): Scene {
  const raised = findingsByCause(
    stack,
    findings.filter(({ accepted }) => !accepted),
  );
  const cards = shownCauses(stack, causes, raised).map((card) => ({
    id: card.id,
    title: plainText(card.title),
    short: card.title.map(shortText).join("").replace(/^The /, ""),
    place: placeOf(stack, card),
    change: card.change && plainText(card.change),
    tone: "cause",
    severity: SeveritySchema.options.find((level) => raised.get(card.id)?.some(({ severity }) => severity === level)),
    isGuess: card.evidence === "inferred" || card.certainty === "likely",
  }));
  return withCauses(stack, scene, cards);
}

/** A first apply or a destroy has one cause for everything, so its graph shows what needs what. */
function hasOnlyWholeCause({ causes }: Stack): boolean {
  return causes.length > 0 && causes.every(({ detail }) => detail.kind === "first-apply" || detail.kind === "destroy");
}

export const causesLens: Lens = {
  id: "causes",
  name: "Causes",
  empty: "changes",
  appliesTo: (stack) => stack.detail.input !== "state",
  count: (stack) => stack.causes.length,
  answer({ stack }, { causes, sections, findings, notices }) {
    // The app says this below the causes, with a button.
    const advice = plainText(proofAdvice(stack) ?? []);
    const raised = findingsByCause(stack, findings);
    const shown = new Set(causes.map(({ id }) => id));
    const placed = new Set([...raised].flatMap(([id = "", cards]) => (shown.has(id) ? cards : [])));
    return {
      causes: shownCauses(stack, causes, raised),
      notices: notices.filter(({ text }) => plainText(text) !== advice),
      offersProof: !hasEarlierConfiguration(stack) && causes.length > 0,
      sections,
      raised,
      findings: findings.filter((finding) => !placed.has(finding)),
    };
  },
  scene({ stack, only, overview }) {
    const scene = hasOnlyWholeCause(stack)
      ? dependenciesScene(stack, only)
      : withCauseCards(stack, causesScene(stack, only), overview());
    return withUpstreams(stack, scene, only);
  },
  chain: (_context, { chains }) => chains.flatMap((chain) => chain.links),
};
