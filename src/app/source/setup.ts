import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { hcl, hclLanguage } from "codemirror-lang-hcl";
import type { EditorFile } from "../../model/editing.ts";
import { annotations, type Selected } from "./annotations.ts";
import { additions, ownEdits, textOf } from "./changes.ts";
import { secrets } from "./secrets.ts";
import { theme } from "./theme.ts";
import { type Lookup, values } from "./values.ts";

/** What the editor tells the page, and asks of it. */
export interface Host extends Lookup {
  mayType(): void;
  onTyped(text: string): void;
  choose(selected: Selected, line: number): void;
  reveal(token: string): Promise<string>;
}

/** Marks a change that the page has made, and so knows of. */
export const fromPage = Annotation.define<true>();

/** Tints the lines from one number to another. */
export const visit = StateEffect.define<[number, number] | undefined>();

const VISITED = Decoration.line({ class: "cm-visited" });

const visited = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lines, { effects, changes, docChanged, state: { doc } }) {
    const given = effects.find((effect) => effect.is(visit));
    if (!given) return docChanged && changes.newLength < changes.length ? Decoration.none : lines.map(changes);
    const [first = 1, last = 0] = given.value ?? [];
    const numbers = Array.from({ length: Math.min(last, doc.lines) - first + 1 }, (_, at) => first + at);
    return Decoration.set(numbers.map((line) => VISITED.range(doc.line(line).from)));
  },
  provide: (self) => EditorView.decorations.from(self),
});

export function editorState(file: EditorFile, text: string, isReadOnly: boolean, host: Host): EditorState {
  const extensions: Extension = [
    EditorState.lineSeparator.of("\n"),
    EditorState.tabSize.of(2),
    EditorState.readOnly.of(isReadOnly),
    EditorView.editable.of(!isReadOnly),
    EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r\n?/g, "\n")),
    EditorView.contentAttributes.of({ "aria-label": `Source of ${file.path}`, tabindex: "0" }),
    EditorView.domEventObservers({ focus: () => isReadOnly || host.mayType() }),
    annotations(file, host.choose),
    lineNumbers(),
    ownEdits(textOf(file.text)),
    file.earlier === undefined ? [] : additions(textOf(file.earlier)),
    visited,
    secrets(host.reveal),
    values(host),
    tooltips({ position: "fixed" }),
    // Only for colours: this parser rejects some valid HCL, so syntax errors come from the worker.
    /\.(tf|tofu|tfvars|hcl)$/.test(file.path) ? [hcl(), hclLanguage.data.of({ indentOnInput: /^\s*[}\])]$/ })] : [],
    [history(), indentOnInput(), bracketMatching(), highlightActiveLine(), highlightSpecialChars()],
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    theme,
  ];
  return EditorState.create({ doc: text, extensions });
}
