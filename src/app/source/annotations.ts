// Lays what the worker says of a file over the editor's text, which may have been typed in since.
import { type EditorState, type Extension, type Range, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, type GutterMarker, gutter } from "@codemirror/view";
import { lazy } from "../../model/collections.ts";
import type { EditorFile } from "../../model/editing.ts";
import type { View } from "../state/view.ts";
import type { FileMarks } from "../worker/source.ts";
import type { LineNote } from "../worker/source-marks.ts";
import { changesBetween, textOf } from "./changes.ts";
import { deletedLinesAt, deletionsOf } from "./deleted-lines.ts";
import { blockMarker, NoteWidget, noteMarker } from "./notes.ts";

export type Selected = Pick<View, "selection" | "cause">;

export interface Annotations {
  marks?: FileMarks;
  /** A syntax error or a hint, with the text that its line is counted in. */
  extra?: { note: LineNote; text: string };
}

/** A stretch of the text, and what the cursor selects there. */
interface Target {
  from: number;
  to: number;
  selected: Selected;
}

interface Laid {
  decorations: DecorationSet;
  markers: RangeSet<GutterMarker>;
  /** The lines of causes first, since they lie inside blocks. */
  targets: Target[];
}

const WRONG = Decoration.line({ class: "cm-wrong" });

export const annotate = StateEffect.define<Annotations>();

/** Finds a line of another version of the text in the editor. */
function locator(text: string, { doc }: EditorState): (line: number) => { from: number; to: number } {
  const own = textOf(text);
  const changes = lazy(() => changesBetween(text, doc.toString()));
  return (line) => doc.lineAt(changes().mapPos(own.line(Math.max(1, Math.min(line, own.lines))).from, 1));
}

function laidOut(file: EditorFile, { marks, extra }: Annotations, state: EditorState): Laid {
  const [decorations, targets]: [Range<Decoration>[], Target[]] = [[], []];
  const markers = new Map<number, GutterMarker>();
  const mark = (at: number, marker: GutterMarker | undefined): unknown =>
    marker && !markers.has(at) && markers.set(at, marker);
  const add = (note: LineNote, { from, to }: { from: number; to: number }): void => {
    decorations.push(Decoration.widget({ widget: new NoteWidget(note), side: 1 }).range(to));
    if (note.kind === "failure") decorations.push(WRONG.range(from));
    if (note.cause) targets.push({ from, to, selected: { cause: note.cause.id } });
    mark(from, noteMarker(note));
  };
  if (extra) add(extra.note, locator(extra.text, state)(extra.note.line));

  const notes = marks?.notes ?? [];
  const earlier = textOf(file.earlier ?? file.text);
  const deletions = file.earlier === undefined ? [] : deletionsOf(earlier, textOf(file.text), state.doc);
  const sinceOpened = lazy(() => changesBetween(file.text, state.doc.toString()));
  for (const { at, lines } of deletions) {
    const shown = lines.map((line) => ({
      text: earlier.line(line).text,
      notes: notes.filter((note) => note.deleted && note.line === line),
    }));
    const position = sinceOpened().mapPos(at, -1);
    decorations.push(deletedLinesAt(position < state.doc.length ? state.doc.lineAt(position).from : position, shown));
  }

  const [now, then] = [locator(marks?.text ?? "", state), locator(file.earlier ?? file.text, state)];
  for (const note of notes) {
    if (!note.deleted) add(note, now(note.line));
    else if (!deletions.some(({ lines }) => lines.includes(note.line)))
      add({ ...note, text: `Deleted here. ${note.text}` }, then(note.line));
  }
  for (const block of marks?.blocks ?? []) {
    const { from } = now(block.line);
    mark(from, blockMarker(block));
    targets.push({ from, to: now(block.endLine).to, selected: { selection: block.instance } });
  }
  const ranges = Array.from(markers, ([at, marker]) => marker.range(at));
  return { decorations: Decoration.set(decorations, true), markers: RangeSet.of(ranges, true), targets };
}

/** `choose` is told what the reader has moved the cursor into, and the lines of that. */
export function annotations(file: EditorFile, choose: (selected: Selected, line: number) => void): Extension {
  const field = StateField.define<Laid>({
    create: (state) => laidOut(file, {}, state),
    update({ decorations, markers, targets }, { effects, changes, state }) {
      const given = effects.find((effect) => effect.is(annotate));
      if (given) return laidOut(file, given.value, state);
      return {
        decorations: decorations.map(changes),
        markers: markers.map(changes),
        targets: targets.map((one) => ({ ...one, from: changes.mapPos(one.from), to: changes.mapPos(one.to, 1) })),
      };
    },
    provide: (self) => EditorView.decorations.from(self, ({ decorations }) => decorations),
  });
  const chooseAt = (state: EditorState, at: number): boolean => {
    const target = state.field(field).targets.find(({ from, to }) => from <= at && at <= to);
    if (target) choose(target.selected, state.doc.lineAt(target.from).number);
    return !!target;
  };
  return [
    field,
    gutter({
      class: "cm-plan",
      markers: ({ state }) => state.field(field).markers,
      domEventHandlers: { click: ({ state }, { from }) => chooseAt(state, from) },
    }),
    EditorView.updateListener.of(({ transactions, state }) => {
      const { head, empty } = state.selection.main;
      if (empty && transactions.some((one) => one.isUserEvent("select"))) chooseAt(state, head);
    }),
  ];
}
