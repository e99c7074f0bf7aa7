// Shows what differs: the pull request's diff in the text, and the reader's own edits in the margin.
import { Chunk, diff } from "@codemirror/merge";
import { ChangeSet, type EditorState, type Extension, type Range, RangeSet, StateField, Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import { element } from "./element.ts";

const QUICK = { scanLimit: 2000, timeout: 100 };
const ADDED = Decoration.line({ class: "cm-added" });
const WORD = Decoration.mark({ class: "cm-word" });

export const textOf = (text: string): Text => Text.of(text.split("\n"));

export const chunksBetween = (from: Text, to: Text): readonly Chunk[] => Chunk.build(from, to, QUICK);

export function changesBetween(from: string, to: string): ChangeSet {
  const changes = diff(from, to, QUICK).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: textOf(to.slice(fromB, toB)),
  }));
  return ChangeSet.of(changes, from.length);
}

/** The numbers of the lines from one position up to another. */
export function linesIn(doc: Text, from: number, to: number): number[] {
  if (to <= from || from >= doc.length) return [];
  const [first, last] = [doc.lineAt(from).number, doc.lineAt(Math.min(to - 1, doc.length)).number];
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

/** The lines and words that are not in the earlier text. */
export function additions(earlier: Text): Extension {
  const chunks = chunksField(earlier);
  const decorations = EditorView.decorations.compute([chunks], (state) => {
    const ranges = state.field(chunks).flatMap(({ fromA, toA, fromB, toB, changes }): Range<Decoration>[] => [
      ...linesIn(state.doc, fromB, toB).map((line) => ADDED.range(state.doc.line(line).from)),
      ...(fromA < toA ? changes : []).flatMap((change) => {
        const [from, to] = [fromB + change.fromB, Math.min(fromB + change.toB, state.doc.length)];
        return from < to ? WORD.range(from, to) : [];
      }),
    ]);
    return Decoration.set(ranges, true);
  });
  return [chunks, decorations];
}

function chunksField(original: Text): StateField<readonly Chunk[]> {
  return StateField.define({
    create: ({ doc }) => chunksBetween(original, doc),
    update: (chunks, { docChanged, newDoc, changes }) =>
      docChanged ? Chunk.updateB(chunks, original, newDoc, changes, QUICK) : chunks,
  });
}

class OwnEdit extends GutterMarker {
  private readonly isDeletion: boolean;

  constructor(isDeletion: boolean) {
    super();
    this.isDeletion = isDeletion;
  }

  override toDOM(): Node {
    return this.isDeletion
      ? element("div", "-mt-1 size-0 border-4 border-transparent border-l-6 border-l-tone", [], {
          "data-tone": "delete",
          title: "You deleted lines here",
        })
      : element("div", "h-full bg-accent", [], { title: "You edited this line" });
  }
}

const [CHANGED, DELETED] = [new OwnEdit(false), new OwnEdit(true)];

/** They take no room in the text, so that typing never moves a line. */
export function ownEdits(unedited: Text): Extension {
  const chunks = chunksField(unedited);
  const markersIn = (state: EditorState): Range<GutterMarker>[] =>
    state.field(chunks).flatMap(({ fromB, toB }) => {
      const lines = linesIn(state.doc, fromB, toB);
      return lines.length > 0
        ? lines.map((line) => CHANGED.range(state.doc.line(line).from))
        : DELETED.range(state.doc.lineAt(Math.min(fromB, state.doc.length)).from);
    });
  return [
    chunks,
    gutter({ class: "cm-own overflow-visible!", markers: ({ state }) => RangeSet.of(markersIn(state), true) }),
  ];
}
