// The editor's text has a token in the place of each secret. The value comes from the worker when it is asked for.
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, MatchDecorator, ViewPlugin, WidgetType } from "@codemirror/view";
import { SECRET_TOKEN } from "../../model/editing.ts";
import { SENSITIVE_TEXT } from "../../model/shown.ts";
import { visible } from "../../report/phrase.ts";
import { element } from "./element.ts";

type Reveal = (token: string) => Promise<string>;

const LOOK = "cm-secret cursor-pointer rounded bg-inset px-1 text-ink ring-1 ring-line-strong ring-inset";

class Secret extends WidgetType {
  private readonly token: string;
  private readonly reveal: Reveal;

  constructor(token: string, reveal: Reveal) {
    super();
    this.token = token;
    this.reveal = reveal;
  }

  override eq({ token }: Secret): boolean {
    return token === this.token;
  }

  toDOM(): HTMLElement {
    const made = element("span", LOOK, [SENSITIVE_TEXT], { title: "Click to reveal it, or to hide it again" });
    made.addEventListener("click", async () => {
      made.textContent = made.textContent === SENSITIVE_TEXT ? visible(await this.reveal(this.token)) : SENSITIVE_TEXT;
    });
    return made;
  }
}

/** Reveals the secret that the cursor stands beside. */
function revealAtCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const { from, text } = view.state.doc.lineAt(head);
  const token = [...text.matchAll(SECRET_TOKEN)].find(
    ({ index, 0: whole }) => from + index <= head && head <= from + index + whole.length,
  );
  const shown = [...view.contentDOM.querySelectorAll<HTMLElement>(".cm-secret")];
  if (token) shown.find((one) => view.posAtDOM(one) === from + token.index)?.click();
  return !!token;
}

export function secrets(reveal: Reveal): Extension {
  const matcher = new MatchDecorator({
    regexp: new RegExp(SECRET_TOKEN),
    decoration: ([token]) => Decoration.replace({ widget: new Secret(token, reveal) }),
  });
  const plugin = ViewPlugin.define(
    (view) => ({
      tokens: matcher.createDeco(view),
      update(update) {
        this.tokens = matcher.updateDeco(update, this.tokens);
      },
    }),
    { decorations: ({ tokens }) => tokens },
  );
  return [
    plugin,
    EditorView.atomicRanges.of((view) => view.plugin(plugin)?.tokens ?? Decoration.none),
    keymap.of([{ key: "Mod-i", run: revealAtCursor }]),
  ];
}
