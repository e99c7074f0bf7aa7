// A patch, as edits to the text of source files.
import { type Block, blocksOf } from "../../model/body.ts";
import { groupBy, unique, uniqueBy } from "../../model/collections.ts";
import type { Place, SourceFile } from "../../model/expression.ts";
import { addToBlock, addToList, stepIn } from "./hcl.ts";

export interface TextEdit {
  place: Place;
  text: string;
  /** Values of the plan that `text` quotes, which a Review may have to leave out. */
  quotes?: string[];
}

/** Sets an argument of `lifecycle`, or adds an item to its list. Kept apart, since a block takes only one `lifecycle`. */
interface LifecycleEdit {
  block: Block;
  name: "create_before_destroy" | "ignore_changes" | "replace_triggered_by";
  item: string;
}

export type Edit = TextEdit | LifecycleEdit;

/** The edits to each file, in order of place. */
export type Patch = Map<SourceFile, TextEdit[]>;

function lifecycleEdits(block: Block, edits: LifecycleEdit[]): (TextEdit | undefined)[] {
  const [lifecycle] = blocksOf(block, "lifecycle");
  const lines: string[] = [];
  const inPlace = [...groupBy(edits, ({ name }) => name)].flatMap(([name, alike]) => {
    const items = unique(alike.map(({ item }) => item));
    const isList = name !== "create_before_destroy";
    const written = lifecycle?.attributes.get(name);
    if (written) return isList ? addToList(written, items) : written.place && { place: written.place, text: "true" };
    lines.push(`${name} = ${isList ? `[${items.join(", ")}]` : "true"}`);
    return [];
  });
  if (lines.length === 0) return inPlace;
  const step = stepIn(block);
  if (lifecycle) return [...inPlace, ...addToBlock(lifecycle, lines.join("\n\n"), step)];
  return addToBlock(block, `lifecycle {\n${lines.map((line) => step + line).join("\n\n")}\n}`, step);
}

/** Undefined if an edit cannot be written, or two overlap. */
export function patchOf(edits: Edit[]): Patch | undefined {
  const inLifecycles = groupBy(
    edits.filter((edit) => "block" in edit),
    ({ block }) => block,
  );
  const all = [
    ...edits.filter((edit) => "place" in edit),
    ...[...inLifecycles].flatMap(([block, alike]) => lifecycleEdits(block, alike)),
  ];
  const written = all.filter((edit) => !!edit);
  if (written.length < all.length) return undefined;
  const patch = groupBy(
    uniqueBy(written, ({ place, text }) => `${place.file.path} ${place.start} ${place.end} ${text}`),
    ({ place }) => place.file,
  );
  for (const [{ path }, inFile] of patch) {
    inFile.sort((a, b) => a.place.start - b.place.start || a.place.end - b.place.end);
    const overlaps = inFile.some(({ place }, at) => place.start < (inFile[at - 1]?.place.end ?? 0));
    if (overlaps || path.endsWith(".json")) return undefined;
  }
  return patch;
}

export function patchedText({ text }: SourceFile, edits: TextEdit[]): string {
  const parts = edits.map((edit, at) => text.slice(edits[at - 1]?.place.end ?? 0, edit.place.start) + edit.text);
  return parts.join("") + text.slice(edits.at(-1)?.place.end ?? 0);
}
