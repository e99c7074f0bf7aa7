// What identifies an object: from the provider tables, or else from how its id is made.

import { attributesOf, namesIn } from "../../language/attributes.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import { unique } from "../../model/collections.ts";
import { childOf, scalarText, type Value } from "../../model/value.ts";
import { AZURE_REFUSES_EXISTING } from "../../providers/conflicts/azurerm.ts";
import { GOOGLE_RESOURCE_NAMES, googleIamIdentity } from "../../providers/conflicts/google.ts";
import { identityRow } from "../../providers/conflicts/index.ts";
import { kubernetesIdentity } from "../../providers/conflicts/kubernetes.ts";
import { type Identity, sharedBy, uniqueBy } from "../../providers/conflicts/rows.ts";
import { factsOf } from "../../providers/facts/index.ts";
import { isLogical } from "../inspection.ts";

const OWN_NAME = /^(?:name|identifier|\w+_(?:name|identifier|id))$/;
/** Arguments that may name a parent, or tell two objects of one name apart. */
const MAY_NARROW = /_(?:name|id|arn)$|^(?:scope|parent|revision|version|path|label)$/;
/** These make a new revision or request on every create, whatever their name. */
const MADE_ANEW = /_(?:definition|version|invocation|deployment|validation|execution|snapshot|job)$/;
const ATTACHMENT =
  /_(?:attachment|association|membership|member|binding|assignment|policy|configuration|config|settings?)$/;
export const joinsTwo = (type: string): boolean =>
  /_(?:attachment|association|membership|member|binding|assignment|exclusive)$/.test(type);
const IS_PATH = /^(?:\/subscriptions|projects|organizations|folders)\//;
const SEPARATORS = "/:,|";

const textAt = (values: Value, name: string): string => scalarText(childOf(values, name))?.toLowerCase() ?? "";

/** The arguments whose values stand in the id as whole parts, the last one first. None unless one of them ends it. */
function argumentsIn(id: string, values: Value, names: string[]): string[] {
  const isBoundary = (at: number): boolean => SEPARATORS.includes(id[at] ?? "");
  const found = names.flatMap((name) => {
    const text = typeof childOf(values, name) === "string" ? textAt(values, name) : "";
    const at = text ? id.lastIndexOf(text) : -1;
    return at >= 0 && isBoundary(at - 1) && isBoundary(at + text.length) ? [{ name, end: at + text.length }] : [];
  });
  found.sort((a, b) => b.end - a.end || Number(b.name === "name") - Number(a.name === "name"));
  return found[0]?.end === id.length ? found.map(({ name }) => name) : [];
}

/** The parts of an id that name something. A path has a kind before each, and starts with the account. */
function namingParts(id: string): string[] {
  if (!IS_PATH.test(id)) return id.split(/[/:,|]/).slice(id.startsWith("arn:") ? -1 : 0);
  const parts = id.replace(/^\/|\/global(?=\/)|\/providers\/[^/]+|\/regions\/[^/]+/g, "").split("/");
  return parts.filter((_, at) => at > 1 && at % 2 === 1);
}

/** An id that ends in an argument shows that the cloud knows the object by that argument, and by the others in it. */
function identityFromId(
  { instance: { type, provider, before } }: ResourceInstance,
  declared: ResourceInstance,
): Identity | undefined {
  const id = textAt(before, "id");
  const isArgument = (name: string): boolean =>
    !!declared.declaration?.arguments.has(name) || (IS_PATH.test(id) && /^(?:location|zone)$/.test(name));
  const settable = namesIn(before).filter(isArgument);
  const inId = argumentsIn(id, before, settable);
  const [key] = inId;
  if (key === undefined || MADE_ANEW.test(type)) return undefined;
  const given = new Set(inId.flatMap((name) => textAt(before, name).split(/[/:,|]/)));
  const isWhole = namingParts(id).every((part) => given.has(part));
  // Only a full path is sure to name every parent. Otherwise whatever else may name one must agree too.
  const mayNarrow = (name: string): boolean => MAY_NARROW.test(name) || textAt(before, name).includes("/");
  const names = unique([...inId, ...(IS_PATH.test(id) && isWhole ? [] : settable.filter(mayNarrow))]).join(" ");

  if (provider === "azurerm") return uniqueBy(type, names, AZURE_REFUSES_EXISTING);
  if (provider.startsWith("google") && IS_PATH.test(id) && OWN_NAME.test(key) && !/_(?:config|settings?)$/.test(type))
    return uniqueBy(type, names, GOOGLE_RESOURCE_NAMES);
  if (!isWhole) return undefined;
  if (ATTACHMENT.test(type) && key !== "name") return sharedBy(type, names, undefined);
  const generator = childOf(before, `${key}_prefix`) === undefined ? undefined : `${key}_prefix`;
  return OWN_NAME.test(key) && !key.endsWith("_id") ? uniqueBy(type, names, undefined, { generator }) : undefined;
}

/** Azure builds an id from the name, the resource group and the parents, so it can be told before there is one. */
function azureIdentity(resource: ResourceInstance): Identity | undefined {
  const { type, provider } = resource.instance;
  const attributes = attributesOf(resource);
  if (provider !== "azurerm" || !attributes.includes("name")) return undefined;
  const parents = attributes.filter((name) => MAY_NARROW.test(name));
  return parents.length > 0 ? uniqueBy(type, ["name", ...parents].join(" "), AZURE_REFUSES_EXISTING) : undefined;
}

/** An attachment or membership has no name of its own. It is its ends: the arguments that the provider cannot update. */
function attachmentIdentity({ instance: { type, provider } }: ResourceInstance): Identity | undefined {
  const attributes = Object.entries((joinsTwo(type) && factsOf("managed", type)?.attributes) || {});
  const fixed = attributes.filter(
    ([name, { onChange, required, computed, nested }]) =>
      !nested && !computed && (onChange === "replace" || (required && !onChange)) && name !== "description",
  );
  const ends = fixed.sort(([, a], [, b]) => Number(!!b.required) - Number(!!a.required)).map(([name]) => name);
  const [list] =
    attributes.find(([name, facts]) => facts.required && Array.isArray(facts.type) && !ends.includes(name)) ?? [];
  // What has tags or a name is an object in its own right, and there can be two of them.
  const isObject = attributes.some(([name, { computed }]) => name === "tags" || (name === "name" && !computed));
  const names = [...ends, ...(list ? [list] : [])];
  if (isObject || names.length < 2 || !fixed[0]?.[1].required) return undefined;
  return provider.startsWith("azure")
    ? uniqueBy(type, names.join(" "), provider === "azurerm" ? AZURE_REFUSES_EXISTING : undefined, { list })
    : sharedBy(type, names.join(" "), undefined, { list });
}

/** The identity of a type, given its instances in the plan. */
export function identityOf(instances: ResourceInstance[]): Identity | undefined {
  const [first] = instances;
  if (!first || isLogical(first)) return undefined;
  const { type } = first.instance;
  const listed = identityRow(type) ?? kubernetesIdentity(type) ?? googleIamIdentity(type, attributesOf(first));
  // After a rename, the old object has the id and the new block has the arguments.
  const declared = instances.find(({ declaration }) => declaration);
  const existing = instances.find(({ instance }) => instance.action !== "create");
  if (listed || !declared) return listed ?? attachmentIdentity(first);
  const fromId = existing && identityFromId(existing, existing.declaration ? existing : declared);
  return fromId ?? azureIdentity(declared) ?? attachmentIdentity(first);
}
