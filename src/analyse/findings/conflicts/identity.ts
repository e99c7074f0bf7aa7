// What identifies an object: from the provider tables, or else from how its id is made.
import { childOf, scalarText, type Value } from "../../../model/value.ts";
import type { Subject } from "../../estate.ts";
import { AZURE_REFUSES_EXISTING } from "../../providers/conflicts/azurerm.ts";
import { GOOGLE_RESOURCE_NAMES, googleIamIdentity } from "../../providers/conflicts/google.ts";
import { identityRow } from "../../providers/conflicts/index.ts";
import { kubernetesIdentity } from "../../providers/conflicts/kubernetes.ts";
import { type Identity, sharedBy, uniqueBy } from "../../providers/conflicts/rows.ts";
import { isLogical } from "../inspection.ts";
import { namesIn } from "../values.ts";

const OWN_NAME = /^(?:name|identifier|\w+_(?:name|identifier|id))$/;
const NAMES_A_PARENT = /_(?:name|id)$/;
/** These make a new revision or request on every create, whatever their name. */
const MADE_ANEW = /_(?:definition|version|invocation|deployment|validation|execution|snapshot|job)$/;
const ATTACHMENT =
  /_(?:attachment|association|membership|member|binding|assignment|policy|configuration|config|settings?)$/;

export const attributesOf = ({ instance }: Subject): string[] => namesIn(instance.after ?? instance.before);

/** The arguments whose values stand in the id as whole parts, the last one first, and what is left of the id. */
function partsOfId(values: Value, isArgument: (name: string) => boolean): { names: string[]; rest: string } {
  const id = scalarText(childOf(values, "id")) ?? "";
  const isBoundary = (char: string | undefined): boolean => char === undefined || "/:,|".includes(char);
  const found = namesIn(values).flatMap((name) => {
    const text = childOf(values, name);
    if (typeof text !== "string" || text === "" || name === "id" || !isArgument(name)) return [];
    const at = id.lastIndexOf(text);
    const end = at + text.length;
    return at >= 0 && isBoundary(id[at - 1]) && isBoundary(id[end]) ? [{ name, text, end }] : [];
  });
  found.sort((a, b) => b.end - a.end || Number(b.name === "name") - Number(a.name === "name"));
  const rest = found.reduce((left, { text }) => left.replace(text, ""), id).replace(/[/:,|]/g, "");
  return { names: found[0]?.end === id.length ? found.map(({ name }) => name) : [], rest };
}

/** An id that ends in an argument shows that the cloud knows the object by that argument, and by the others in it. */
function identityFromId({ instance, declaration }: Subject): Identity | undefined {
  const { type, provider, before } = instance;
  const isPath = /^(?:projects|organizations|folders)\//.test(scalarText(childOf(before, "id")) ?? "");
  const isArgument = (name: string): boolean =>
    isPath && /^(?:location|zone)$/.test(name) ? true : !!declaration?.arguments.has(name);
  const { names, rest } = partsOfId(before, isArgument);
  const [key] = names;
  if (key === undefined || MADE_ANEW.test(type)) return undefined;
  const isWhole = rest === "";
  if (provider.startsWith("google") && isPath && OWN_NAME.test(key) && !ATTACHMENT.test(type))
    return uniqueBy(type, names.join(" "), GOOGLE_RESOURCE_NAMES);
  if (provider === "azurerm") return uniqueBy(type, names.join(" "), AZURE_REFUSES_EXISTING);
  // An id can leave out the parent, so whatever else names one must agree too.
  const parents = namesIn(before).filter((name) => isArgument(name) && !names.includes(name));
  const within = [...names, ...parents.filter((name) => NAMES_A_PARENT.test(name))].join(" ");
  if (ATTACHMENT.test(type) && key !== "name") return isWhole ? sharedBy(type, within, undefined) : undefined;
  const generator = childOf(before, `${key}_prefix`) === undefined ? undefined : `${key}_prefix`;
  const isName = OWN_NAME.test(key) && !key.endsWith("_id");
  return isName && (isWhole || rest.startsWith("arn")) ? uniqueBy(type, within, undefined, { generator }) : undefined;
}

/** Azure builds an id from the name, the resource group and the parents, which the arguments all name. */
function azureIdentity(subject: Subject): Identity | undefined {
  const { type, provider } = subject.instance;
  const attributes = attributesOf(subject);
  if (provider !== "azurerm" || !attributes.includes("name")) return undefined;
  const isParent = attributes.includes("resource_group_name") ? /_name$/ : /_(?:name|id)$|^scope$/;
  const parents = attributes.filter((name) => isParent.test(name) && subject.declaration?.arguments.has(name));
  return parents.length > 0 ? uniqueBy(type, ["name", ...parents].join(" "), AZURE_REFUSES_EXISTING) : undefined;
}

/** The identity of a type, given its instances in the plan. */
export function identityOf(instances: Subject[]): Identity | undefined {
  const [first] = instances;
  if (!first || isLogical(first)) return undefined;
  const { type } = first.instance;
  const listed = identityRow(type) ?? kubernetesIdentity(type) ?? googleIamIdentity(type, attributesOf(first));
  if (listed) return listed;
  const declared = instances.find(({ declaration }) => declaration);
  const existing = instances.find(({ instance }) => instance.action !== "create");
  // After a rename, the old object has the id and the new block has the arguments.
  const sample = existing && { ...existing, declaration: existing.declaration ?? declared?.declaration };
  return (sample && identityFromId(sample)) ?? (declared && azureIdentity(declared));
}
