import { append, groupBy, reachable, remember } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { edgeId, type Folded } from "./fold.ts";
import type { Connection, Light, Picture, Scene, SceneCause } from "./picture.ts";

type Labels = Map<string, string | undefined>;

/** The subjects that links lead to from these, or come from, the nearest first. */
function along({ connections }: Scene, starts: number[], near: "from" | "to"): number[] {
  const far = new Map<readonly number[], (readonly number[])[]>();
  for (const one of connections)
    if (one.link !== undefined) append(far, one[near], one[near === "from" ? "to" : "from"]);
  const ends = new Map<number, (readonly number[])[]>();
  for (const end of far.keys()) for (const subject of end) append(ends, subject, end);
  const taken = new Set<readonly number[]>();
  const isNew = (end: readonly number[]): boolean => !taken.has(end) && Boolean(taken.add(end));
  const next = (subject: number): number[] =>
    (ends.get(subject) ?? []).flatMap((end) => far.get(end)?.filter(isNew).flat() ?? []);
  return [...reachable(starts, next).keys()];
}

/** For each card, the instance of the first of these subjects that it holds. */
function entriesOf({ scene, cardAt }: Folded, subjects: Iterable<number>): Light["entries"] {
  const entries: Light["entries"] = {};
  for (const subject of subjects) entries[cardAt(subject)] ??= scene.subjects[subject]?.instance;
  return entries;
}

function lightConnection({ cardsOf }: Folded, { from, to }: Connection, label: string | undefined, lit: Labels): void {
  for (const source of cardsOf(from)) {
    for (const target of cardsOf(to)) {
      if (source !== target) lit.set(edgeId(source, target), lit.get(edgeId(source, target)) ?? label);
    }
  }
}

function lightStarts(folded: Folded, { id }: SceneCause, starts: number[], lit: Labels): void {
  for (const card of folded.cardsOf(starts)) lit.set(edgeId(folded.cardOfCause.get(id) ?? "", card), undefined);
}

function finished({ picture }: Folded, selected: string[], lit: Labels, entries: Light["entries"]): Light {
  const ends = picture.edges.filter(({ id }) => lit.has(id)).flatMap(({ from, to }) => [from, to]);
  const edges = [...lit].map(([id, label]) => ({ id, label }));
  return { selected, cards: [...new Set([...selected, ...ends])], edges, entries };
}

/** Lights the chains from the causes to an instance, and the instance's own neighbours. Only the chains are labelled. */
export function lightOf(stack: Stack, folded: Folded, instance: number, chain: readonly number[]): Light {
  const { scene } = folded;
  const own = [...scene.subjects.keys()].filter((subject) => scene.subjects[subject]?.instance === instance);
  const links = new Set(chain);
  const seen = new Map<readonly number[], boolean>();
  const holdsIt = (subjects: readonly number[]): boolean =>
    remember(seen, subjects, () => own.some((subject) => subjects.includes(subject)));
  const lit: Labels = new Map();
  for (const connection of own.length > 0 ? scene.connections : []) {
    const { from, to, link, label } = connection;
    const inChain = link !== undefined && links.has(link);
    if (inChain || holdsIt(from) || holdsIt(to)) lightConnection(folded, connection, inChain ? label : undefined, lit);
  }
  const upstream = along(scene, own, "to");
  const leadsHere = new Set(upstream);
  for (const cause of scene.causes?.filter(({ id }) => stack.instances[instance]?.causes.includes(id)) ?? []) {
    lightStarts(
      folded,
      cause,
      cause.starts.filter((subject) => leadsHere.has(subject)),
      lit,
    );
  }
  // Where no link joins them, an instance of the same module instance is the likeliest to be meant.
  const module = /^.*\]\.(?=.*\.)/s.exec(stack.instances[instance]?.address ?? "")?.[0];
  const beside = [...scene.subjects.keys()].filter(
    (subject) => module && stack.instances[scene.subjects[subject]?.instance ?? -1]?.address.startsWith(module),
  );
  const entries = entriesOf(folded, [...along(scene, own, "from"), ...upstream, ...beside]);
  return finished(folded, folded.cardsOf(own), lit, entries);
}

/** Lights a cause and all that it does. */
export function causeLightOf(stack: Stack, folded: Folded, id: string): Light {
  const cause = folded.scene.causes?.find((one) => one.id === id);
  const lit: Labels = new Map();
  if (cause) lightStarts(folded, cause, cause.starts, lit);
  for (const connection of folded.scene.connections) {
    const link = stack.detail.links[connection.link ?? -1];
    if (link?.back?.[id] !== undefined) lightConnection(folded, connection, undefined, lit);
  }
  const card = folded.cardOfCause.get(id);
  const light = finished(folded, card ? [card] : [], lit, entriesOf(folded, cause?.members ?? []));
  return { ...light, cards: [...new Set([...light.cards, ...folded.cardsOf(cause?.members ?? [])])] };
}

/** The ids of the cards and edges that lead to a card or an edge, and of those that follow from it. */
export function pathThrough({ cards, edges }: Picture, id: string): Set<string> | undefined {
  const own = edges.find((edge) => edge.id === id);
  if (!own && !cards.some((card) => card.id === id)) return undefined;
  const onwards = (near: "from" | "to", far: "from" | "to"): string[] => {
    const touching = groupBy(edges, (edge) => edge[near]);
    const reached = [
      ...reachable([own?.[far] ?? id], (card) => touching.get(card)?.map((edge) => edge[far]) ?? []).keys(),
    ];
    return [...reached, ...reached.flatMap((card) => touching.get(card)?.map((edge) => edge.id) ?? [])];
  };
  return new Set([id, ...onwards("from", "to"), ...onwards("to", "from")]);
}
