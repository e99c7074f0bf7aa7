import { collectionOf, editOf } from "../../explain/causes/intents.ts";
import { suspectOf } from "../../explain/guess/suspects.ts";
import type { Naming } from "../../explain/reasons/reason.ts";
import type { Group, Root } from "../../explain/reasons/root.ts";
import { agrees } from "../../language/agreement.ts";
import type { Edit, Written } from "../../language/edits/edit.ts";
import { isArriving } from "../../language/module-tree.ts";
import type { Cause } from "../../model/cause.ts";
import { unique, uniqueBy } from "../../model/collections.ts";
import { constantValue } from "../../model/constants.ts";
import type { Place } from "../../model/expression.ts";
import { hasUnknown, isFields, scalarText, type Value } from "../../model/value.ts";

interface Sides {
  before?: Value;
  after?: Value;
}

const MAX_ENTRIES = 20;
const MAX_ITEM_LENGTH = 80;

/** What an edit writes, or else what the argument that it is in comes to. */
function editedValues(edit: Edit, { start, naming, reason }: Root): Sides {
  const isInDocument = edit.path.length > 0 && !!edit.after?.place;
  if (edit.target.kind === "file" && !isInDocument) return {};
  const [before, after] = [edit.before, edit.after].map((side) => (side ? constantValue(side.expression) : null));
  if (edit.before && edit.after && before !== undefined && after !== undefined) return { before, after };
  const isOwnArgument = naming.kind === "value" && naming.owner === reason.to.block && edit.path[0] === reason.into[0];
  // Where a whole argument comes or goes, one value from inside it would mislead.
  const isPart = !(edit.before && edit.after) && reason.into.length > edit.path.length;
  return isOwnArgument && !isPart && !hasUnknown(start.after) ? start : {};
}

/** What the named variable or local gives, against what stood in its place. A value merely made from it would mislead. */
export function valuesOf(root: Root): Sides {
  const { chosen, start, naming } = root;
  const edit = editOf(root);
  if (naming.kind.endsWith("upgrade") || naming.kind === "renamed") return {};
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

/** An object in a list goes by its `name` or the like. */
function itemName({ place, expression }: Written, isMasked: (place: Place) => boolean): string | undefined {
  const entries = expression?.kind === "object" ? expression.entries : [];
  const label = entries.find(({ key }) =>
    /^(?:\w+_)?(?:name|id|key)$/.test(scalarText(constantValue(key)) ?? ""),
  )?.value;
  const at = label?.place ?? place;
  const text = at && isMasked(at) ? undefined : scalarText(constantValue(label ?? expression));
  const reference = expression?.kind === "traversal" && expression.steps.every((step) => /^[\w-]+$/.test(`${step}`));
  const name = reference && !(at && isMasked(at)) ? [expression.root, ...expression.steps].join(".") : text;
  return name && name.length <= MAX_ITEM_LENGTH ? name : undefined;
}

function memberName(root: Root, isMasked: (place: Place) => boolean): string | undefined {
  const edit = editOf(root);
  const [side, step] = [edit?.after ?? edit?.before, edit?.path.at(-1)];
  if (edit?.member === "item") return side && itemName(side, isMasked);
  // A key that is a secret has been cut off the name.
  return typeof step === "string" && root.naming.within?.key === step ? step : undefined;
}

/** What the edits add or remove: all the keys or items of one collection, or else the named value itself. */
export function entryOf(
  group: Group,
  isMasked: (place: Place) => boolean,
): (Pick<Cause["detail"], "entries" | "change"> & { collection?: Naming }) | undefined {
  const [edit, { naming }] = [editOf(group[0]), group[0]];
  if (!edit || (edit.before && edit.after) || !/^(value|keys|file)$/.test(naming.kind)) return undefined;
  if (edit.member === "argument") return { change: edit.after ? "added" : "removed" };
  const collection = collectionOf(edit);
  const members = uniqueBy(group, editOf).flatMap((root) => {
    const own = editOf(root);
    return collection && own && collectionOf(own) === collection
      ? [{ name: memberName(root, isMasked), isAdded: !!own.after }]
      : [];
  });
  if (members.length === 0 || members.some(({ name }) => name === undefined)) return undefined;
  const names = (wanted: boolean): string[] =>
    members.flatMap(({ name = "", isAdded }) => (isAdded === wanted ? name : []));
  const entries = { added: names(true), removed: names(false) };
  return edit.member === "entry" ? { entries, collection: { ...naming, ...naming.within } } : { entries };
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
