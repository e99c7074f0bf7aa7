// Compares what two resources say of an object in the cloud, also where that is not known until apply.

import { inSamePlace, textsAt, valuesAt } from "../../language/attributes.ts";
import { providerConfigurationOf } from "../../language/evaluate/provider-configuration.ts";
import { coreOf, hasMark, Mark, type Term } from "../../language/evaluate/term.ts";
import { isManaged, type ResourceInstance } from "../../language/module-tree.ts";
import { childOf, eachLeaf, hasUnknown, isEmpty, scalarText, type Value } from "../../model/value.ts";
import type { Inspection } from "../inspection.ts";

/** An object as it is now, or as apply leaves it. */
export interface Version {
  resource: ResourceInstance;
  side: "before" | "after";
}

/** The value is not set. */
export const UNSET = "";
/** The provider fills the value in, so it is the default. */
export const DEFAULT = "\0default";

/** The id of these is their name, which is known before they are. */
const NAMED_BY = new Map([
  ["aws_s3_bucket", "bucket"],
  ["aws_iam_role", "name"],
  ["aws_iam_user", "name"],
  ["aws_iam_group", "name"],
  ["aws_autoscaling_group", "name"],
  ["aws_ecr_repository", "name"],
]);
const IDENTIFIERS = new Set<unknown>(["id", "arn", "url", "name", "self_link", "zone_id", "key_id"]);

export const valuesOf = ({ resource: { instance }, side }: Version): Value =>
  side === "after" && instance.planned ? instance.after : instance.before;

/** Stands for an attribute that is not known yet. All identifiers of one object get the same text. */
function standIn(resource: ResourceInstance, attribute: unknown): string {
  const [name] =
    attribute === "id" ? textsAt(resource.instance.after, [NAMED_BY.get(resource.instance.type) ?? ""]) : [];
  return name ?? `\0${resource.index} ${IDENTIFIERS.has(attribute) ? "id" : attribute}\0`;
}

function textOfTerm(term: Term): string | undefined {
  if (term.known) return scalarText(term.value);
  const core = coreOf(term);
  if (core.kind === "read") return standIn(core.resource, core.path.join("."));
  const parts = core.kind === "text" ? core.parts.map(textOfTerm) : [undefined];
  return parts.includes(undefined) ? undefined : parts.join("");
}

/** Plan JSON keeps only references. One lone reference to an identifier is most likely the whole expression. */
function textOfReference(inspection: Inspection, resource: ResourceInstance, name: string): string | undefined {
  const expression = resource.declaration?.arguments.get(name);
  const [reason, ...others] = inspection.reasonsInto(resource).filter(({ into }) => into[0] === name);
  const [source, ...siblings] = reason?.source?.resources ?? [];
  const attribute = reason?.source?.path[0];
  const isLone = expression?.kind === "references" && expression.references.length === 1;
  const isLink = isLone && IDENTIFIERS.has(attribute) && !/name$/.test(name);
  return source && isLink && others.length + siblings.length === 0 ? standIn(source, attribute) : undefined;
}

/** A text that is equal for two resources if their values will be. Undefined if whyplan cannot tell. */
export function textOf(inspection: Inspection, version: Version, name: string): string | undefined {
  const values = valuesAt(valuesOf(version), name);
  if (!values.some(hasUnknown)) {
    const isSet = values.some((value) => !isEmpty(value) && value !== false);
    return isSet ? String(textsAt(valuesOf(version), [name]).sort()) : UNSET;
  }
  const { resource } = version;
  if (!resource.declaration || name.includes(".")) return undefined;
  const term = inspection.tracing.after.argument(resource, name);
  if (!term || term.value === null) return DEFAULT;
  return hasMark(term, Mark.loose) ? textOfReference(inspection, resource, name) : textOfTerm(term);
}

/** Such a text for each value in a list, at any depth. Undefined if whyplan cannot tell one of them. */
export function textsInList(inspection: Inspection, version: Version, name: string): string[] | undefined {
  const list = childOf(valuesOf(version), name);
  const known: string[] = [];
  eachLeaf(list, (leaf) => known.push(scalarText(leaf) ?? UNSET));
  if (!hasUnknown(list)) return known;
  const term = inspection.tracing.after.argument(version.resource, name);
  const core = term && !hasMark(term, Mark.loose) ? coreOf(term) : undefined;
  const texts = core?.kind === "list" ? core.items.map(textOfTerm) : [undefined];
  return texts.every((text) => text !== undefined) ? texts : undefined;
}

/** As `textOf`, for an owner's own attribute, which a member may refer to before it is known. */
export function ownTextOf(inspection: Inspection, version: Version, name: string): string | undefined {
  const text = textOf(inspection, version, name);
  return text === DEFAULT && IDENTIFIERS.has(name) ? standIn(version.resource, name) : text;
}

/** `b/logs` and `projects/p/topics/logs` both end in the name `logs`. */
export const lastSegment = (text: string): string => text.slice(text.lastIndexOf("/") + 1);

export function sameText(a: string, b: string, byPath: boolean | undefined): boolean {
  return a === b || (!!byPath && (a.endsWith(`/${b}`) || b.endsWith(`/${a}`)));
}

/** Whether an unknown only waits for a deferred read or an update, and so is likely to give the old value again. */
export function comesBackSame(inspection: Inspection, resource: ResourceInstance, name: string): boolean {
  const reasons = inspection.reasonsInto(resource).filter(({ into }) => into[0] === name.split(".")[0]);
  const onlyWaits = (source: ResourceInstance): boolean =>
    isManaged(source)
      ? source.instance.action === "update" && !hasUnknown(childOf(source.instance.after, "id"))
      : inspection.reasonsInto(source).every(({ kind }) => kind === "wait");
  return (
    reasons.length > 0 &&
    reasons.every(
      ({ kind, edit, source }) =>
        kind === "unknown" &&
        edit !== "found" &&
        !!source?.resources.every((one) => onlyWaits(one) && (!isManaged(one) || IDENTIFIERS.has(source.path[0]))),
    )
  );
}

function providerKey({ module, declaration }: ResourceInstance): string | undefined {
  if (!declaration) return undefined;
  const configuration = providerConfigurationOf(module.node, declaration.provider);
  return configuration ? `${configuration.node.address} ${configuration.name}` : ` ${declaration.provider}`;
}

/**
 * Whether two objects are in one account, region and project. `probably` is for a removed block, whose provider
 * configuration the plan no longer shows, where there are several that it could have used.
 */
export function shareAPlace(inspection: Inspection, a: Version, b: Version): "yes" | "probably" | "no" {
  if (!inSamePlace(valuesOf(a), valuesOf(b))) return "no";
  const [one, other] = [providerKey(a.resource), providerKey(b.resource)];
  if (one !== undefined && other !== undefined) return one === other ? "yes" : "no";
  const names = [...inspection.tree.nodes.values()].flatMap(({ configuration }) => [...configuration.providers.keys()]);
  return names.filter((name) => name.split(".")[0] === a.resource.instance.provider).length > 1 ? "probably" : "yes";
}
