// Which object belongs to which, going by the names that the state holds.

import { inSamePlace, namesIn, textsAt } from "../language/attributes.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { append, unique } from "../model/collections.ts";
import { childOf, scalarText } from "../model/value.ts";
import { knowledge, ownedBy } from "../providers/index.ts";
import type { Ownership } from "../providers/knowledge.ts";
import type { Inspection } from "./inspection.ts";

/** More parents than this under one name are told apart by nothing that is cheap to compare. */
const MAX_NAMESAKES = 50;
export const LISTED_CHILDREN = new Set(knowledge.ownership.flatMap(({ children }) => children));
const PART_OF_ANOTHER =
  /_(?:policy|permission|attachment|association|config|configuration|settings?|membership|member|binding|alias)$/;

export const linkName = ({ link }: Ownership): string => Object.keys(link)[0] ?? "";

/** The names that a child gave its parent when it was last applied. Some clouds change the case of ids. */
export function namesGiven(child: ResourceInstance, row: Ownership, attribute: string): string[] {
  const texts = textsAt(child.instance.before, [attribute]).map((text) => text.toLowerCase());
  if (row.embedded) return texts.flatMap((text) => [text, ...text.split(/[/:]/)]);
  return row.byPath ? texts.flatMap((text) => [text, text.slice(text.lastIndexOf("/") + 1)]) : texts;
}

export const namesHeld = (parent: ResourceInstance, attributes: readonly string[] = []): string[] =>
  unique(textsAt(parent.instance.before, attributes).map((text) => text.toLowerCase()));

/** The first entry of the link is matched through an index, so only the others are left to check. */
function isNamedBy(child: ResourceInstance, parent: ResourceInstance, row: Ownership): boolean {
  return Object.entries(row.link)
    .slice(1)
    .every(([attribute, targets]) => {
      const given = namesGiven(child, row, attribute);
      return namesHeld(parent, targets).some((name) => given.includes(name));
    });
}

/** Looks up the instances that a child names as its parent under this row. */
export function parentFinder(inspection: Inspection, row: Ownership): (child: ResourceInstance) => ResourceInstance[] {
  const attribute = linkName(row);
  const byName = new Map<string, ResourceInstance[]>();
  for (const parent of inspection.ofType(row.parent))
    for (const name of namesHeld(parent, row.link[attribute])) append(byName, name, parent);
  return (child) => {
    const namesakes = namesGiven(child, row, attribute).flatMap(
      (name) => byName.get(name)?.slice(0, MAX_NAMESAKES) ?? [],
    );
    return unique(namesakes).filter((parent) => isNamedBy(child, parent, row));
  };
}

export function areNeighbours(child: ResourceInstance, parent: ResourceInstance): boolean {
  const [own, other] = [child, parent].map(({ declaration }) => declaration?.provider);
  return (!own || !other || own === other) && inSamePlace(child.instance.before, parent.instance.before);
}

/** `aws_x_domain` is named by `domain` or `domain_name`, in `aws_x_domain_setting` or `aws_x_access_policy`. */
export function looksOwned(childType: string, parentType: string, argument: string): boolean {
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

/** For each of these instances, those among them that belong directly to it. */
export function childrenAmong(
  inspection: Inspection,
  resources: ResourceInstance[],
): Map<ResourceInstance, ResourceInstance[]> {
  const children = new Map<ResourceInstance, ResourceInstance[]>();
  const among = new Set(resources);
  const adopt = (child: ResourceInstance, parents: ResourceInstance[]): void => {
    for (const parent of parents)
      if (among.has(parent) && areNeighbours(child, parent)) append(children, parent, child);
  };
  for (const row of unique(resources.map(({ instance }) => instance.type)).flatMap(ownedBy)) {
    // What only stops working without the parent is no part of it.
    const listed = row.effect === "broken" ? [] : row.children.flatMap((type) => inspection.ofType(type));
    const candidates = listed.filter((child) => among.has(child));
    const parentsOf = candidates.length > 0 ? parentFinder(inspection, row) : undefined;
    for (const child of candidates) adopt(child, parentsOf?.(child) ?? []);
  }
  const byName = new Map<string, ResourceInstance[]>();
  for (const parent of resources)
    for (const name of namesHeld(parent, ["id", "arn", "name"])) append(byName, name, parent);
  for (const child of resources.filter(({ instance }) => !LISTED_CHILDREN.has(instance.type))) {
    const { type, before } = child.instance;
    for (const argument of namesIn(before)) {
      const named = byName.get(scalarText(childOf(before, argument))?.toLowerCase() ?? "") ?? [];
      adopt(
        child,
        named.slice(0, MAX_NAMESAKES).filter((parent) => looksOwned(type, parent.instance.type, argument)),
      );
    }
  }
  return children;
}
