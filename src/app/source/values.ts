// Pointing at an expression shows its value, and a reference leads to its definition.
import type { Extension } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
} from "@codemirror/view";
import { visible } from "../../report/phrase.ts";
import type { ValueCard } from "../worker/source.ts";
import type { SourcePlace } from "../worker/source-marks.ts";
import { element } from "./element.ts";

export interface Lookup {
  /** Undefined while the plan on the screen is not that of this text. */
  valueAt(text: string, offset: number): Promise<ValueCard | undefined>;
  go(place: SourcePlace): void;
}

const TONES: Record<string, string> = { Old: "delete", New: "create" };

function cardElement({ sides, notes, definition }: ValueCard, { go }: Lookup): HTMLElement {
  const rows = sides.map(({ label, text }) =>
    element("div", "flex gap-2", [
      element("span", "w-9 shrink-0 font-semibold text-tone-ink", [label], { "data-tone": TONES[label] ?? "" }),
      element("pre", "wrap-anywhere min-w-0 whitespace-pre-wrap text-[11.5px]", [text]),
    ]),
  );
  const link = definition && element("button", "link", [`Defined at ${visible(definition.file)}:${definition.line}`]);
  link?.addEventListener("click", () => definition && go(definition));
  return element(
    "div",
    "floating max-w-[min(32rem,90vw)] space-y-1 px-3 py-2 font-sans text-xs",
    [...rows, ...notes.map((note) => element("p", "wrap-anywhere text-muted", [note])), ...(link ? [link] : [])],
    { role: "status" },
  );
}

export function values(lookup: Lookup): Extension {
  const cardAt = ({ state }: EditorView, at: number): Promise<ValueCard | undefined> =>
    lookup.valueAt(state.doc.toString(), at);
  const follow = (view: EditorView, at: number): boolean => {
    void cardAt(view, at).then((card) => card?.definition && lookup.go(card.definition));
    return true;
  };
  const hover = hoverTooltip(
    async (view, at, side) => {
      const card = await cardAt(view, side < 0 ? at - 1 : at);
      if (!card) return null;
      const line = view.state.doc.lineAt(at);
      const [pos, end] = [
        Math.max(line.from, Math.min(at, card.range[0])),
        Math.min(line.to, Math.max(at, card.range[1])),
      ];
      return { pos, end, create: () => ({ dom: cardElement(card, lookup) }) };
    },
    { hideOnChange: true },
  );
  const show = (view: EditorView): boolean => {
    activateHover(view, view.state.selection.main.head, 1, { until: ({ selection }) => !!selection });
    return true;
  };
  const close = (view: EditorView): boolean => {
    const wasOpen = hasHoverTooltips(view.state);
    view.dispatch({ effects: closeHoverTooltips });
    return wasOpen;
  };
  return [
    hover,
    keymap.of([
      { key: "Mod-i", run: show },
      { key: "Escape", run: close },
      ...["F12", "Mod-Enter"].map((key) => ({
        key,
        run: (view: EditorView) => follow(view, view.state.selection.main.head),
      })),
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const at = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        return at !== null && follow(view, at);
      },
    }),
  ];
}
