import { survives, textsAt, valuesAt } from "../language/attributes.ts";
import { type ResourceInstance, stays } from "../language/module-tree.ts";
import { groupBy, unique } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import type { Evidence } from "../model/review-parts.ts";
import { childOf, hasUnknown, Unknown } from "../model/value.ts";
import { ownedBy, statefulRow } from "../providers/index.ts";
import type { Ownership } from "../providers/knowledge.ts";
import { type Inspection, isLogical, type Raised } from "./inspection.ts";
import {
  areNeighbours,
  LISTED_CHILDREN,
  linkName,
  looksOwned,
  namesGiven,
  namesHeld,
  parentFinder,
} from "./ownership.ts";

const argumentOf = (name: string): string => name.split(".")[0] ?? "";

/** An unknown id that was made from a name which stays will come out the same, and then nothing is sent. */
function getsNewLink(child: ResourceInstance, parent: ResourceInstance, row: Ownership): boolean {
  const attribute = linkName(row);
  if (survives(child, attribute)) return false;
  if (!valuesAt(child.instance.after, attribute).some(hasUnknown)) return true;
  const kept = survives(parent, "name") ? namesHeld(parent, ["name"]) : [];
  return !namesGiven(child, row, attribute).some((given) => kept.some((name) => given.endsWith(name)));
}

function effectOf(child: ResourceInstance, parent: ResourceInstance, row: Ownership): Ownership["effect"] | undefined {
  const { before, createsFirst } = parent.instance;
  const isForced = !!row.forcedBy && childOf(before, row.forcedBy) === true;
  const effect = row.effect === "blocks" && isForced ? "deleted" : row.effect;
  const movesInTime = effect === "blocks" ? createsFirst : row.relinks;
  return movesInTime && getsNewLink(child, parent, row) ? undefined : effect;
}

/** An attribute that a replacement changes and an update does not, for `replace_triggered_by`. */
function triggerOf({ instance }: ResourceInstance): Path {
  return ["id", "arn"].filter((name) => childOf(instance.after, name) instanceof Unknown).slice(0, 1);
}

function raise(
  child: ResourceInstance,
  parent: ResourceInstance,
  attribute: string,
  found: Raised<"replaced-parent">["detail"],
): Raised<"replaced-parent"> {
  return {
    address: child.instance.address,
    severity: found.unconfirmed ? "warning" : "danger",
    detail: {
      ...found,
      paths: [[argumentOf(attribute)]],
      other: { address: parent.instance.address, path: triggerOf(parent) },
      holds: statefulRow(child.instance.type)?.holds,
    },
  };
}

function referringLink(
  inspection: Inspection,
  child: ResourceInstance,
  parent: ResourceInstance,
  row: Ownership,
): string | undefined {
  return Object.keys(row.link).find((name) => inspection.refersTo(child, argumentOf(name), parent));
}

/** A match by name alone counts only where it is the only one, in the same place. */
function evidenceOf(
  inspection: Inspection,
  child: ResourceInstance,
  parent: ResourceInstance,
  row: Ownership,
  isOnlyMatch: boolean,
): Evidence | undefined {
  if (referringLink(inspection, child, parent, row)) return "traced";
  return isOnlyMatch && areNeighbours(child, parent) && !row.embedded ? "inferred" : undefined;
}

function byRow(inspection: Inspection, row: Ownership): Raised<"replaced-parent">[] {
  const attribute = linkName(row);
  // A left-out child whose link changes is `target-left-behind`, with the better fix.
  const isLeftBehind = (child: ResourceInstance): boolean =>
    !child.instance.planned &&
    inspection.reasonsInto(child).some(({ kind, into }) => kind !== "same" && into[0] === argumentOf(attribute));
  const children = row.children
    .flatMap((type) => inspection.ofType(type))
    .filter((one) => stays(one) && !isLeftBehind(one));
  if (children.length === 0) return [];
  const parentsOf = parentFinder(inspection, row);
  return children.flatMap((child) => {
    const named = parentsOf(child);
    const isOnlyMatch = named.length <= textsAt(child.instance.before, [attribute]).length;
    return named.flatMap((parent) => {
      const variant = parent.instance.action === "replace" && effectOf(child, parent, row);
      const evidence = variant && evidenceOf(inspection, child, parent, row, isOnlyMatch);
      if (!variant || !evidence) return [];
      const found = { evidence, variant, unconfirmed: row.confirmed ? undefined : true } as const;
      return [raise(child, parent, referringLink(inspection, child, parent, row) ?? attribute, found)];
    });
  });
}

function byNames(inspection: Inspection, parents: ResourceInstance[]): Raised<"replaced-parent">[] {
  const parentTypes = unique(parents.map(({ instance }) => instance.type));
  const unlisted = inspection.dependentsOf(parents).filter((child) => !LISTED_CHILDREN.has(child.instance.type));
  return [...groupBy(unlisted, ({ block }) => block).values()].flatMap((children) => {
    const { instance, declaration } = children[0] ?? {};
    if (instance?.mode !== "managed") return [];
    const names = [...(declaration?.arguments.keys() ?? [])].filter((name) =>
      parentTypes.some((type) => looksOwned(instance.type, type, name)),
    );
    const reads = children.filter(stays).flatMap((child) => inspection.readsOf(child, names));
    return reads.flatMap(({ kind, to: child, into: [name = ""], source }) => {
      const [parent] = source?.resources.length === 1 && kind === "same" ? source.resources : [];
      const owns = parent?.instance.action === "replace" && looksOwned(instance.type, parent.instance.type, `${name}`);
      const guess = { evidence: "inferred", variant: "unlisted", unconfirmed: true } as const;
      return owns ? [raise(child, parent, `${name}`, guess)] : [];
    });
  });
}

export function replacedParent(inspection: Inspection): Raised<"replaced-parent">[] {
  const parents = inspection.planned("replace").filter((parent) => !isLogical(parent));
  const rows = unique(parents.map(({ instance }) => instance.type)).flatMap(ownedBy);
  return [...rows.flatMap((row) => byRow(inspection, row)), ...byNames(inspection, parents)];
}
