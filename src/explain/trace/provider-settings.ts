import type { Evaluator } from "../../language/evaluate/evaluator.ts";
import { providerSetting } from "../../language/evaluate/provider-setting.ts";
import type { Term } from "../../language/evaluate/term.ts";
import { lastApplied, type ResourceInstance } from "../../language/module-tree.ts";
import type { Path } from "../../model/path.ts";
import { childOf, isEmpty, isFields, sameValue, scalarText, type Value, valueAt } from "../../model/value.ts";
import {
  PROVIDERS_OWN_KEY,
  type ProviderSetting,
  providerSettingFor,
  providerSettings,
} from "../../providers/settings.ts";
import type { AttributeDiff } from "../reasons/differences.ts";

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
 * A refresh sorts the cloud's tags into the provider's defaults and the resource's own, by the provider block as it is
 * now. So an edited default moves an entry into or out of `tags`, while `tags_all` shows that the cloud has not changed.
 */
export function isOnlySortedAnew(resource: ResourceInstance, [name = "", key]: Path): boolean {
  const { before, provider } = resource.instance;
  const [attribute] = [...providerSettings(provider)].find(([, { mergedWith }]) => mergedWith === name) ?? [];
  if (!attribute || !isFields(childOf(before, attribute))) return false;
  const isKept = (own: string | number): boolean => {
    const path = key === undefined ? [own] : [own, key];
    return sameValue(valueAt(lastApplied(resource), path), valueAt(before, path));
  };
  return isKept(attribute) && !isKept(name);
}

/** Whether a value differs only because a setting does: the plan puts back what the refresh has sorted anew. */
export function followsSetting(
  resource: ResourceInstance,
  path: Path,
  settings: ReadonlyMap<string, ProviderSetting>,
): boolean {
  const { before, after } = resource.instance;
  const [mirrored] = [...settings].find(([, { mirror }]) => mirror === path[0]) ?? [];
  if (mirrored) return !sameValue(childOf(before, mirrored), childOf(after, mirrored));
  const [applied, planned] = [valueAt(lastApplied(resource), path), valueAt(after, path)];
  return isOnlySortedAnew(resource, path) && (sameValue(applied, planned) || (isEmpty(applied) && isEmpty(planned)));
}
