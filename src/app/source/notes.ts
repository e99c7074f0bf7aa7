// What the plan says of a line: a mark in the gutter, and a few words after its end.

import { GutterMarker, WidgetType } from "@codemirror/view";
import { sameJson, sumOf } from "../../model/collections.ts";
import { glyphOf } from "../../query/actions.ts";
import type { Counts } from "../../report/answers.ts";
import { explainCause } from "../state/choices.ts";
import type { BlockMark, LineNote } from "../worker/source-marks.ts";
import { element } from "./element.ts";

const PILL = "mt-0.5 h-4 cursor-pointer whitespace-nowrap rounded px-1 font-bold font-sans text-[10.5px] leading-4";
const NOTE_LOOKS: Record<LineNote["kind"], string> = {
  cause: "cursor-pointer bg-tone-soft font-semibold text-tone-ink",
  failure: "bg-tone-soft font-semibold text-tone-ink",
  relief: "bg-tone-soft font-semibold text-tone-ink",
  hint: "bg-accent font-semibold text-surface",
  idle: "bg-inset text-muted",
  other: "bg-inset text-muted",
};

const toneOf = ({ kind, cause }: LineNote): string =>
  ({ failure: "danger", relief: "create" })[kind as string] ?? cause?.counts[0]?.action ?? "";

function totalOf(counts: Counts): string {
  const total = sumOf(counts, ({ count }) => count);
  return total < 1000 ? String(total) : `${Math.floor(total / 1000)}k`;
}

export function noteElement(note: LineNote): HTMLElement {
  const look = `ml-3 select-none rounded px-1.5 py-px font-sans text-[11px] not-italic ${NOTE_LOOKS[note.kind]}`;
  const made = element("span", look, [note.text], { "data-tone": toneOf(note), title: note.text });
  const { cause } = note;
  if (cause) made.addEventListener("click", () => explainCause(cause.id));
  return made;
}

export class NoteWidget extends WidgetType {
  private readonly note: LineNote;

  constructor(note: LineNote) {
    super();
    this.note = note;
  }

  override eq({ note }: NoteWidget): boolean {
    return sameJson(note, this.note);
  }

  toDOM(): HTMLElement {
    return noteElement(this.note);
  }
}

interface Pill {
  text: string;
  title: string;
  tone: string;
  look: string;
}

export class PlanMarker extends GutterMarker {
  private readonly pill: Pill;

  constructor(pill: Pill) {
    super();
    this.pill = pill;
  }

  override eq(other: GutterMarker): boolean {
    return other instanceof PlanMarker && sameJson(other.pill, this.pill);
  }

  override toDOM(): Node {
    const { text, title, tone, look } = this.pill;
    return element("span", `${PILL} ${look}`, [text], { title, "data-tone": tone });
  }
}

export function blockMarker({ counts, isUnsure }: BlockMark): PlanMarker | undefined {
  const [worst] = counts;
  if (!worst && !isUnsure) return undefined;
  const words = counts.map(({ action, count }) => `${count} ${action}`);
  return new PlanMarker({
    text: `${worst ? glyphOf(worst.action) : ""}${worst && worst.count > 1 ? ` ${totalOf([worst])}` : ""}${isUnsure ? "?" : ""}`,
    title: [...words, ...(isUnsure ? ["not sure"] : [])].join(", "),
    tone: worst?.action ?? "warning",
    look: `bg-tone-soft text-tone-ink ${isUnsure ? "outline-dashed outline-1 outline-tone -outline-offset-1" : ""}`,
  });
}

/** A cause's mark is solid, and counts all that follows from the line. */
export function noteMarker(note: LineNote): PlanMarker | undefined {
  const { kind, cause, text: title } = note;
  const text = cause ? `» ${totalOf(cause.counts)}` : { failure: "!", idle: "0" }[kind as string];
  const look = kind === "idle" ? "bg-inset text-muted" : "bg-tone-ink text-surface";
  return text === undefined ? undefined : new PlanMarker({ text, title, tone: toneOf(note), look });
}
