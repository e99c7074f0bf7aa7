import type { Path } from "../../model/path.ts";
import { childOf, isFields, sameValue, scalarText, type Value } from "../../model/value.ts";
import { providerConfigurationOf } from "../dependencies/provider-configuration.ts";
import { lastApplied, type Subject } from "../estate.ts";
import { findChild } from "../evaluate/access.ts";
import type { Term } from "../evaluate/term.ts";
import type { World } from "../evaluate/world.ts";
import { type ProviderSetting, providerSettingFor } from "../providers/settings.ts";
import type { Spot } from "./differences.ts";

/** Google's provider adds this label by itself. */
const PROVIDERS_OWN_KEY = "goog-terraform-provisioned";

/** A setting of the provider block that an instance uses. */
export function providerSetting(world: World, subject: Subject, [name, ...steps]: Path): Term | undefined {
  const provider = world.holderAt(subject.module, subject.localBlock)?.declaration;
  const used = provider && "provider" in provider ? String(provider.provider) : subject.instance.provider;
  const found = providerConfigurationOf(subject.module.node, used, (node) => world.revision.configurationOf(node));
  const expression = found?.settings.get(String(name));
  let module = subject.module;
  while (module.parent && module.node !== found?.node) module = module.parent;
  if (!found || !expression) return undefined;
  const site = {
    role: "argument",
    name: [String(name)],
    block: `provider.${found.name}`,
    module: found.node,
    expression,
  } as const;
  // Plan JSON may give a block that occurs once as an object.
  const step = (term: Term | undefined, key: string | number): Term | undefined =>
    term && (typeof key === "number" && isFields(term.value) ? term : findChild(term, key));
  return steps.reduce(step, world.evaluateSite(site, module));
}

/** The entries that the resource does not set itself. */
function inherited(merged: Value | undefined, own: (Value | undefined)[]): Value | undefined {
  if (!isFields(merged)) return merged;
  const isOwn = (key: string): boolean =>
    key === PROVIDERS_OWN_KEY || own.some((side) => isFields(side) && Object.hasOwn(side, key));
  return Object.fromEntries(Object.entries(merged).filter(([key]) => !isOwn(key)));
}

/** The setting that gives an attribute its value, where the resource's block does not. */
export function settingBehind({ instance, declaration }: Subject, attribute: string): ProviderSetting | undefined {
  return instance.mode === "managed" && declaration && !declaration.arguments.has(attribute)
    ? providerSettingFor(instance.provider, attribute)
    : undefined;
}

/** The part of an attribute that comes from the provider block. Undefined if it has none. */
export function inheritedSpot(after: World, subject: Subject, name: string, before: Value): Spot | undefined {
  const setting = settingBehind(subject, name);
  if (!setting) return undefined;
  const { path, mergedWith } = setting;
  const [old, now] = [childOf(before, name), childOf(subject.instance.after, name)];
  const termIn = (world: World): Term | undefined => providerSetting(world, subject, path);
  if (!mergedWith) {
    const differs = !!scalarText(old) && !!scalarText(now) && !sameValue(old, now);
    return differs ? { path: [name], term: termIn(after), termIn, old, now } : undefined;
  }
  const own = [lastApplied(subject), subject.instance.after].map((side) => childOf(side, mergedWith));
  if (!isFields(now) || !isFields(own[1] ?? {})) return undefined;
  return { path: [name], term: termIn(after), termIn, old: inherited(old ?? {}, own), now: inherited(now, own) };
}

/**
 * Whether a value differs only because a setting does. A refresh moves a default tag that no longer matches the
 * provider block into the resource's own tags, and the plan then takes it out again.
 */
export function followsSetting(
  subject: Subject,
  [name, key]: Path,
  settings: ReadonlyMap<string, ProviderSetting>,
): boolean {
  const { before, after } = subject.instance;
  return [...settings].some(([attribute, { mergedWith, mirror }]) => {
    if (name === mirror) return !sameValue(childOf(before, attribute), childOf(after, attribute));
    if (name !== mergedWith) return false;
    const applied = lastApplied(subject);
    const wasInherited = (one: string | number): boolean =>
      childOf(childOf(applied, mergedWith ?? ""), one) === undefined &&
      childOf(childOf(after, mergedWith ?? ""), one) === undefined &&
      sameValue(childOf(childOf(applied, attribute), one), childOf(childOf(before, mergedWith ?? ""), one));
    const keys =
      key === undefined
        ? Object.keys({ ...(childOf(before, name ?? "") as object), ...(childOf(after, name ?? "") as object) })
        : [key];
    return keys.length > 0 && keys.every(wasInherited);
  });
}
