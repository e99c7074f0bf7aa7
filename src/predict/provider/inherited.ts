// What a resource takes from its `provider` block: default tags and labels, and its region or project.
import {
  childOf,
  type Fields,
  isEmpty,
  isFields,
  scalarText,
  UNKNOWN,
  Unknown,
  type Value,
} from "../../model/value.ts";
import type { TypeFacts } from "../../providers/facts/types.ts";
import { PROVIDERS_OWN_KEY, providerSettings } from "../../providers/settings.ts";

const fieldsIn = (value: Value | undefined): Fields => (isFields(value) ? value : {});
const entriesOf = (value: Value | undefined): [string, Value][] =>
  Object.entries(fieldsIn(value)).flatMap(([key, field]) =>
    field === null ? [] : [[key, scalarText(field) ?? field]],
  );

export interface Inheriting {
  provider: string;
  facts: TypeFacts;
  /** The value of a setting of the provider block. */
  setting(attribute: string): Value | undefined;
}

/** The entries of a setting with the resource's own laid over them, as the provider plans them. */
function merged({ provider, setting }: Inheriting, attribute: string, own: Value | undefined, prior?: Value): Value {
  const [defaults, ignored] = [setting(attribute), childOf(setting("ignore_tags"), 0)];
  if ([defaults, own].some((part) => part instanceof Unknown)) return UNKNOWN;
  const listed = (name: string): string[] => [childOf(ignored, name) ?? []].flat().map(String);
  const isIgnored = (key: string): boolean =>
    listed("keys").includes(key) || listed("key_prefixes").some((prefix) => key.startsWith(prefix));
  const added = prior === undefined ? "true" : childOf(childOf(prior, attribute), PROVIDERS_OWN_KEY);
  const providers = provider.startsWith("google") && added ? [[PROVIDERS_OWN_KEY, added] as const] : [];
  return Object.fromEntries(
    [...providers, ...entriesOf(defaults), ...entriesOf(own)].filter(([key]) => !isIgnored(key)),
  );
}

/** The argument whose entries are laid over an attribute's setting. Some types have another name for it. */
export function ownArgument(provider: string, { attributes }: TypeFacts, attribute: string): string | undefined {
  const usual = providerSettings(provider).get(attribute)?.mergedWith;
  if (!usual || attributes[usual]) return usual;
  return Object.keys(attributes).find((name) => name.endsWith(`_${usual}`) && attributes[name]?.optional) ?? usual;
}

/** The attributes that the provider sets from its own settings, given the rest. `prior` is missing for a new object. */
export function inherited(inheriting: Inheriting, planned: Fields, config: Fields, prior?: Value): Fields {
  const { provider, facts, setting } = inheriting;
  const result: Fields = {};
  for (const [name, { mirror }] of providerSettings(provider)) {
    const mergedWith = ownArgument(provider, facts, name);
    if (!facts.attributes[name]?.computed || childOf(config, name) !== null) continue;
    if (!mergedWith) {
      const value = facts.attributes[name].derived ? setting(name) : undefined;
      if (value) result[name] = value;
      continue;
    }
    const all = merged(inheriting, name, childOf(planned, mergedWith), prior);
    result[name] = prior === undefined && facts.legacy && isEmpty(all) ? UNKNOWN : all;
    if (!mirror || !facts.attributes[mirror]) continue;
    const outside = entriesOf(childOf(prior, mirror)).filter(
      ([key]) => childOf(childOf(prior, name), key) === undefined,
    );
    result[mirror] = isFields(all) ? { ...Object.fromEntries(outside), ...all } : all;
  }
  return result;
}
