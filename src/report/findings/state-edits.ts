// Code that changes only the state: blocks for the root module where the CLI has them, and commands otherwise.
import { blockOf } from "../../model/address.ts";
import { unique } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { visible } from "../phrase.ts";
import { Party } from "./fold.ts";
import { command, hasFeatureOf } from "./paste.ts";
import { installedCall } from "./placement.ts";

interface StateEdit {
  code: string;
  /** The code is HCL for the root module, and not commands. */
  isHcl: boolean;
}

export function moving(stack: Stack, moves: readonly { from: string; to: string }[]): StateEdit {
  // Before 1.3, a `moved` block could not reach into a module from another package.
  const isInstalled = moves.some(({ from, to }) => installedCall(stack, from) ?? installedCall(stack, to));
  if (!hasFeatureOf(stack, isInstalled ? "1.3" : "1.1"))
    return { code: moves.map(({ from, to }) => command(stack, "state mv", [from, to])).join("\n"), isHcl: false };
  const blocks = moves.map(({ from, to }) => `moved {\n  from = ${visible(from)}\n  to   = ${visible(to)}\n}`);
  return { code: blocks.join("\n\n"), isHcl: true };
}

/** Takes resources out of the state and leaves their objects alone. A `removed` block needs the whole block to be gone. */
export function forgetting(stack: Stack, addresses: string[]): StateEdit {
  const isBlockGone = (address: string): boolean =>
    new Party(stack, address).instance?.detail.reason === "delete_because_no_resource_config";
  if (!hasFeatureOf(stack, stack.detail.tool === "opentofu" ? "1.10" : "1.7") || !addresses.every(isBlockGone))
    return { code: command(stack, "state rm", addresses), isHcl: false };
  const block = (from: string): string =>
    `removed {\n  from = ${visible(from)}\n\n  lifecycle {\n    destroy = false\n  }\n}`;
  return { code: unique(addresses.map(blockOf)).map(block).join("\n\n"), isHcl: true };
}
