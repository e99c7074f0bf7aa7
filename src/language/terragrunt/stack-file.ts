// Finds the `unit` block that a unit is generated from, so that its files and values are read where they are written.
import { type Block, blocksOf } from "../../model/body.ts";
import type { Expression } from "../../model/expression.ts";
import { literal, notKnown, objectOf } from "./closed.ts";
import type { Configs } from "./config.ts";
import { ancestorsOf, resolvePath } from "./disk.ts";
import { FileScope } from "./scope.ts";
import { type Settings, settingsIn } from "./settings.ts";
import { localFolder } from "./source.ts";

const STACK_FILE = "terragrunt.stack.hcl";
export const STACK_FOLDER = ".terragrunt-stack";

export interface StackEntry {
  values: Expression;
  source?: Expression;
  /** Its `autoinclude` block. */
  override?: Settings;
}

function folderOf(scope: FileScope, { attributes }: Block): string | undefined {
  const [path, isBare] = ["path", "no_dot_terragrunt_stack"].map((name) => {
    const value = attributes.get(name);
    return scope.closed.textOf(value && scope.close(value));
  });
  return path && resolvePath(scope.folder, isBare === "true" ? path : `${STACK_FOLDER}/${path}`);
}

function overrideIn(stack: FileScope, unit: Block): Settings | undefined {
  const [block] = blocksOf(unit, "autoinclude");
  if (!block) return undefined;
  const pathsOf = (type: string): Expression =>
    objectOf(
      blocksOf(stack.body, type).map(
        (one) => [one.labels[0] ?? "", objectOf([["path", literal(folderOf(stack, one) ?? null)]])] as const,
      ),
    );
  const named = (root: string): Expression | undefined =>
    /^(unit|stack)$/.test(root) ? pathsOf(root) : stack.named(root);
  const body = { attributes: block.attributes, blocks: [...block.blocks, ...blocksOf(stack.body, "locals")] };
  return settingsIn(new FileScope(stack.path, body, { ...stack, named }));
}

/** Goes from the outermost stack file inwards, since a stack can generate another. */
export function stackEntryOf(configs: Configs): StackEntry | undefined {
  const { disk, closed } = configs;
  const values = new Map<string, Expression>();
  let hasStack = false;
  for (const folder of ancestorsOf(disk.unit).reverse()) {
    const stack =
      disk.list(folder).includes(STACK_FILE) && configs.at(resolvePath(folder, STACK_FILE), values.get(folder))?.own;
    if (!stack) continue;
    hasStack = true;
    for (const block of stack.body.blocks.filter(({ type }) => type === "unit" || type === "stack")) {
      const generated = folderOf(stack, block);
      if (!generated || !`${disk.unit}/`.startsWith(`${generated}/`)) continue;
      const [source, own = objectOf([])] = ["source", "values"].map((name) => {
        const value = block.attributes.get(name);
        return value && stack.close(value);
      });
      const template = localFolder(disk, disk.real(folder), closed.textOf(source));
      if (template) disk.copies.set(generated, template);
      values.set(generated, own);
      if (generated === disk.unit) return { values: own, source, override: overrideIn(stack, block) };
    }
  }
  // The generated values are in no commit, so they say nothing of what was edited.
  return !hasStack && disk.unit.includes(`/${STACK_FOLDER}/`) ? { values: notKnown() } : undefined;
}
