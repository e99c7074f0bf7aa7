import {
  formatAddress,
  formatKey,
  formatModules,
  type InstanceKey,
  localBlockAddress,
  type Mode,
  parseAddress,
  parseKey,
  within,
} from "../model/address.ts";
import { LIMITS } from "../model/limits.ts";
import type { PlannedInstance } from "../model/plan.ts";
import { damaged, tooMany } from "./refusals.ts";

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

type Location = Pick<Identity, "module" | "mode" | "type" | "name" | "key">;

const PLAIN_KEY = String.raw`(?:0|[1-9]\d{0,8}|"[\w ./:@*-]*")`;
/** An address with nothing to escape is canonical as it stands. Nearly all are, and this is far quicker than parsing. */
const PLAIN_ADDRESS = new RegExp(
  String.raw`^((?:module\.[\w-]+(?:\[${PLAIN_KEY}\])?\.){0,20})(?:(data)\.)?(?!(?:module|data|ephemeral)\.)([\w-]+)\.([\w-]+)(?:\[(${PLAIN_KEY})\])?$`,
);

function toKey(key: unknown): InstanceKey {
  if (key === undefined || key === null) return undefined;
  if (typeof key === "string" || (typeof key === "number" && Number.isSafeInteger(key) && key >= 0)) return key;
  throw damaged("an instance key is neither text nor a whole number");
}

function toMode(mode: string | undefined): Mode {
  return mode === "data" || mode === "ephemeral" ? mode : "managed";
}

/** A pattern that matches keys runs out of stack on a text of many megabytes. */
export function checkAddressLength(address: string): void {
  if (address.length > LIMITS.addressLength) throw tooMany("characters in one address", LIMITS.addressLength);
}

function locate(address: string): Location | undefined {
  checkAddressLength(address);
  const plain = PLAIN_ADDRESS.exec(address);
  if (plain) {
    const [, module = "", mode, type = "", name = "", key] = plain;
    return { module: module.slice(0, -1), mode: toMode(mode), type, name, key: parseKey(key) };
  }
  const parsed = parseAddress(address);
  if (!parsed?.resource) return undefined;
  if (parsed.modules.length > LIMITS.moduleDepth) throw tooMany("levels of modules", LIMITS.moduleDepth);
  // Each key must be one that can be written back.
  for (const step of parsed.modules) toKey(step.key);
  return { module: formatModules(parsed.modules), ...parsed.resource };
}

function locateParts({ address = "", module, mode, type = "", name = "" }: IdentityParts): Location {
  const written = locate(address);
  if (written && (written.module || !module)) return written;
  const block = written ?? { mode: toMode(mode), type, name, key: undefined };
  const location = locate(within(module ?? "", localBlockAddress(block.mode, block.type, block.name)));
  if (location?.type !== block.type || location.name !== block.name) throw damaged("a resource has no valid address");
  return { ...location, key: block.key };
}

/** Text that is not an address stays as it is. */
export function canonicalAddress(address: string): string {
  checkAddressLength(address);
  const parsed = PLAIN_ADDRESS.test(address) ? undefined : parseAddress(address);
  return parsed ? formatAddress(parsed) : address;
}

/** `aws` from `aws.west`, `module.m.provider.aws`, `HOST/hashicorp/aws` or `provider["HOST/hashicorp/aws"].west`. */
function providerType(provider: string): string | undefined {
  const slash = provider.lastIndexOf("/");
  const rest = slash >= 0 ? provider.slice(slash + 1) : provider.split(/(?:^|\.)provider\./).at(-1);
  return rest?.match(/^[\w-]+/)?.[0];
}

export function identify(parts: IdentityParts): Identity {
  const { module, mode, type, name, key: writtenKey } = locateParts(parts);
  const key = toKey(parts.key ?? writtenKey);
  if (typeof key === "string") checkAddressLength(key);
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
