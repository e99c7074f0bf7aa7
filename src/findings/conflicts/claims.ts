// Finds an argument that lists all there is of something, together with a resource that adds one more.

import { attributesOf, textsAt } from "../../language/attributes.ts";
import { hasMark, Mark } from "../../language/evaluate/term.ts";
import { isLeaving, isNewObject, type ResourceInstance } from "../../language/module-tree.ts";
import { append } from "../../model/collections.ts";
import type { Evidence } from "../../model/review-parts.ts";
import { childOf, hasUnknown, isEmpty, sameValue, Unknown } from "../../model/value.ts";
import { googleIamClaims } from "../../providers/conflicts/google.ts";
import { conflicts, namesType } from "../../providers/conflicts/index.ts";
import { type Claim, claim } from "../../providers/conflicts/rows.ts";
import { type Inspection, ignores, isLogical } from "../inspection.ts";
import {
  DEFAULT,
  lastSegment,
  ownTextOf,
  sameText,
  shareAPlace,
  textOf,
  textsInList,
  UNSET,
  type Version,
  valuesOf,
} from "./naming.ts";

export interface Claimed {
  row: Claim;
  owner: ResourceInstance;
  member: ResourceInstance;
  evidence: Evidence;
}

const MOST_COMPARED = 60;
/** What a member calls its owner: by the last word of the owner's type, or plainly by its ARN. */
const LINK_ENDINGS = ["", "_id", "_name", "_arn", "_url", "_identifier"];

const planned = (resource: ResourceInstance): Version => ({ resource, side: "after" });

function changesArgument({ instance }: ResourceInstance, argument: string): boolean {
  return (
    instance.action === "update" && !sameValue(childOf(instance.before, argument), childOf(instance.after, argument))
  );
}

/** How sure it is that the owner sets the argument. Left out, or null, the provider leaves the members alone. */
function evidenceOfClaim(
  { tracing }: Inspection,
  owner: ResourceInstance,
  { argument, evenUnset, isExclusive }: Claim,
): Evidence | undefined {
  if (ignores(owner, [argument])) return undefined;
  const { declaration, module, instance } = owner;
  const { fromSource } = module.node.configuration;
  // Plan JSON shows neither `ignore_changes` nor dynamic blocks, but an update that undoes drift shows the list at work.
  if (!fromSource && instance.drift && changesArgument(owner, argument)) return "traced";
  const evidence = fromSource ? "traced" : "inferred";
  if (evenUnset) return fromSource || isExclusive ? evidence : undefined;
  const term = tracing.after.argument(owner, argument);
  const value = childOf(instance.after, argument);
  const isSetOnNew = isNewObject(owner) && !isEmpty(value) && !(value instanceof Unknown);
  if (!term) return !fromSource && isSetOnNew ? evidence : undefined;
  if (term.value === null) return undefined;
  if (declaration?.arguments.get(argument)?.kind === "blocks" && isEmpty(term.value)) return undefined;
  const isWorkedOut = !(term.value instanceof Unknown) || !hasMark(term, Mark.gaveUp | Mark.loose);
  return isWorkedOut || isSetOnNew || changesArgument(owner, argument) ? evidence : undefined;
}

/** Whether the owner's list holds the member too, or may once its unknown parts are known. */
function isListed(
  inspection: Inspection,
  owner: ResourceInstance,
  member: ResourceInstance,
  { argument, listedBy }: Claim,
): boolean {
  if (!listedBy) return false;
  const held = textsInList(inspection, planned(owner), argument)?.map((text) => text.toLowerCase());
  if (!held) return true;
  const isHeld = (text: string): boolean =>
    held.some((item) => item === text || item.includes(JSON.stringify(text)) || item.endsWith(`:${text}`));
  // A member that leaves these attributes out adds something of another kind.
  return listedBy.every((name) => {
    const values = valuesOf(planned(member));
    const own = hasUnknown(childOf(values, name))
      ? [ownTextOf(inspection, planned(member), name)]
      : textsAt(values, [name]);
    return own.every((text) => text === undefined || text === DEFAULT || isHeld(text.toLowerCase()));
  });
}

function isLinked(inspection: Inspection, owner: ResourceInstance, member: ResourceInstance, row: Claim): boolean {
  return Object.entries(row.link).every(([attribute, held]) => {
    const given = textOf(inspection, planned(member), attribute);
    if (given === undefined) return false;
    const texts = held.flatMap((name) => ownTextOf(inspection, planned(owner), name) ?? []);
    const takesDefault = /^(?:location|zone)$/.test(attribute) && [given, ...texts].includes(DEFAULT);
    return takesDefault || texts.some((text) => sameText(given, text, row.byPath));
  });
}

function claimedUnder(inspection: Inspection, row: Claim): Claimed[] {
  const staying = (types: readonly string[]): ResourceInstance[] =>
    inspection
      .types()
      .flatMap((type) => (namesType(types, type) ? inspection.ofType(type) : []))
      .filter((resource) => !isLeaving(resource));
  const [owners, members] = [staying(row.owners), staying(row.members)];
  const isActive = (owner: ResourceInstance): boolean => isNewObject(owner) || changesArgument(owner, row.argument);
  const isMoving = (member: ResourceInstance): boolean =>
    isNewObject(member) || (member.instance.action === "update" && !!member.instance.drift);
  if (owners.length === 0 || members.length === 0 || !(members.some(isMoving) || owners.some(isActive))) return [];

  const [[attribute = "", held = []] = []] = Object.entries(row.link);
  const hashOf = (text: string): string => (row.byPath ? lastSegment(text) : text);
  const byName = new Map<string, ResourceInstance[]>();
  for (const owner of owners) {
    const texts = held.flatMap((name) => ownTextOf(inspection, planned(owner), name) ?? []);
    for (const hash of new Set(texts.map(hashOf))) if (hash !== UNSET && hash !== DEFAULT) append(byName, hash, owner);
  }
  const applies = (member: ResourceInstance): boolean =>
    !row.when || (childOf(valuesOf(planned(member)), row.when.attribute) ?? false) === row.when.is;
  return members.filter(applies).flatMap((member) => {
    const candidates = byName.get(hashOf(textOf(inspection, planned(member), attribute) ?? UNSET)) ?? [];
    return candidates.slice(0, MOST_COMPARED).flatMap((owner): Claimed[] => {
      if (!(isMoving(member) || isActive(owner)) || !isLinked(inspection, owner, member, row)) return [];
      if (shareAPlace(inspection, planned(owner), planned(member)) === "no" || isListed(inspection, owner, member, row))
        return [];
      const evidence = evidenceOfClaim(inspection, owner, row);
      return evidence ? [{ row, owner, member, evidence: row.source ? evidence : "inferred" }] : [];
    });
  });
}

/** A type named after another type and one of its arguments, such as `aws_sqs_queue_policy`, sets that argument. */
function claimsByName(inspection: Inspection, member: string): Claim[] {
  const [sample] = inspection.ofType(member);
  if (!sample || isLogical(sample)) return [];
  return [...member.matchAll(/_/g)].flatMap(({ index }) => {
    const [owner, argument] = [member.slice(0, index), member.slice(index + 1)];
    const isDeclared = inspection.ofType(owner).some(({ declaration }) => declaration?.arguments.has(argument));
    const isListed = conflicts.claims.some((row) => row.owners.includes(owner) && namesType(row.members, member));
    if (!isDeclared || isListed) return [];
    const isLink = (name: string): boolean =>
      name === "arn" ||
      LINK_ENDINGS.some((end) => name.endsWith(end) && owner.endsWith(`_${name.slice(0, name.length - end.length)}`));
    const link = [...(sample.declaration?.arguments.keys() ?? [])].find(isLink);
    const same = { listedBy: childOf(sample.instance.after, argument) === undefined ? undefined : [argument] };
    return link ? [claim(owner, argument, member, { [link]: `id arn name url ${link}` }, undefined, same)] : [];
  });
}

export function claimsIn(inspection: Inspection): Claimed[] {
  const types = inspection.types();
  const present = conflicts.claims.filter((row) => row.owners.some((type) => inspection.ofType(type).length > 0));
  const rows = types.flatMap((type) => [
    ...googleIamClaims(type, () => inspection.ofType(type).slice(0, 1).flatMap(attributesOf)),
    ...claimsByName(inspection, type),
  ]);
  return [...present, ...rows].flatMap((row) => claimedUnder(inspection, row));
}

/** Whether an owner and a member of one row are both there, so that a dynamic block could hide a claim. */
export function mayHideClaim(inspection: Inspection): boolean {
  const has = (types: readonly string[]): boolean => inspection.types().some((type) => namesType(types, type));
  return conflicts.claims.some(({ owners, members }) => has(owners) && has(members));
}
