// Where a fix's edit goes: into the lifecycle block that is already there, and never into an installed module.

import { blockOf } from "../../model/address.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import { hclPath } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { excerptAt } from "../sentences/names.ts";
import { type Fix, Party } from "./fold.ts";
import { inBlock } from "./paste.ts";

type LifecycleArgument = "create_before_destroy" | "ignore_changes" | "replace_triggered_by";

/** HCL that sets a lifecycle argument or adds items to its list. A second `lifecycle` block would be invalid. */
export function lifecycleEdit(
  stack: Stack,
  address: string,
  name: LifecycleArgument,
  value: string | readonly string[],
): string {
  const { block } = new Party(stack, address);
  const items = typeof value === "string" ? value : value.join(", ");
  const line = `${name} = ${typeof value === "string" ? items : `[${items}]`}`;
  const where = inBlock(stack, address).slice(0, -1);
  if (block?.lifecycle?.includes(name))
    return typeof value === "string"
      ? `${where}, in place of the ${name} that its lifecycle block has:\n${line}`
      : `${where}, add to the ${name} list that its lifecycle block has:\n${items}`;
  if (block?.lifecycle) return `${where}, inside its lifecycle block:\n${line}`;
  const unseen = block?.excerpt === undefined ? ". If it has a lifecycle block, add the inner line to that one" : "";
  return `${where}${unseen}:\nlifecycle {\n  ${line}\n}`;
}

/** One `ignore_changes` for each block, covering the attributes of all its instances. */
export function ignoreChanges(stack: Stack, instances: readonly { address: string; paths?: Path[] }[]): string {
  return [...groupBy(instances, ({ address }) => blockOf(address))]
    .map(([block, alike]) => {
      const names = unique(alike.flatMap(({ paths = [] }) => paths.map(hclPath)));
      return lifecycleEdit(stack, block, "ignore_changes", names);
    })
    .join("\n\n");
}

/** The call in the user's own code that installs the module which holds this resource, such as `module.vpc`. */
export const installedCall = (stack: Stack, address: string): string | undefined =>
  new Party(stack, address).block?.installedBy;

/** Where the user can set an attribute of a resource in an installed module: the input that feeds it, if one does. */
export function callerInput({ stack, address, links }: Party, path: Path = []): Phrase {
  const call = installedCall(stack, address) ?? "";
  const module = Object.hasOwn(stack.detail.modules, call) ? stack.detail.modules[call] : undefined;
  const hops = links
    .filter(({ into }) => into[0] === path[0])
    .flatMap(({ route }) => stack.detail.routes[route ?? -1] ?? []);
  const input = hops.find(
    ({ name, excerpt }) =>
      name.startsWith("var.") && stack.detail.excerpts[excerpt ?? -1]?.file.startsWith(`${module?.folder}/`),
  );
  const at = excerptAt(stack, module?.excerpt);
  const what = input ? say`the input ${code(input.name.split(/[.[]/)[1] ?? "")}` : say`the inputs`;
  return say`${what} of ${code(call)}${at && say` (${code(`${at.file}:${at.line}`)})`}`;
}

/**
 * `fix` edits the block at `address`. The next `init` would undo that in an installed module, so there the answer is
 * `instead`, if the caller can do anything, and that `edit` belongs upstream.
 */
export function unlessInstalled(
  stack: Stack,
  address: string,
  fix: Fix,
  { edit, instead }: { edit: Phrase; instead?: Fix },
): Fix {
  const call = installedCall(stack, address);
  if (!call) return fix;
  const upstream = say`${edit} means changing the installed ${code(call)}, so it belongs upstream.`;
  if (!instead) return { text: upstream };
  return {
    text: instead.code ? say`${upstream} ${instead.text}` : say`${instead.text} ${upstream}`,
    code: instead.code,
  };
}
