import { append, groupBy, unique } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Evidence } from "../../model/review-parts.ts";
import { childOf, hasUnknown, Unknown } from "../../model/value.ts";
import type { Subject } from "../estate.ts";
import { knowledge, ownedBy, statefulRow } from "../providers/index.ts";
import type { Ownership } from "../providers/knowledge.ts";
import { type Inspection, isLogical, type Raised } from "./inspection.ts";
import { inSamePlace, survives, textsAt, valuesAt } from "./values.ts";

/** More parents than this under one name are told apart by nothing that is cheap to compare. */
const MAX_NAMESAKES = 50;
const LISTED_CHILDREN = new Set(knowledge.ownership.flatMap(({ children }) => children));
const PART_OF_ANOTHER =
  /_(?:policy|permission|attachment|association|config|configuration|settings?|membership|member|binding|alias)$/;

const stays = ({ instance }: Subject): boolean => instance.action === "no-op" || instance.action === "update";
const argumentOf = (name: string): string => name.split(".")[0] ?? "";
const linkName = ({ link }: Ownership): string => Object.keys(link)[0] ?? "";

/** The names that a child gave its parent when it was last applied. Some clouds change the case of ids. */
function namesGiven(child: Subject, row: Ownership, attribute: string): string[] {
  const texts = textsAt(child.instance.before, [attribute]).map((text) => text.toLowerCase());
  return row.embedded ? texts.flatMap((text) => [text, ...text.split(/[/:]/)]) : texts;
}

const namesHeld = (parent: Subject, attributes: readonly string[] = []): string[] =>
  unique(textsAt(parent.instance.before, attributes).map((text) => text.toLowerCase()));

/** The first entry of the link is matched through an index, so only the others are left to check. */
function isNamedBy(child: Subject, parent: Subject, row: Ownership): boolean {
  return Object.entries(row.link)
    .slice(1)
    .every(([attribute, targets]) => {
      const given = namesGiven(child, row, attribute);
      return namesHeld(parent, targets).some((name) => given.includes(name));
    });
}

/** An unknown id that was made from a name which stays will come out the same, and then nothing is sent. */
function getsNewLink(child: Subject, parent: Subject, row: Ownership): boolean {
  const attribute = linkName(row);
  if (survives(child, attribute)) return false;
  if (!valuesAt(child.instance.after, attribute).some(hasUnknown)) return true;
  const kept = survives(parent, "name") ? namesHeld(parent, ["name"]) : [];
  return !namesGiven(child, row, attribute).some((given) => kept.some((name) => given.endsWith(name)));
}

function effectOf(child: Subject, parent: Subject, row: Ownership): Ownership["effect"] | undefined {
  const { before, createsFirst } = parent.instance;
  const isForced = !!row.forcedBy && childOf(before, row.forcedBy) === true;
  const effect = row.effect === "blocks" && isForced ? "deleted" : row.effect;
  const movesInTime = effect === "blocks" ? createsFirst : row.relinks;
  return movesInTime && getsNewLink(child, parent, row) ? undefined : effect;
}

/** An attribute that a replacement changes and an update does not, for `replace_triggered_by`. */
function triggerOf({ instance }: Subject): Path {
  return ["id", "arn"].filter((name) => childOf(instance.after, name) instanceof Unknown).slice(0, 1);
}

function raise(child: Subject, parent: Subject, attribute: string, found: Raised["detail"]): Raised {
  return {
    address: child.instance.address,
    severity: found.variant === "unlisted" ? "warning" : "danger",
    detail: {
      ...found,
      paths: [[argumentOf(attribute)]],
      other: { address: parent.instance.address, path: triggerOf(parent) },
      holds: statefulRow(child.instance.type)?.holds,
    },
  };
}

function referringLink(inspection: Inspection, child: Subject, parent: Subject, row: Ownership): string | undefined {
  return Object.keys(row.link).find((name) => inspection.refersTo(child, argumentOf(name), parent));
}

/** A match by name alone counts only where it is the only one, in the same place. */
function evidenceOf(
  inspection: Inspection,
  child: Subject,
  parent: Subject,
  row: Ownership,
  isOnlyMatch: boolean,
): Evidence | undefined {
  if (referringLink(inspection, child, parent, row)) return "traced";
  const isNear =
    child.declaration?.provider === parent.declaration?.provider &&
    inSamePlace(child.instance.before, parent.instance.before);
  return isOnlyMatch && isNear && !row.embedded ? "inferred" : undefined;
}

function byRow(inspection: Inspection, row: Ownership): Raised[] {
  const attribute = linkName(row);
  // A left-out child whose link changes is `target-left-behind`, with the better fix.
  const isLeftBehind = (child: Subject): boolean =>
    !child.instance.planned &&
    inspection.reasonsInto(child).some(({ kind, into }) => kind !== "same" && into[0] === argumentOf(attribute));
  const children = row.children
    .flatMap((type) => inspection.ofType(type))
    .filter((one) => stays(one) && !isLeftBehind(one));
  const byName = new Map<string, Subject[]>();
  for (const parent of children.length > 0 ? inspection.ofType(row.parent) : [])
    for (const name of namesHeld(parent, row.link[attribute])) append(byName, name, parent);
  return children.flatMap((child) => {
    const namesakes = namesGiven(child, row, attribute).flatMap(
      (name) => byName.get(name)?.slice(0, MAX_NAMESAKES) ?? [],
    );
    const named = unique(namesakes).filter((parent) => isNamedBy(child, parent, row));
    const isOnlyMatch = named.length <= textsAt(child.instance.before, [attribute]).length;
    return named.flatMap((parent) => {
      const variant = parent.instance.action === "replace" && effectOf(child, parent, row);
      const evidence = variant && evidenceOf(inspection, child, parent, row, isOnlyMatch);
      if (!variant || !evidence) return [];
      return [raise(child, parent, referringLink(inspection, child, parent, row) ?? attribute, { evidence, variant })];
    });
  });
}

/** `aws_x_domain` is named by `domain` or `domain_name`, in `aws_x_domain_setting` or `aws_x_access_policy`. */
function looksOwned(childType: string, parentType: string, argument: string): boolean {
  const service = (type: string): string => type.split("_", 2).join("_");
  const isKin =
    childType.startsWith(`${parentType}_`) ||
    (service(childType) === service(parentType) && PART_OF_ANOTHER.test(childType));
  // An `_exclusive` resource only lists what may be attached, and so has nothing to lose.
  return (
    isKin &&
    !childType.endsWith("_exclusive") &&
    parentType.endsWith(`_${argument.replace(/_(?:name|id|identifier)$/, "")}`)
  );
}

function byNames(inspection: Inspection, parents: Subject[]): Raised[] {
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
      const [parent] = source?.subjects.length === 1 && kind === "same" ? source.subjects : [];
      const owns = parent?.instance.action === "replace" && looksOwned(instance.type, parent.instance.type, `${name}`);
      return owns ? [raise(child, parent, `${name}`, { evidence: "inferred", variant: "unlisted" })] : [];
    });
  });
}

export function replacedParent(inspection: Inspection): Raised[] {
  const parents = inspection.planned("replace").filter((parent) => !isLogical(parent));
  const rows = unique(parents.map(({ instance }) => instance.type)).flatMap(ownedBy);
  return [...rows.flatMap((row) => byRow(inspection, row)), ...byNames(inspection, parents)];
}
