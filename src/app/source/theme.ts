import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** As the tones of the page are made, so that each can be read in light and dark. */
const ink = (colour: string): string => `color-mix(in oklab, ${colour} var(--depth), var(--color-ink))`;
const tint = (colour: string, percent: number): string => `color-mix(in srgb, ${colour} ${percent}%, transparent)`;
const ACCENT = "var(--color-accent)";

const colours = HighlightStyle.define([
  { tag: [tags.typeName, tags.controlKeyword], color: ACCENT, fontWeight: "600" },
  { tag: tags.labelName, color: "var(--color-ink)", fontWeight: "600" },
  { tag: tags.string, color: ink("#0d7a5f") },
  { tag: [tags.number, tags.bool, tags.null], color: ink("#c2570a") },
  { tag: tags.function(tags.variableName), color: ink("#9333ea") },
  { tag: [tags.variableName, tags.propertyName], color: ink("#0369a1") },
  { tag: tags.definition(tags.propertyName), color: "var(--color-ink)" },
  { tag: tags.comment, color: "var(--color-muted)", fontStyle: "italic" },
]);

const look = EditorView.theme({
  "&": { height: "100%", fontSize: "12px", backgroundColor: "var(--color-surface)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "20px", fontVariantLigatures: "none" },
  ".cm-content": { caretColor: "var(--color-ink)", padding: "6px 0 12px" },
  ".cm-line, del": { padding: "0 12px 0 13px", position: "relative" },
  ".cm-added::before, del::before": { position: "absolute", left: "3px", color: "var(--color-muted)" },
  ".cm-added::before": { content: '"+"' },
  "del::before": { content: '"−"' },
  ".cm-gutters": { backgroundColor: "var(--color-surface)", color: "var(--color-muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "30px", padding: "0 6px 0 2px", fontSize: "11px" },
  ".cm-activeLine": { backgroundColor: "transparent" },
  "&.cm-focused .cm-activeLine": { boxShadow: "inset 0 1px var(--color-line), inset 0 -1px var(--color-line)" },
  ".cm-plan": { width: "42px" },
  ".cm-plan .cm-gutterElement": { display: "flex", justifyContent: "flex-end", alignItems: "flex-start" },
  ".cm-own": { width: "3px" },
  ".cm-line.cm-visited": { backgroundColor: tint(ACCENT, 8) },
  ".cm-line.cm-added": { backgroundColor: tint("#12914a", 11) },
  ".cm-line.cm-wrong": { backgroundColor: tint("#dc2626", 11) },
  ".cm-word": { backgroundColor: tint("#12914a", 16), borderRadius: "2px" },
  ".cm-searchMatch": { backgroundColor: tint("#d17106", 25) },
  ".cm-searchMatch-selected": { backgroundColor: tint("#d17106", 50) },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: tint(ACCENT, 20) },
  ".cm-tooltip": { border: "none", backgroundColor: "transparent", zIndex: "30" },
  ".cm-panels": { backgroundColor: "var(--color-inset)", color: "var(--color-ink)", borderColor: "var(--color-line)" },
  ".cm-button, .cm-textfield": {
    background: "var(--color-surface)",
    border: "1px solid var(--color-line-strong)",
    borderRadius: "6px",
    fontSize: "12px",
  },
});

export const theme: Extension = [look, syntaxHighlighting(colours)];
