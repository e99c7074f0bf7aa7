import type { Path } from "../../model/path.ts";
import { childOf, isFields, sameValue, scalarText, type Value } from "../../model/value.ts";
import type { Evaluator } from "../evaluate/evaluator.ts";
import { providerSetting } from "../evaluate/provider-setting.ts";
import type { Term } from "../evaluate/term.ts";
import { lastApplied, type ResourceInstance } from "../module-tree.ts";
import { PROVIDERS_OWN_KEY, type ProviderSetting, providerSettingFor } from "../providers/settings.ts";
import type { AttributeDiff } from "./differences.ts";

/** The entries that the resource does not set itself. */
function inherited(merged: Value | undefined, own: (Value | undefined)[]): Value | undefined {
  if (!isFields(merged)) return merged;
  const isOwn = (key: string): boolean =>
    key === PROVIDERS_OWN_KEY || own.some((side) => isFields(side) && Object.hasOwn(side, key));
  return Object.fromEntries(Object.entries(merged).filter(([key]) => !isOwn(key)));
}

/** The setting that gives an attribute its value, where the resource's block does not. */
export function settingBehind(
  { instance, declaration }: ResourceInstance,
  attribute: string,
): ProviderSetting | undefined {
  return instance.mode === "managed" && declaration && !declaration.arguments.has(attribute)
    ? providerSettingFor(instance.provider, attribute)
    : undefined;
}

/** The part of an attribute that comes from the provider block. Undefined if it has none. */
export function inheritedDiff(
  after: Evaluator,
  resource: ResourceInstance,
  name: string,
  before: Value,
): AttributeDiff | undefined {
  const setting = settingBehind(resource, name);
  if (!setting) return undefined;
  const { path, mergedWith } = setting;
  const [old, now] = [childOf(before, name), childOf(resource.instance.after, name)];
  const termIn = (evaluator: Evaluator): Term | undefined => providerSetting(evaluator, resource, path);
  if (!mergedWith) {
    const differs = !!scalarText(old) && !!scalarText(now) && !sameValue(old, now);
    return differs ? { path: [name], term: termIn(after), termIn, old, now } : undefined;
  }
  const own = [lastApplied(resource), resource.instance.after].map((side) => childOf(side, mergedWith));
  if (!isFields(now) || !isFields(own[1] ?? {})) return undefined;
  return { path: [name], term: termIn(after), termIn, old: inherited(old ?? {}, own), now: inherited(now, own) };
}

/**
 * Whether a value differs only because a setting does. A refresh moves a default tag that no longer matches the
 * provider block into the resource's own tags, and the plan then takes it out again.
 */
export function followsSetting(
  resource: ResourceInstance,
  [name, key]: Path,
  settings: ReadonlyMap<string, ProviderSetting>,
): boolean {
  const { before, after } = resource.instance;
  return [...settings].some(([attribute, { mergedWith, mirror }]) => {
    if (name === mirror) return !sameValue(childOf(before, attribute), childOf(after, attribute));
    if (name !== mergedWith) return false;
    const applied = lastApplied(resource);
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
