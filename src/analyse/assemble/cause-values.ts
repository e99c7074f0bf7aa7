import type { Cause } from "../../model/cause.ts";
import { unique } from "../../model/collections.ts";
import { constantValue } from "../../model/constants.ts";
import type { Place } from "../../model/expression.ts";
import { hasUnknown, isFields, scalarText, type Value } from "../../model/value.ts";
import { agrees } from "../agreement.ts";
import type { Group, Root } from "../causes/grouping.ts";
import { suspectOf } from "../causes/suspects.ts";
import type { Edit } from "../edits/edit.ts";
import { isArriving } from "../module-tree.ts";
import { isUpgrade } from "../proof/trials.ts";
import type { Naming } from "../trace/reason.ts";

interface Sides {
  before?: Value;
  after?: Value;
}

const MAX_ENTRIES = 20;
const MAX_ITEM_LENGTH = 80;

export function editOf({ start }: Root): Edit | undefined {
  const step = start.attribution?.step;
  return step && !isUpgrade(step) ? step : undefined;
}

/** What an edit writes, or else what the argument that it is in comes to. */
function editedValues(edit: Edit, { start, naming, reason }: Root): Sides {
  const isInDocument = edit.path.length > 0 && !!edit.after?.place;
  if (edit.target.kind === "file" && !isInDocument) return {};
  const [before, after] = [edit.before, edit.after].map((side) => (side ? constantValue(side.expression) : null));
  if (edit.before && edit.after && before !== undefined && after !== undefined) return { before, after };
  const isOwnArgument = naming.kind === "value" && naming.owner === reason.to.block && edit.path[0] === reason.into[0];
  return isOwnArgument && !hasUnknown(start.after) ? start : {};
}

/** What the named variable or local gives, against what stood in its place. A value merely made from it would mislead. */
export function valuesOf(root: Root): Sides {
  const { chosen, start, naming } = root;
  const edit = editOf(root);
  if (naming.kind.endsWith("upgrade")) return {};
  if (edit && naming.kind !== "function") return editedValues(edit, root);
  if (
    !chosen ||
    chosen.origin.kind === "file" ||
    (chosen.origin.site.file && !naming.inFile?.length) ||
    chosen.origin.site.role === "argument"
  )
    return start;
  if (chosen.role === "content" && suspectOf(chosen.origin).inline) return hasUnknown(start.after) ? {} : start;
  const { part } = start;
  if (part && part.before !== undefined && chosen.role === "content" && agrees(chosen.value, part.after) === "yes")
    return part;
  const isPassedOn = chosen.role === "content" && (chosen.isCollection || agrees(chosen.value, start.after) !== "no");
  return isPassedOn && !hasUnknown(start.after) ? start : {};
}

/** What an edit adds or removes: a key or item of a collection, or else the named value itself. */
export function entryOf(
  root: Root,
  isMasked: (place: Place) => boolean,
): (Pick<Cause["detail"], "entries" | "change"> & { collection?: Naming }) | undefined {
  const [edit, { naming }] = [editOf(root), root];
  const side = edit?.after ?? edit?.before;
  if (!edit || !side || (edit.before && edit.after) || !/^(value|keys|file)$/.test(naming.kind)) return undefined;
  const step = edit.path.at(-1);
  const listed = (name: string): Cause["detail"]["entries"] =>
    edit.after ? { added: [name], removed: [] } : { added: [], removed: [name] };
  if (edit.member === "item") {
    const item = side.place && isMasked(side.place) ? undefined : scalarText(constantValue(side.expression));
    return item && item.length <= MAX_ITEM_LENGTH ? { entries: listed(item) } : undefined;
  }
  // A key that is a secret has been cut off the name.
  if (edit.member === "entry")
    return typeof step === "string" && naming.within?.key === step
      ? { entries: listed(step), collection: { ...naming, ...naming.within } }
      : undefined;
  return edit.member === "argument" ? { change: edit.after ? "added" : "removed" } : undefined;
}

function keysIn(collection: Value | undefined): unknown[] | undefined {
  return isFields(collection)
    ? Object.keys(collection)
    : Array.isArray(collection)
      ? collection.map(scalarText)
      : undefined;
}

/** The instance keys that a cause adds and removes, where they are the keys or items of the very value that it is named after. */
export function entriesOf(group: Group): Cause["detail"]["entries"] {
  const [first] = group;
  const roots = group.filter(({ start }) => typeof start.level?.key === "string");
  const keys = (arriving: boolean): string[] =>
    unique(
      roots.filter(({ reason }) => isArriving(reason.to) === arriving).map(({ start }) => String(start.level?.key)),
    );
  const [added, removed] = [keys(true), keys(false)];
  const written = keysIn(constantValue(first.chosen?.origin.expression));
  const isItsOwn =
    !!written && added.every((key) => written.includes(key)) && !removed.some((key) => written.includes(key));
  const count = added.length + removed.length;
  return isItsOwn && count > 0 && count <= MAX_ENTRIES && first.start.keys === "some" ? { added, removed } : undefined;
}
