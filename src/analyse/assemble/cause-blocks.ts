import { editOf } from "../../explain/causes/intents.ts";
import type { Group } from "../../explain/reasons/root.ts";
import { type Edit, isWholeBlock } from "../../language/edits/edit.ts";
import type { Cause } from "../../model/cause.ts";
import { unique } from "../../model/collections.ts";
import type { EditDetail } from "../../model/edit.ts";
import type { ShownEdit } from "./edits.ts";

/** What a cause stands for beside the block or the place that it is named after. */
export function extentOf(group: Group): Pick<Cause["detail"], "blocks" | "otherPlaces"> {
  const [first] = group;
  const { kind } = first.naming;
  const named = (wanted: string): string[] =>
    unique(group.flatMap(({ naming }) => (naming.kind === wanted ? naming.name : [])));
  if (/^(?:added|removed)$/.test(kind) && (editOf(first) || named(kind).length > 1))
    return { blocks: { added: named("added"), removed: named("removed") } };
  const others = /^(?:moved|imported|forgotten)$/.test(kind) ? named(kind).length - 1 : first.otherPlaces;
  return others ? { otherPlaces: others } : {};
}

/** Marks the variables, locals, outputs and data sources that come or go only to serve the other edits. */
export function withServants(lines: ShownEdit[], own: Edit[]): EditDetail[] {
  const isData = ({ target }: Edit): boolean => target.kind === "block" && target.block.startsWith("data.");
  const main = new Set(own.filter((edit) => !(isWholeBlock(edit) && isData(edit))));
  const serves = ({ edits }: ShownEdit): boolean => !edits.some((edit) => main.has(edit));
  return lines.map((line) => (serves(line) && !lines.every(serves) ? { ...line.detail, serves: true } : line.detail));
}
