// Finds the resources of a plan that stand for one object in the cloud.

import { inSamePlace, valuesAt } from "../../language/attributes.ts";
import { isLeaving, type ResourceInstance } from "../../language/module-tree.ts";
import { groupBy, remember } from "../../model/collections.ts";
import type { Evidence } from "../../model/review-parts.ts";
import { childOf, hasUnknown, sameValue } from "../../model/value.ts";
import { identityRow } from "../../providers/conflicts/index.ts";
import { kubernetesIdentity } from "../../providers/conflicts/kubernetes.ts";
import type { Identity } from "../../providers/conflicts/rows.ts";
import type { Inspection, Raised } from "../inspection.ts";
import { identityOf } from "./identity.ts";
import { comesBackSame, DEFAULT, lastSegment, sameText, shareAPlace, textOf, UNSET, type Version } from "./naming.ts";

/** Two versions of one object. `kept` is there after apply, and so is `other` if its side is `after`. */
export interface Namesakes {
  row: Identity;
  kept: ResourceInstance;
  other: Version;
  evidence: Evidence;
}

/** Resources with the same key, in different regions or accounts, are compared one by one up to this many. */
const MOST_COMPARED = 60;
/** Left out, these take a default, which is known on an object that exists and unknown on a new one. */
const DEFAULTED = new Set([
  "vpc_id",
  "zone",
  "location",
  "catalog_id",
  "group_name",
  "cluster",
  "source_security_group_id",
]);

const isReplaced = ({ instance }: ResourceInstance): boolean => instance.action === "replace";

/** Only a change of these kinds can start a conflict, or shows one going on. */
function mayConflict({ instance }: ResourceInstance): boolean {
  return (instance.action !== "no-op" || !!instance.imported) && instance.planned;
}

function keepsValue(inspection: Inspection, resource: ResourceInstance, name: string): Evidence | undefined {
  const { before, after } = resource.instance;
  const [old, now] = [valuesAt(before, name), valuesAt(after, name)];
  const [was, will] = (["before", "after"] as const).map((side) => textOf(inspection, { resource, side }, name));
  if (!now.some(hasUnknown)) return was === will || sameValue(old[0], now[0]) ? "traced" : undefined;
  if (will === DEFAULT) return "traced";
  return comesBackSame(inspection, resource, name) ? "inferred" : undefined;
}

/** A replacement whose new object has the key of the old one. */
function ownNamesake(inspection: Inspection, row: Identity, resource: ResourceInstance): Namesakes[] {
  const { before, after } = resource.instance;
  const key = textOf(inspection, { resource, side: "after" }, row.key);
  if (key === UNSET || key === DEFAULT || (!row.global && !inSamePlace(before, after))) return [];
  const kept = [row.key, ...row.within].map((name) => keepsValue(inspection, resource, name));
  if (kept.includes(undefined)) return [];
  const evidence = kept.includes("inferred") || !row.source ? "inferred" : "traced";
  return [{ row, kept: resource, other: { resource, side: "before" }, evidence }];
}

interface Named extends Version {
  texts: string[];
}

function named(inspection: Inspection, row: Identity, version: Version): Named[] {
  const texts = [row.key, ...row.within].map((name) => textOf(inspection, version, name));
  const isKnown = texts.every((text) => text !== undefined) && texts[0] !== UNSET && texts[0] !== DEFAULT;
  return isKnown ? [{ ...version, texts }] : [];
}

function agree(row: Identity, a: Named, b: Named): boolean {
  return [row.key, ...row.within].every((name, at) => {
    const [one = "", other = ""] = [a.texts[at], b.texts[at]];
    const isLeftOut = ({ resource }: Named): boolean => !resource.declaration?.arguments.has(name);
    if (one === DEFAULT || other === DEFAULT) return isLeftOut(a) && isLeftOut(b);
    if (name === row.list) return one.split(",").some((item) => other.split(",").includes(item));
    return sameText(one, other, row.byPath);
  });
}

function hashOf(row: Identity, { texts }: Named): string {
  const firm = texts.filter(
    (_, at) => at === 0 || !(DEFAULTED.has(row.within[at - 1] ?? "") || row.within[at - 1] === row.list),
  );
  return firm.map((text) => (text === DEFAULT ? UNSET : row.byPath ? lastSegment(text) : text)).join("\n");
}

function namesakesAmong(inspection: Inspection, row: Identity, resources: ResourceInstance[]): Namesakes[] {
  const keyChanges = ({ instance: { before, after } }: ResourceInstance): boolean =>
    [row.key, ...row.within].some((name) => !sameValue(valuesAt(before, name)[0], valuesAt(after, name)[0]));
  // Where a second create fails, two that already exist are two objects unless something has changed.
  const mayStart = (resource: ResourceInstance): boolean =>
    resource.instance.action !== "update" ||
    row.secondCreate === "reuses" ||
    !!resource.instance.drift ||
    keyChanges(resource);
  const matters = (resource: ResourceInstance): boolean => mayConflict(resource) && mayStart(resource);
  const active = new Set(resources.filter(matters));
  if (active.size === 0) return [];
  const versions = resources.flatMap((resource): Version[] => [
    ...(isLeaving(resource) ? [] : [{ resource, side: "after" } as const]),
    ...(isLeaving(resource) || isReplaced(resource) ? [{ resource, side: "before" } as const] : []),
  ]);
  const all = versions.flatMap((version) => named(inspection, row, version));
  const pairs = [...groupBy(all, (one) => hashOf(row, one)).values()].flatMap((group) =>
    group.flatMap((kept, at): Namesakes[] => {
      if (kept.side === "before") return [];
      return group.slice(0, MOST_COMPARED).flatMap((other, position): Namesakes[] => {
        const isNewPair = other.resource !== kept.resource && (other.side === "before" || position < at);
        if (!isNewPair || !(active.has(kept.resource) || active.has(other.resource)) || !agree(row, kept, other))
          return [];
        const place = row.global ? "yes" : shareAPlace(inspection, kept, other);
        const evidence = place === "yes" && row.source ? "traced" : "inferred";
        return place === "no" ? [] : [{ row, kept: kept.resource, other, evidence }];
      });
    }),
  );
  const createdFirst = resources.filter(({ instance }) => instance.createsFirst);
  return [...createdFirst.flatMap((resource) => ownNamesake(inspection, row, resource)), ...pairs];
}

function findNamesakes(inspection: Inspection): Namesakes[] {
  if (inspection.tree.plan.mode !== "normal") return [];
  const changing = inspection.types().filter((type) => inspection.ofType(type).some(mayConflict));
  // An unchanged type counts where a table says that it is another name for one that changes.
  const twinOf = (type: string): string => (identityRow(type) ?? kubernetesIdentity(type))?.types[0] ?? type;
  const wanted = new Set(changing.map(twinOf));
  const families = groupBy(
    inspection.types().filter((type) => wanted.has(twinOf(type))),
    twinOf,
  );
  return [...families.values()].flatMap((types) => {
    const resources = types.flatMap((type) => inspection.ofType(type));
    const row = identityOf(resources);
    return row ? namesakesAmong(inspection, row, resources) : [];
  });
}

const found = new WeakMap<Inspection, Namesakes[]>();

export const namesakesIn = (inspection: Inspection): Namesakes[] =>
  remember(found, inspection, () => findNamesakes(inspection));

/** Whether creating it succeeds although its object exists. */
export function reusesObject({ row, kept }: Namesakes): boolean {
  const isOn = (name: string | undefined): boolean => !!name && childOf(kept.instance.after, name) === true;
  // Several of Google's types have that argument.
  return row.secondCreate === "reuses" || isOn(row.reusesIf) || isOn("create_ignore_already_exists");
}

/** A finding at one of the two. A guess at what identifies the type is a warning at most. */
export function raiseAt(
  resource: ResourceInstance,
  other: ResourceInstance,
  { row, evidence }: Namesakes,
  variant: string,
): Raised<"name-clash"> {
  const isGuess = !row.source || (evidence === "inferred" && resource !== other);
  return {
    address: resource.instance.address,
    severity: isGuess ? "warning" : "danger",
    detail: {
      evidence,
      variant,
      paths: [row.key, ...row.within]
        .filter(
          (name) =>
            name === row.key || valuesAt(resource.instance.after ?? resource.instance.before, name).some(Boolean),
        )
        .map((name) => name.split(".")),
      other: resource === other ? undefined : { address: other.instance.address },
      generator: row.generator,
    },
  };
}
