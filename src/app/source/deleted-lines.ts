import type { Range, Text } from "@codemirror/state";
import { Decoration, WidgetType } from "@codemirror/view";
import { sameJson } from "../../model/collections.ts";
import { SECRET_TOKEN } from "../../model/editing.ts";
import { SENSITIVE_TEXT } from "../../model/shown.ts";
import { visibleLines } from "../ui/ExcerptView.tsx";
import type { LineNote } from "../worker/source-marks.ts";
import { chunksBetween, linesIn } from "./changes.ts";
import { element } from "./element.ts";
import { noteElement } from "./notes.ts";

const LINE_HEIGHT = 20;

interface DeletedLine {
  text: string;
  notes: LineNote[];
}

class DeletedLines extends WidgetType {
  private readonly lines: DeletedLine[];

  constructor(lines: DeletedLine[]) {
    super();
    this.lines = lines;
  }

  override eq(other: DeletedLines): boolean {
    return sameJson(other.lines, this.lines);
  }

  override get estimatedHeight(): number {
    return LINE_HEIGHT * this.lines.length;
  }

  toDOM(): HTMLElement {
    const lines = this.lines.map(({ text, notes }) =>
      element("del", "block h-5 whitespace-pre bg-tone-faint text-muted no-underline", [
        visibleLines(text.replace(SECRET_TOKEN, SENSITIVE_TEXT)),
        ...notes.map(noteElement),
      ]),
    );
    return element("div", "", lines, { "data-tone": "delete" });
  }
}

/**
 * The runs of lines that the pull request deletes, each with its position in the unedited text. Those that the reader
 * has put back are left out, and those that the reader deletes get only a mark.
 */
export function deletionsOf(earlier: Text, unedited: Text, edited: Text): { at: number; lines: number[] }[] {
  const missing = new Set(chunksBetween(earlier, edited).flatMap(({ fromA, toA }) => linesIn(earlier, fromA, toA)));
  return chunksBetween(earlier, unedited)
    .map(({ fromA, toA, fromB }) => ({
      at: Math.min(fromB, unedited.length),
      lines: linesIn(earlier, fromA, toA).filter((line) => missing.has(line)),
    }))
    .filter(({ lines }) => lines.length > 0);
}

export function deletedLinesAt(at: number, lines: DeletedLine[]): Range<Decoration> {
  return Decoration.widget({ widget: new DeletedLines(lines), block: true, side: -1 }).range(at);
}
