import { blockOf, formatKey } from "../../model/address.ts";
import { groupBy, remember, unique, uniqueBy } from "../../model/collections.ts";
import { SeveritySchema } from "../../model/finding.ts";
import type { Stack } from "../../model/review.ts";
import { actionRank } from "../actions.ts";
import { indexOf } from "../stack-index.ts";
import { causeCardsOf, MORE_CAUSES } from "./cause-cards.ts";
import { type Group, groupsOf, isGroup, type Leaf, SHAPE_BUDGET } from "./groups.ts";
import { withoutImplied } from "./implied.ts";
import type { Box, Card, Connection, Edge, EdgeStyle, Picture, Scene, SceneItem } from "./picture.ts";

const MOST_EDGES = 400;
const MOST_LABELS = 24;
const MOST_ASIDE = 6;
/** Edges per card above which a picture starts to tangle. */
const DENSE = 1.3;
/** Of several connections between two cards, the one that says most is drawn. */
const STYLES: EdgeStyle[] = ["value", "unknown", "wait", "guess", "order", "before"];

/** The groups that the reader opened (true) or folded (false). */
export type Folds = Readonly<Record<string, boolean>>;

export interface Folded {
  scene: Scene;
  picture: Picture;
  /** The ids of the cards that hold these subjects. */
  cardsOf(subjects: readonly number[]): string[];
  cardAt(subject: number): string;
  /** By cause id. */
  cardOfCause: Map<string, string>;
}

export function edgeId(from: string, to: string): string {
  return `${from}_${to}`;
}

/** Opens whole levels. It takes no account of the reader's choices, so that opening one group never folds another. */
function openAtFirst(root: Group, { aside }: Scene): Set<Leaf> {
  const groups = root.children.filter(isGroup);
  const minor = groups.find(({ title, caption }) => title === aside && !caption);
  const open = new Set<Leaf>(minor && minor.children.length <= MOST_ASIDE ? [minor] : []);
  let shapes = root.children.length;
  for (let level = groups.filter((group) => group !== minor); level.length > 0; ) {
    const inside = level.flatMap((group) => group.children);
    shapes += inside.length;
    if (shapes > SHAPE_BUDGET) break;
    for (const group of level) open.add(group);
    level = inside.filter(isGroup);
  }
  return open;
}

function groupName({ caption, title }: Leaf): string {
  return caption === "module" ? `module.${title}` : `${caption} ${title}`.trim();
}

function cardOf(stack: Stack, scene: Scene, node: Leaf, id: string, box: string | undefined): Card {
  const subjects = node.subjects.map((subject) => scene.subjects[subject] as SceneItem);
  const byAction = [...groupBy(subjects, (subject) => subject.action)].sort(
    ([a], [b]) => actionRank(a) - actionRank(b),
  );
  const {
    instance,
    action,
    tone = action,
    column,
    lane,
  } = subjects.find((subject) => subject.action === byAction[0]?.[0]) as SceneItem;
  const card = {
    id,
    box,
    caption: node.caption,
    action,
    tone,
    column,
    lane,
    instance,
    size: subjects.length,
    counts: byAction.map(([word, alike]) => ({ action: word, count: alike.length })),
    // A step's tag says which half of a replacement it is, and would mislead on a group of steps.
    tag: isGroup(node) && column !== undefined ? undefined : subjects.find((subject) => subject.tag)?.tag,
    severity: SeveritySchema.options.find((severity) => subjects.some((subject) => subject.severity === severity)),
  };
  if (isGroup(node)) return { ...card, title: node.title, name: groupName(node), isData: false, group: node.key };
  const address = stack.instances[instance]?.address ?? "";
  const { resource } = indexOf(stack).addressOf(instance);
  const isData = resource?.mode === "data";
  if (subjects.length > 1) return { ...card, title: node.title, name: blockOf(address), isData };
  return { ...card, title: node.title + formatKey(resource?.key), name: address, isData };
}

/** A tag that every module has does not help, and would hide the tags of single resources. */
function withoutCommonTag(cards: Card[]): Card[] {
  const groups = cards.filter(({ group }) => group !== undefined);
  const isCommon = groups.length > 3 && groups.every(({ tag }) => tag === groups[0]?.tag);
  return isCommon ? cards.map((card) => (card.group === undefined ? card : { ...card, tag: undefined })) : cards;
}

function edgesOf(connections: Connection[], cardsOf: Folded["cardsOf"]): Edge[] {
  const edges = new Map<string, Edge>();
  for (const { from: sources, to: targets, style, label } of connections) {
    for (const from of cardsOf(sources)) {
      for (const to of cardsOf(targets)) {
        const id = edgeId(from, to);
        const known = edges.get(id);
        if (from === to || (known && STYLES.indexOf(known.style) <= STYLES.indexOf(style))) continue;
        edges.set(id, { id, from, to, style, label });
      }
    }
  }
  return [...edges.values()];
}

/** Folds instances into stacked cards, and modules into cards with counts, until the picture can be read. */
export function fold(stack: Stack, scene: Scene, folds: Folds = {}): Folded {
  const root = groupsOf(stack, scene);
  const open = openAtFirst(root, scene);
  const cards: Card[] = [];
  const boxes: Box[] = [];
  const cardOfSubject = new Array<string>(scene.subjects.length);
  const waiting: { node: Leaf; parent: Group; box?: string }[] = root.children.map((node) => ({ node, parent: root }));
  const { place } = scene.subjects[0] ?? {};
  for (const { node, parent, box } of waiting) {
    // A lone module in every wave or role would open far past the budget.
    const isAlone = parent.children.length === 1 && (!place || parent === root || folds[parent.key] === true);
    if (isGroup(node) && (folds[node.key] ?? (open.has(node) || isAlone))) {
      const id = `b${boxes.length}`;
      boxes.push({ id, box, title: groupName(node), group: node.key });
      for (const child of node.children) waiting.push({ node: child, parent: node, box: id });
    } else {
      const id = `c${cards.length}`;
      cards.push(cardOf(stack, scene, node, id, box));
      for (const subject of node.subjects) cardOfSubject[subject] = id;
    }
  }
  const seen = new Map<readonly number[], string[]>();
  const cardsOf = (subjects: readonly number[]): string[] =>
    remember(seen, subjects, () => unique(subjects.map((subject) => cardOfSubject[subject] as string)));
  const all = edgesOf(scene.connections, cardsOf);
  const causes = causeCardsOf(scene, folds[MORE_CAUSES] ?? false, cardsOf);
  const between = place || all.length > DENSE * cards.length ? withoutImplied(all) : all;
  const starting = causes.edges.map((edge) => ({ ...edge, id: edgeId(edge.from, edge.to) }));
  const edges = [...uniqueBy(starting, ({ id }) => id), ...between];
  const left = { impliedEdges: all.length - between.length, omittedEdges: Math.max(0, edges.length - MOST_EDGES) };
  const labelled = scene.labelled && edges.length <= MOST_LABELS;
  return {
    scene,
    cardsOf,
    cardAt: (subject) => cardOfSubject[subject] ?? "",
    cardOfCause: causes.cardOf,
    picture: {
      cards: [...causes.cards, ...withoutCommonTag(cards)],
      boxes,
      edges: edges.slice(0, MOST_EDGES),
      ...left,
      labelled,
      undimmed: scene.undimmed,
      mayTurn: Boolean(place),
    },
  };
}

/** The groups to open so that each of these instances has a card in sight. */
export function foldsShowing(stack: Stack, scene: Scene, instances: number[]): Folds {
  const wanted = new Set(instances);
  const holdsOne = (node: Leaf): boolean =>
    node.subjects.some((one) => wanted.has(scene.subjects[one]?.instance ?? -1));
  const around = (group: Group): Group[] =>
    group.children
      .filter(isGroup)
      .filter(holdsOne)
      .flatMap((child) => [child, ...around(child)]);
  return Object.fromEntries(around(groupsOf(stack, scene)).map(({ key }) => [key, true]));
}
