import type { Stack } from "../../model/review.ts";
import type { Look } from "./card-size.ts";
import { capacityOf, type Fitted, type Frame, fitted, reframed, usualMeasures } from "./fit.ts";
import { type Folds, fold } from "./fold.ts";
import { type Group, groupsOf, isGroup } from "./groups.ts";
import type { Picture, Placement, Point, Scene, SceneItem } from "./picture.ts";

/** Zooming in opens groups up to about this many cards. A click opens any other. */
const MOST_CARDS = 240;
/** When a whole level of groups does not fit, this many are tried alone. */
const MOST_SINGLE_TRIES = 4;
const MOST_ASIDE = 6;
/** With so few shapes, any group that changes is worth opening. With more, only one that holds a danger or a target. */
const SPARSE = 7;

/** A level of detail: the groups that are open unless the reader says otherwise, and the size of the cards. */
export interface Detail {
  folds: Folds;
  look: Look;
}

export interface Drawing {
  picture: Picture;
  placement: Placement;
  detail: Detail;
  frame: Frame;
  /** Where zooming in and out leads. */
  finer?: Detail;
  coarser?: Detail;
}

/** A scene, with the groups that the reader opened or folded. */
interface Subject {
  stack: Stack;
  scene: Scene;
  chosen: Folds;
}

export interface DrawingRequest {
  /** The size to fit, in pixels. */
  room: Point;
  /** The cause whose card shows all its lines. */
  openCause?: string;
  /** Given to go on from an earlier drawing. Without it, the picture has the most detail that fits. */
  kept?: { detail: Detail; frame: Frame };
}

/** The groups by their depth. */
function levelsOf(root: Group): Group[][] {
  const levels: Group[][] = [];
  for (let level = [root]; level.length > 0; levels.push(level))
    level = level.flatMap(({ children }) => children.filter(isGroup));
  return levels.slice(0, -1);
}

const setTo = (isOpen: boolean, groups: Group[]): Folds => Object.fromEntries(groups.map(({ key }) => [key, isOpen]));

function withOpenCause(picture: Picture, id: string | undefined): Picture {
  const cards = picture.cards.map((card) =>
    card.cause && card.cause.id === id && !card.group ? { ...card, cause: { ...card.cause, isOpen: true } } : card,
  );
  return { ...picture, cards };
}

/** Opens groups level by level while the picture fits, and then makes the cards full if they fit too. */
function opening({ stack, scene, chosen }: Subject, room: Point): Fitted & { detail: Detail } {
  const root = groupsOf(stack, scene);
  const levels = levelsOf(root);
  const isAside = ({ title, caption, children }: Group): boolean =>
    title === scene.aside && !caption && (children.length > MOST_ASIDE || children.some(isGroup));
  const attempt = (folds: Folds, look: Look, atAnySize = false): (Fitted & { detail: Detail }) | undefined => {
    const { picture } = fold(stack, scene, chosen, folds);
    // What only just fits is too crowded to follow.
    const isCrowded = Math.max(picture.cards.length, picture.edges.length / 1.2) > capacityOf(room);
    if (isCrowded && !atAnySize && look === "compact") return undefined;
    const tried = fitted(picture, room, look);
    return atAnySize || tried.scale === 1 ? { ...tried, detail: { folds, look } } : undefined;
  };
  const closed = setTo(false, levels.flat());
  const openTo = (depth: number): Folds => ({
    ...closed,
    ...setTo(
      true,
      levels.slice(0, depth).flatMap((level) => level.filter((group) => !isAside(group))),
    ),
  });
  // One folded card would say nothing.
  let least = 0;
  while (levels[least]?.length === 1 && (levels[least - 1]?.[0] ?? root).children.length === 1) least++;
  let depth = levels.length;
  let best = attempt(openTo(depth), "compact", depth === least);
  while (!best) best = attempt(openTo(--depth), "compact", depth === least);
  const weightOf = ({ subjects }: Group): number => {
    const has = (test: (item: SceneItem) => boolean): number =>
      Number(subjects.some((one) => test(scene.subjects[one] as SceneItem)));
    return (
      4 * has(({ tone }) => tone === "asked") +
      2 * has(({ severity }) => severity === "danger") +
      has(({ action }) => action !== "no-op")
    );
  };
  const singles = (levels[depth] ?? []).filter((group) => !isAside(group));
  singles.sort((a, b) => weightOf(b) - weightOf(a) || a.children.length - b.children.length);
  for (const group of best.scale === 1 ? singles.slice(0, MOST_SINGLE_TRIES) : []) {
    const isWorthIt: boolean = weightOf(group) > (Object.keys(best.placement.shapes).length <= SPARSE ? 0 : 1);
    if (isWorthIt) best = attempt({ ...best.detail.folds, [group.key]: true }, "compact") ?? best;
  }
  return attempt(best.detail.folds, "full") ?? best;
}

/** From afar: groups with counts, then compact cards, then full ones. */
function neighbours(
  root: Group,
  picture: Picture,
  { folds, look }: Detail,
  chosen: Folds,
): Pick<Drawing, "finer" | "coarser"> {
  const levels = levelsOf(root).map((level) => level.filter(({ key }) => !(key in chosen)));
  const [folded, boxes] = [picture.cards, picture.boxes].map((shapes) => new Set(shapes.map(({ group }) => group)));
  let cards = picture.cards.length;
  const toOpen = levels.flat().filter(({ key, children }) => {
    if (folded?.has(key)) cards += children.length - 1;
    return folded?.has(key) && cards <= MOST_CARDS;
  });
  const isOpen = ({ key, isLoose }: Group): boolean => Boolean(boxes?.has(key) || (isLoose && folds[key]));
  const toFold = levels.findLast((level) => level.some(isOpen)) ?? [];
  const withGroups = (groups: Group[], opens: boolean): Detail | undefined =>
    groups.length > 0 ? { folds: { ...folds, ...setTo(opens, groups) }, look } : undefined;
  return {
    finer: withGroups(toOpen, true) ?? (look === "compact" ? { folds, look: "full" } : undefined),
    coarser: look === "full" ? { folds, look: "compact" } : withGroups(toFold, false),
  };
}

export function drawingOf(subject: Subject, { room, openCause, kept }: DrawingRequest): Drawing {
  const { stack, scene, chosen: folds } = subject;
  const first = kept ? undefined : opening(subject, room);
  const { detail, frame } = kept ?? (first as NonNullable<typeof first>);
  const picture = withOpenCause(fold(stack, scene, folds, detail.folds).picture, openCause);
  const isResized = detail.look !== frame.measures.look;
  const laidOut =
    first && openCause === undefined
      ? first
      : reframed(picture, room, isResized ? { ...frame, measures: usualMeasures(detail.look) } : frame);
  return {
    picture,
    detail,
    placement: laidOut.placement,
    frame: { ...laidOut.frame, measures: frame.measures },
    ...neighbours(groupsOf(stack, scene), picture, detail, folds),
  };
}
