import type { Severity } from "../../model/finding.ts";
import type { Line, Look } from "./card-size.ts";
import type { Kind } from "./kinds.ts";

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
  /** Its tag says that apply went wrong. */
  isAlarm?: boolean;
  severity?: Severity;
  /** The boxes around it and its modules, from the outside in. */
  place?: string[];
  /** The order of the outermost places, such as waves. */
  rank?: number;
  /** The filters hide it, but a chain to what they show passes through it. */
  isStandIn?: boolean;
  /** A prediction only guesses its action. */
  isUnsure?: boolean;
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
  /** The title for a card of one line. */
  short: string;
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
  /** It is a map of what exists, so each kind of resource keeps its box when it is open. */
  boxesKinds?: boolean;
  outOfFocus?: number;
}

export interface Card {
  id: string;
  box?: string;
  caption: string;
  title: string;
  /** The whole address, or the group's name. */
  name: string;
  /** Its most telling word or two. */
  short: string;
  /** Gives the icon. */
  kind?: Kind | "module" | "group";
  /** The most destructive of its actions. */
  action: string;
  tone: string;
  counts: { action: string; count: number }[];
  size: number;
  /** A data source, a stand-in or a guess. */
  isDashed?: boolean;
  tag?: string;
  isAlarm?: boolean;
  notes?: Line[];
  /** It shows counts in place of one action. */
  isGroup?: boolean;
  severity?: Severity;
  /** The instance to select for it. */
  instance: number;
  /** Set on a folded module or run of blocks: the name under which it opens. */
  group?: string;
  /** Set on the card of a cause. `change` holds values, so it is never exported. */
  cause?: Pick<SceneCause, "id" | "change"> & { isOpen?: boolean };
  rank?: number;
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

/**
 * A folded scene, as plain data. Boxes come before their contents.
 * Ids are digests, so they are safe in any syntax, and a shape has the same one in the next picture.
 */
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
  /** Instances that a focus on the selection leaves out. */
  outOfFocus?: number;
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
  look: Look;
  width: number;
  height: number;
  shapes: Record<string, Rectangle>;
  /** The corners of each edge, from border to border. */
  routes: Record<string, Point[]>;
}
