import {
  type Address,
  formatAddress,
  formatKey,
  formatModules,
  type InstanceKey,
  localBlockAddress,
  type Mode,
  parseAddress,
  within,
} from "../model/address.ts";
import type { PlannedInstance } from "../model/plan.ts";
import { damaged } from "./refusals.ts";

/** What names an object, in one spelling whichever file or version it comes from. */
export type Identity = Pick<
  PlannedInstance,
  "address" | "module" | "mode" | "type" | "name" | "key" | "deposed" | "provider"
>;

export interface IdentityParts {
  /** May be missing, or lack its module and key, as in the states that Terraform 0.12 prints. */
  address?: string;
  module?: string;
  mode?: string;
  type?: string;
  name?: string;
  key?: unknown;
  deposed?: string;
  /** In any of its spellings. */
  provider?: string;
}

const NAME = /^[^.[\]"\s]+$/;

function toKey(key: unknown): InstanceKey {
  if (key === undefined || key === null) return undefined;
  if (typeof key === "string" || (typeof key === "number" && Number.isSafeInteger(key) && key >= 0)) return key;
  throw damaged("an instance key is neither text nor a whole number");
}

export function toMode(mode: string | undefined): Mode {
  return mode === "data" || mode === "ephemeral" ? mode : "managed";
}

function resourceFromParts({ mode, type = "", name = "" }: IdentityParts): NonNullable<Address["resource"]> {
  const resource = parseAddress(localBlockAddress(toMode(mode), type, name))?.resource;
  if (!resource || !NAME.test(type) || !NAME.test(name)) throw damaged("a resource has no valid address");
  return resource;
}

/** Returns an empty string for the root module. */
export function canonicalModule(module: string | undefined): string {
  if (!module) return "";
  const parsed = parseAddress(module);
  if (!parsed || parsed.resource) throw damaged("a module has no valid address");
  return formatModules(parsed.modules);
}

/** Text that is no address stays as it is. */
export function canonicalAddress(address: string): string {
  const parsed = parseAddress(address);
  return parsed ? formatAddress(parsed) : address;
}

/** `aws` from `aws.west`, `module.m.provider.aws`, `HOST/hashicorp/aws` or `provider["HOST/hashicorp/aws"].west`. */
function providerType(provider: string): string | undefined {
  const slash = provider.lastIndexOf("/");
  const rest = slash >= 0 ? provider.slice(slash + 1) : provider.split(/(?:^|\.)provider\./).at(-1);
  return rest?.match(/^[\w-]+/)?.[0];
}

export function identify(parts: IdentityParts): Identity {
  const parsed = parts.address ? parseAddress(parts.address) : undefined;
  const { mode, type, name, key: writtenKey } = parsed?.resource ?? resourceFromParts(parts);
  const module = parsed?.modules.length ? formatModules(parsed.modules) : canonicalModule(parts.module);
  const key = toKey(parts.key ?? writtenKey);
  return {
    address: within(module, localBlockAddress(mode, type, name) + formatKey(key)),
    module,
    mode,
    type,
    name,
    key,
    deposed: parts.deposed || undefined,
    provider: providerType(parts.provider ?? "") ?? type.replace(/_.*/, ""),
  };
}

/** One address can have a current object and several deposed ones. */
export function objectKey({ address, deposed }: Pick<Identity, "address" | "deposed">): string {
  return deposed ? `${address}\n${deposed}` : address;
}
