import { blockOf, formatKey } from "../../model/address.ts";
import { groupBy, remember, unique, uniqueBy } from "../../model/collections.ts";
import { digest } from "../../model/digest.ts";
import { SeveritySchema } from "../../model/finding.ts";
import type { Stack } from "../../model/review.ts";
import { actionRank } from "../actions.ts";
import { indexOf } from "../stack-index.ts";
import { causeCardsOf, MORE_CAUSES } from "./cause-cards.ts";
import { type Group, groupsOf, isGroup, type Leaf } from "./groups.ts";
import { withoutImplied } from "./implied.ts";
import { tellingName } from "./kinds.ts";
import type { Box, Card, Connection, Edge, EdgeStyle, Picture, Scene, SceneItem } from "./picture.ts";

const MOST_EDGES = 400;
const MOST_LABELS = 24;
/** A group that nobody has opened or folded is open up to this many children. */
const SMALL_GROUP = 6;
/** Edges per card above which a picture starts to tangle. */
const DENSE = 1.3;
/** Of several connections between two cards, the one that says most is drawn. */
const STYLES: EdgeStyle[] = ["value", "unknown", "wait", "guess", "order", "before"];

/** The groups that are open (true) or folded (false). */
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

const ids = new WeakMap<Leaf, string>();

/** A block keeps its id when its action changes, unless that would give two cards the same one. */
function idOf(node: Leaf, parent: Group): string {
  return remember(ids, node, () => {
    const nameOf = (one: Leaf): string => (isGroup(one) ? one.key : `${parent.key} ${one.key.split(" ", 1)[0]}`);
    const isFirst = parent.children.find((one) => nameOf(one) === nameOf(node)) === node;
    return `n${digest(isFirst ? nameOf(node) : [parent.key, node.key], 10)}`;
  });
}

function groupName({ caption, title }: Leaf): string {
  if (caption === "every" && title === "module") return "Modules";
  return caption === "module" ? `module.${title}` : `${caption} ${title}`.trim();
}

/** A group says how many of its instances have the tag, so that a part is not taken for the whole. */
function tagOf(subjects: SceneItem[], node: Leaf): string | undefined {
  const tagged = subjects.filter(({ tag }) => tag);
  const { tag } = tagged.find(({ isAlarm }) => isAlarm) ?? tagged[0] ?? {};
  // These say which half of a replacement a step is, and would mislead on a group of steps.
  if (!tag || (isGroup(node) && /^(old|new)$/.test(tag))) return undefined;
  const count = tagged.filter((subject) => subject.tag === tag).length;
  return count < subjects.length ? `${tag} (${count} of ${subjects.length})` : tag;
}

function cardOf(stack: Stack, scene: Scene, node: Leaf, id: string, box: string | undefined): Card {
  const subjects = node.subjects.map((subject) => scene.subjects[subject] as SceneItem);
  const byAction = [...groupBy(subjects, (subject) => subject.action)].sort(
    ([a], [b]) => actionRank(a) - actionRank(b),
  );
  const worst = subjects.find((subject) => subject.action === byAction[0]?.[0]) as SceneItem;
  const { instance, action, tone = action, rank } = worst;
  const card = {
    ...{ id, box, action, tone, rank, instance },
    kind: node.kind,
    caption: node.caption,
    size: subjects.length,
    counts: byAction.map(([word, alike]) => ({ action: word, count: alike.length })),
    tag: tagOf(subjects, node),
    isAlarm: subjects.some(({ isAlarm }) => isAlarm),
    severity: SeveritySchema.options.find((severity) => subjects.some((subject) => subject.severity === severity)),
  };
  if (isGroup(node)) {
    const short = node.caption === "module" ? node.title : groupName(node);
    const isDashed = subjects.every(({ isStandIn }) => isStandIn);
    return { ...card, title: node.title, name: groupName(node), short, isDashed, isGroup: true, group: node.key };
  }
  const address = stack.instances[instance]?.address ?? "";
  const { resource } = indexOf(stack).addressOf(instance);
  const block = {
    ...card,
    short: tellingName(node.caption, node.title),
    isDashed: resource?.mode === "data" || worst.isStandIn || worst.isUnsure,
  };
  if (subjects.length > 1) return { ...block, title: node.title, name: blockOf(address) };
  return { ...block, title: node.title + formatKey(resource?.key), name: address };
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

/** Folds instances into stacked cards, and groups into cards with counts. The reader's folds go before the usual ones. */
export function fold(stack: Stack, scene: Scene, chosen: Folds = {}, usual: Folds = {}): Folded {
  const root = groupsOf(stack, scene);
  const cards: Card[] = [];
  const boxes: Box[] = [];
  const cardOfSubject = new Array<string>(scene.subjects.length);
  const waiting: { node: Leaf; parent: Group; box?: string }[] = root.children.map((node) => ({ node, parent: root }));
  const { place } = scene.subjects[0] ?? {};
  for (const { node, parent, box } of waiting) {
    const id = idOf(node, parent);
    // Opening a group only to find one folded group would be a wasted click.
    const isAlone = parent.children.length === 1 && chosen[parent.key] === true;
    if (isGroup(node) && (chosen[node.key] ?? (isAlone || (usual[node.key] ?? node.children.length <= SMALL_GROUP)))) {
      const hasBox = !node.isLoose || !usual[node.key];
      if (hasBox) boxes.push({ id, box, title: groupName(node), group: node.key });
      for (const child of node.children) waiting.push({ node: child, parent: node, box: hasBox ? id : box });
    } else {
      cards.push(cardOf(stack, scene, node, id, box));
      for (const subject of node.subjects) cardOfSubject[subject] = id;
    }
  }
  const seen = new Map<readonly number[], string[]>();
  const cardsOf = (subjects: readonly number[]): string[] =>
    remember(seen, subjects, () => unique(subjects.map((subject) => cardOfSubject[subject] as string)));
  const all = edgesOf(scene.connections, cardsOf);
  const causes = causeCardsOf(scene, chosen[MORE_CAUSES] ?? false, cardsOf);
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
      outOfFocus: scene.outOfFocus,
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
