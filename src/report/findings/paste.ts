// Shell and HCL to paste. Every name from a plan is quoted here.

import { blockOf, formatAddress, parseAddress } from "../../model/address.ts";
import { unique } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { isOlder } from "../../model/version.ts";
import { isInScope, NO_WHAT_IF, scopeOf } from "../../query/lenses/scope.ts";
import { planOptionsOf } from "../commands/plan-options.ts";
import { posixWord } from "../commands/shell.ts";
import { visible } from "../phrase.ts";
import { Party } from "./fold.ts";

function spelled(stack: Stack, verb: string, words: readonly string[]): string {
  const start = `${stack.detail.tool === "opentofu" ? "tofu" : "terraform"} ${verb}`;
  const parts = [start, ...words.map((word) => posixWord(visible(word)))];
  return parts.join(words.length > 2 ? " \\\n  " : " ");
}

/** Whether a plan with these targets covers an instance. With none, it covers all. */
function coveredBy(stack: Stack, addresses: string[]): (instance: number) => boolean {
  return (at) => addresses.length === 0 || isInScope(scopeOf(stack, { ...NO_WHAT_IF, addresses }).roles[at]);
}

/** A `plan` or an `apply` keeps this plan's mode, and its `-replace` requests as far as the targets cover them. */
export function command(stack: Stack, verb: string, words: readonly string[] = []): string {
  if (verb !== "plan" && verb !== "apply") return spelled(stack, verb, words);
  const targets = words.filter((word) => word.startsWith("-target=")).map((word) => word.slice("-target=".length));
  return spelled(stack, verb, unique([...planOptionsOf(stack, coveredBy(stack, targets)), ...words]));
}

/** Applies the targets, and then plans or applies the rest. What the first step has replaced is not requested again. */
export function targetsFirst(stack: Stack, targets: string[], verb: "plan" | "apply"): string {
  const isDone = coveredBy(stack, targets);
  const rest = spelled(
    stack,
    verb,
    planOptionsOf(stack, (at) => !isDone(at)),
  );
  return `${command(stack, "apply", flags("target", targets))}\n${rest}`;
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

/** A comment that says which block the lines below go in. */
export function inBlock(stack: Stack, address: string): string {
  const { excerpt } = new Party(stack, address);
  return visible(`# In ${blockOf(address)}${excerpt ? ` (${excerpt.file}:${excerpt.line})` : ""}:`);
}
