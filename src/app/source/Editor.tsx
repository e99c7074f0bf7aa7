// CodeMirror is reached only from here, and is not evaluated until the Source lens opens.
import { isolateHistory } from "@codemirror/commands";
import type { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { remember } from "../../model/collections.ts";
import type { EditorFile } from "../../model/editing.ts";
import type { Visit } from "../state/source.ts";
import { type Annotations, annotate } from "./annotations.ts";
import { changesBetween } from "./changes.ts";
import { editorState, fromPage, type Host, visit as tint } from "./setup.ts";

interface Props extends Annotations {
  file: EditorFile;
  text: string;
  isReadOnly: boolean;
  visit?: Visit;
  /** The first and the last line of what is selected. */
  lines?: [number, number];
  host: Host;
}

/** Each file keeps its cursor, its undo history and its place, also while another lens is open. */
interface Kept {
  host: Host;
  states: Map<boolean, EditorState>;
  scroll?: ReturnType<EditorView["scrollSnapshot"]>;
}

const kept = new WeakMap<EditorFile, Kept>();
const visited = new WeakSet<Visit>();

function stateOf(file: EditorFile, text: string, isReadOnly: boolean, own: Kept): EditorState {
  const latest: Host = {
    mayType: () => own.host.mayType(),
    onTyped: (typed) => own.host.onTyped(typed),
    choose: (selected, line) => own.host.choose(selected, line),
    reveal: (token) => own.host.reveal(token),
    valueAt: (whole, offset) => own.host.valueAt(whole, offset),
    go: (place) => own.host.go(place),
  };
  return own.states.get(isReadOnly) ?? editorState(file, text, isReadOnly, latest);
}

export default function Editor({ file, text, isReadOnly, marks, extra, visit, lines, host }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const own = remember(kept, file, (): Kept => ({ host, states: new Map() }));
  useLayoutEffect(() => {
    own.host = host;
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new text is a change to the same editor
  useLayoutEffect(() => {
    const state = stateOf(file, text, isReadOnly, own);
    const made: EditorView = new EditorView({
      state,
      parent: frame.current ?? undefined,
      scrollTo: own.scroll,
      // The worker gets the text first, and predicts while the editor works out its colours.
      dispatchTransactions(transactions) {
        const typed = transactions.findLast((one) => one.docChanged && !one.annotation(fromPage));
        if (typed) own.host.onTyped(typed.newDoc.toString());
        made.update(transactions);
      },
    });
    view.current = made;
    return () => {
      own.states.set(isReadOnly, made.state);
      own.scroll = made.scrollSnapshot();
      made.destroy();
    };
  }, [file, isReadOnly, own]);

  useLayoutEffect(() => {
    const shown = view.current?.state.doc.toString() ?? text;
    const annotations = [fromPage.of(true), isolateHistory.of("full")];
    if (shown !== text) view.current?.dispatch({ changes: changesBetween(shown, text), annotations });
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new view needs them again
  useEffect(() => view.current?.dispatch({ effects: annotate.of({ marks, extra }) }), [marks, extra, own, isReadOnly]);

  const [first, last] = lines ?? [];
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new view needs them again
  useEffect(() => {
    view.current?.dispatch({ effects: tint.of(first && last ? [first, last] : undefined) });
  }, [first, last, own, isReadOnly]);

  useEffect(() => {
    if (!visit || !view.current || visited.has(visit)) return;
    visited.add(visit);
    const { doc } = view.current.state;
    const { from, text: line } = doc.line(Math.max(1, Math.min(visit.line, doc.lines)));
    const anchor = from + Math.max(0, line.search(/\S/));
    const isLong = (visit.endLine ?? 0) - visit.line > 4;
    const effects = EditorView.scrollIntoView(from, isLong ? { y: "start", yMargin: 44 } : { y: "center" });
    view.current.dispatch({ selection: { anchor }, effects });
    if (visit.takesFocus) view.current.focus();
  }, [visit]);

  return <div ref={frame} className="absolute inset-0" />;
}
