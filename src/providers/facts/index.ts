import type { Mode } from "../../model/address.ts";
import generated from "./facts.generated.json" with { type: "json" };
import { Shard } from "./shard.ts";
import type { AttributeFacts, TypeFacts } from "./types.ts";

const unpacked = new Map<object, Shard>();
const factsByKey = new Map<string, TypeFacts | undefined>();

const keyOf = (mode: Mode, type: string): string => (mode === "managed" ? type : `${mode}.${type}`);

function shardOf(type: string): Shard | undefined {
  const packed = generated.shards.findLast(({ first }) => first <= type);
  if (packed && !unpacked.has(packed)) unpacked.set(packed, new Shard(packed));
  return packed && unpacked.get(packed);
}

/** What a type's provider says of it. The result is shared: do not change it. */
export function factsOf(mode: Mode, type: string): TypeFacts | undefined {
  const key = keyOf(mode, type);
  if (!factsByKey.has(key)) factsByKey.set(key, shardOf(type)?.facts(key));
  return factsByKey.get(key);
}

/** Whether a type has a sensitive or write-only attribute. Most have none, and then nothing needs to be unpacked. */
export function hasSecretAttributes(mode: Mode, type: string): boolean {
  return generated.withSecrets.includes(` ${keyOf(mode, type)} `);
}

/** The version that was asked, by the provider's short name, such as `aws`. */
export function factsVersion(provider: string): string | undefined {
  return Object.entries(generated.versions).find(([name]) => name === provider)?.[1];
}

function renews(facts: AttributeFacts, attribute: string): boolean {
  const lists = [facts.makesUnknown, facts.mayMakeUnknown, facts.unknownWithIt, facts.recomputes];
  const inner = Object.values(facts.nested?.attributes ?? {});
  return lists.some((names) => names?.includes(attribute)) || inner.some((one) => renews(one, attribute));
}

/** False only if the provider was seen to keep a computed attribute as it is when this argument is updated. */
export function mayRenew(type: string, argument: string, attribute: string): boolean {
  const facts = factsOf("managed", type);
  const own = facts?.answered && Object.hasOwn(facts.attributes, argument) ? facts.attributes[argument] : undefined;
  const wasUpdated = [own?.onChange, own?.onAdd, own?.derived && "update"].includes("update");
  return !own || !wasUpdated || !!facts?.unknownOnUpdate.includes(attribute) || renews(own, attribute);
}
