import type { Card, Edge, Light, Picture } from "../../query/graph/picture.ts";
import { formatCount, plural } from "../../report/phrase.ts";

/** A picture as the reader sees it, to write in another format. */
export interface Figure {
  /** Says which plan, lens and filters it shows. */
  title: string;
  picture: Picture;
  light?: Light;
}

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

export function captionOf({ title, picture: { omittedEdges, impliedEdges } }: Figure): string {
  const missing = [
    omittedEdges > 0 && `${plural(omittedEdges, "edge")} left out`,
    impliedEdges > 0 && `${plural(impliedEdges, "shortcut")} not drawn`,
  ];
  return [title, ...missing.filter(Boolean)].join(" · ");
}

/** A card as lines of text, for the formats that draw their own boxes. */
export function cardLines({ caption, title, size, counts, tag, severity }: Card): string[] {
  const actions = counts.map(({ action, count }) => {
    const word = action === "no-op" ? "unchanged" : action;
    return size > 1 ? `${formatCount(count)} ${word}` : word;
  });
  return [caption, title, [...actions, tag, severity].filter(Boolean).join(", ")].filter(Boolean);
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
  const cards = picture.cards.map((card) => (card.cause ? { ...card, cause: { id: card.cause.id } } : card));
  return { ...picture, cards };
}
