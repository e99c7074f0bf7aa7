import type { Severity } from "../../model/finding.ts";

/** `order` is a dependency that names no attribute. `before` joins two steps of an apply. */
export type EdgeStyle = "value" | "unknown" | "wait" | "order" | "before" | "guess";

/** An instance, or one operation on it, that a lens wants drawn. */
export interface SceneItem {
  instance: number;
  /** Gives the glyph and the colour. Items of one block fold into a card when action, tone and place agree. */
  action: string;
  /** The action whose colour to take instead. */
  tone?: string;
  tag?: string;
  severity?: Severity;
  /** The boxes around it and its modules, from the outside in. */
  place?: string[];
  /** Items of one column are drawn in line, and lower columns first. */
  column?: number;
  /** Like a column, but with room for a graph of its own inside. */
  lane?: number;
}

/** Each of `from` leads to each of `to`. Both index the subjects; share a long array and it is looked at once. */
export interface Connection {
  from: readonly number[];
  to: readonly number[];
  style: EdgeStyle;
  label?: string;
  /** The stack's link that it stands for. */
  link?: number;
}

/** A cause that a lens wants drawn in front of what it changes. */
export interface SceneCause {
  id: string;
  title: string;
  /** Its file and line, or where else it comes from. */
  place: string;
  /** The value before and after. */
  change?: string;
  tone: string;
  severity?: Severity;
  isGuess: boolean;
  /** The subjects that it changes directly, and all that it changes. */
  starts: number[];
  members: number[];
}

/** What a lens draws, before folding. */
export interface Scene {
  causes?: SceneCause[];
  subjects: SceneItem[];
  connections: Connection[];
  /** Label every edge, and not only those of the selected chain. */
  labelled?: boolean;
  /** The colours and tags are the answer, so a selection fades no card. */
  undimmed?: boolean;
  /** The place of what the question is not about. It stays folded at first, unless it is small. */
  aside?: string;
}

export interface Card {
  id: string;
  box?: string;
  caption: string;
  title: string;
  /** The whole address, or the group's name. */
  name: string;
  /** The most destructive of its actions. */
  action: string;
  tone: string;
  counts: { action: string; count: number }[];
  size: number;
  isData: boolean;
  tag?: string;
  severity?: Severity;
  /** The instance to select for it. */
  instance: number;
  /** Set on a folded module or run of blocks: the name under which it opens. */
  group?: string;
  /** Set on the card of a cause. `change` holds values, so it is never exported. */
  cause?: Pick<SceneCause, "id" | "change">;
  column?: number;
  lane?: number;
}

export interface Box {
  id: string;
  box?: string;
  title: string;
  group: string;
}

export interface Edge {
  id: string;
  from: string;
  to: string;
  style: EdgeStyle;
  label?: string;
}

/** A folded scene, as plain data. Ids are generated, so they are safe in any syntax; boxes come before their contents. */
export interface Picture {
  cards: Card[];
  boxes: Box[];
  edges: Edge[];
  /** Dependencies that are not drawn because a longer way shows them. */
  impliedEdges: number;
  /** Edges beyond what can be drawn. */
  omittedEdges: number;
  /** Its edges show their labels without a selection. */
  labelled?: boolean;
  undimmed?: boolean;
  /** Its boxes are waves or roles, which read as well from top to bottom as from left to right. */
  mayTurn?: boolean;
}

/** What a selection lights, by id. */
export interface Light {
  selected: string[];
  cards: string[];
  edges: { id: string; label?: string }[];
  /** By card: the instance in it that the arrows from the selection reach. */
  entries: Partial<Record<string, number>>;
}

export interface Point {
  x: number;
  y: number;
}

/** `x` and `y` are the top left corner. */
export interface Rectangle extends Point {
  width: number;
  height: number;
}

/** Where each part of a picture lies, by id, in pixels. */
export interface Placement {
  shapes: Record<string, Rectangle>;
  routes: Record<string, Point[]>;
  /** The layout engine gave up, so the cards stand in plain rows. */
  plain: boolean;
}

export function boundsOf(shapes: Rectangle[]): Rectangle {
  const x = Math.min(...shapes.map((shape) => shape.x));
  const y = Math.min(...shapes.map((shape) => shape.y));
  const right = Math.max(...shapes.map((shape) => shape.x + shape.width));
  const bottom = Math.max(...shapes.map((shape) => shape.y + shape.height));
  return { x, y, width: right - x, height: bottom - y };
}
