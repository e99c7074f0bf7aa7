/** The theme's colours. An export puts those of the light theme in their place. */
export const PAINT = {
  surface: "var(--color-surface)",
  line: "var(--color-line-strong)",
  ink: "var(--color-ink)",
  muted: "var(--color-muted)",
  accent: "var(--color-accent)",
  edge: "var(--color-edge)",
  /** Of the nearest `data-tone`. */
  tone: "var(--tone)",
  toneInk: "var(--tone-ink)",
};

export const MONOSPACE = "JetBrains Mono, ui-monospace, monospace";
