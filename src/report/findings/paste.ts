// Shell and HCL to paste. Every name from a plan is quoted here.

import { blockOf, formatAddress, parseAddress, quoteHcl } from "../../model/address.ts";
import { unique } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import { isOlder } from "../../model/version.ts";
import { visible } from "../phrase.ts";
import { posixWord } from "../shell.ts";
import { Party } from "./fold.ts";

export function command(stack: Stack, verb: string, words: readonly string[] = []): string {
  const start = `${stack.detail.tool === "opentofu" ? "tofu" : "terraform"} ${verb}`;
  const parts = [start, ...words.map((word) => posixWord(visible(word)))];
  return parts.join(words.length > 2 ? " \\\n  " : " ");
}

export const flags = (name: string, addresses: readonly string[]): string[] =>
  unique(addresses).map((address) => `-${name}=${address}`);

export const hasFeatureOf = ({ detail }: Stack, version: string): boolean => !isOlder(detail.version, version);

/** An address as an expression in its own module, with or without its key. */
export function reference(address: string, withKey = true): string {
  const resource = parseAddress(address)?.resource;
  const key = withKey ? resource?.key : undefined;
  return visible(resource ? formatAddress({ modules: [], resource: { ...resource, key } }) : address);
}

/** `tags["a/b"]`.  Brackets hold for a map's key as for an object's attribute. */
export function hclPath([first, ...steps]: Path): string {
  const rest = steps.map((step) => `[${typeof step === "number" ? step : quoteHcl(step)}]`);
  return visible(String(first ?? "")) + rest.join("");
}

/** A comment that says which block the lines below go in. */
export function inBlock(stack: Stack, address: string): string {
  const { excerpt } = new Party(stack, address);
  return visible(`# In ${blockOf(address)}${excerpt ? ` (${excerpt.file}:${excerpt.line})` : ""}:`);
}
