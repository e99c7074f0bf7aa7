import { create } from "zustand";
import type { Card, Edge, Light, Picture, Placement } from "../../query/graph/picture.ts";
import { formatCount, plural } from "../../report/phrase.ts";
import { PAINT } from "../graph/draw/paint.ts";

/** A picture as the reader sees it, to write in another format. */
export interface Figure {
  /** Says which plan, lens and filters it shows. */
  title: string;
  picture: Picture;
  placement: Placement;
  light?: Light;
}

/** What is on screen now. */
export const useFigure = create<{ figure?: Figure }>(() => ({}));

/** The light theme, whatever the screen's: an exported picture is mostly put on white. */
export const COLOURS = { ink: "#1a2130", muted: "#5b667a", line: "#cbd2dd", edge: "#7d889b", accent: "#4f46e5" };

const TONES = new Map([
  ["create", "#12914a"],
  ["update", "#d17106"],
  ["warning", "#d17106"],
  ["replace", "#9333ea"],
  ["delete", "#dc2626"],
  ["danger", "#dc2626"],
  ["read", "#0284c7"],
  ["note", "#0284c7"],
  ["move", "#0d9488"],
  ["import", "#0d9488"],
  ["asked", "#4f46e5"],
  ["pulled", "#0d9488"],
  ["cause", "#4f46e5"],
  ["forget", "#be4b82"],
]);

export function toneColour(tone: string): string {
  return TONES.get(tone) ?? "#6b778c";
}

/** The colour for one of the theme's variables. Any other value stays as it is. */
export function paintFor(value: string, tone: string): string {
  const colours: Record<keyof typeof PAINT, string> = {
    ...COLOURS,
    surface: "#fff",
    tone: toneColour(tone),
    toneInk: toneColour(tone),
  };
  const name = (Object.keys(PAINT) as (keyof typeof PAINT)[]).find((key) => PAINT[key] === value);
  return name ? colours[name] : value;
}

export function captionOf({ title, picture: { omittedEdges, impliedEdges, outOfFocus } }: Figure): string {
  const missing = [
    omittedEdges > 0 && `${plural(omittedEdges, "edge")} left out`,
    impliedEdges > 0 && `${plural(impliedEdges, "shortcut")} not drawn`,
    outOfFocus && `${plural(outOfFocus, "resource")} out of focus`,
  ];
  return [title, ...missing.filter(Boolean)].join(" · ");
}

/** A card as lines of text, for the formats that draw their own boxes. */
export function cardLines({ caption, title, size, counts, tag, severity, notes = [] }: Card): string[] {
  const actions = counts.map(({ action, count }) => {
    const word = action === "no-op" ? "unchanged" : action;
    return size > 1 ? `${formatCount(count)} ${word}` : word;
  });
  return [
    caption,
    title,
    ...notes.map(({ text }) => text),
    [...actions, tag, severity].filter(Boolean).join(", "),
  ].filter(Boolean);
}

export interface ShownEdge extends Edge {
  isLit: boolean;
}

/** A lit edge takes the label of the selected chain. */
export function edgesOf({ picture, light }: Figure): ShownEdge[] {
  const lit = new Map(light?.edges.map(({ id, label }) => [id, label]));
  return picture.edges.map((edge) => ({ ...edge, label: lit.get(edge.id) ?? edge.label, isLit: lit.has(edge.id) }));
}

/** A picture leaves the app without any choice of what to hide, so the values on its causes go. */
export function withoutValues(picture: Picture): Picture {
  const cards = picture.cards.map((card) =>
    card.cause ? { ...card, cause: { ...card.cause, change: undefined } } : card,
  );
  return { ...picture, cards };
}
