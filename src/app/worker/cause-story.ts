import { groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { lastLinks } from "../../query/chain.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { CauseCard, FindingCard, Overview, Row, Step } from "../../report/answers.ts";
import { code, say } from "../../report/phrase.ts";
import { explanationOf } from "../../report/resource/explanation.ts";
import { rowsOf } from "../../report/rows.ts";
import { upstreamsOf } from "../lenses/upstream.ts";

export interface CauseStory {
  card: CauseCard;
  /** The first step of its chains, with the source. */
  start: Step[];
  direct: Row[];
  following: Row[];
  findings: FindingCard[];
  /** With a filter: those of its changes that pass. */
  shown?: number[];
  /** It is another stack, and its changes are a forecast. */
  isUpstream?: true;
}

/** By cause id: the findings that it raises. A finding goes with the cause that decides the action it is about. */
export function findingsByCause(stack: Stack, findings: FindingCard[]): Map<string | undefined, FindingCard[]> {
  return groupBy(findings, ({ instances }) => {
    const changed = instances.find((instance) => stack.instances[instance]?.causes.length) ?? -1;
    return lastLinks(stack, changed).keys().next().value ?? stack.instances[changed]?.causes[0];
  });
}

function upstreamStory(stack: Stack, id: string): CauseStory | undefined {
  const upstream = upstreamsOf(stack).find((one) => one.id === id);
  if (!upstream) return undefined;
  const name = code(upstream.name);
  const direct = [...groupBy(upstream.reached, ({ action }) => action)].flatMap(([action, alike]) =>
    rowsOf(
      stack,
      alike.map(({ instance }) => instance),
    ).map((row) => ({ ...row, action })),
  );
  const text = say`This stack reads values that the plan of ${name} changes. Once that is applied, the next plan here will change the resources below. Select one to see its chain.`;
  return {
    card: { id, title: [name], evidence: "traced", certainty: "only", counts: [], rows: direct },
    start: [{ text, evidence: "traced" }],
    direct,
    following: [],
    findings: [],
    isUpstream: true,
  };
}

export function causeStoryOf(
  stack: Stack,
  whole: Overview,
  id: string,
  only?: ReadonlySet<number>,
): CauseStory | undefined {
  const card = whole.causes.find((cause) => cause.id === id);
  if (!card) return upstreamStory(stack, id);
  const members = card.rows.flatMap(({ instances }) => instances);
  const roots = new Set(indexOf(stack).cause(id)?.roots);
  const byPlace = groupBy(members, (instance) => roots.has(stack.instances[instance]?.address ?? ""));
  const first = byPlace.get(true)?.[0] ?? members[0] ?? 0;
  const [step] = explanationOf(stack, first).chains.find(({ cause }) => cause === id)?.steps ?? [];
  return {
    card,
    start: [step ?? { text: card.change ?? card.title, evidence: card.evidence, excerpt: card.excerpt }],
    direct: rowsOf(stack, byPlace.get(true) ?? []),
    following: rowsOf(stack, byPlace.get(false) ?? []),
    findings: findingsByCause(stack, whole.findings).get(id) ?? [],
    shown: only && members.filter((instance) => only.has(instance)),
  };
}
