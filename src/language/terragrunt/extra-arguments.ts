// The variables that `extra_arguments` gives to `plan`.
import type { Arguments, Expression } from "../../model/expression.ts";
import { scalarText } from "../../model/value.ts";
import { sourceTextOf } from "../../read/source/module.ts";
import { assignmentsIn } from "../../read/source/variable-files.ts";
import { fromFile, literal } from "./closed.ts";
import { resolvePath, wayTo } from "./disk.ts";
import type { Unit } from "./unit.ts";

export interface ExtraVariables {
  /** From `TF_VAR_` in `env_vars`, which win over `inputs` alone. */
  environment: Arguments;
  /** From `-var` and `-var-file`, which win over all else. */
  options: Arguments;
  /** By their paths from the root module's folder. */
  files: string[];
  /** Some of them cannot be worked out. */
  isOpen: boolean;
}

function itemsIn(unit: Unit, list: Expression | undefined): Expression[] | undefined {
  if (!list || list.kind === "tuple") return list?.items ?? [];
  const value = unit.closed.valueOf(list);
  return Array.isArray(value) ? value.map((item) => literal(item, list.place)) : undefined;
}

/** `pathOf` finds a file that is named by its path from the folder in which Terraform runs. */
export function extraVariables(unit: Unit, pathOf: (name: string) => string): ExtraVariables {
  const { closed, disk, settings } = unit;
  const found: ExtraVariables = { environment: new Map(), options: new Map(), files: [], isOpen: false };
  const addFile = (name: string, { place }: Expression, isRequired: boolean): void => {
    const path = resolvePath("/", pathOf(name));
    const bytes = disk.read(path);
    found.isOpen ||= !bytes && isRequired;
    if (!bytes) return;
    found.files.push(disk.fromRoot(path));
    for (const [variable, value] of assignmentsIn(disk.fromRoot(path), sourceTextOf(bytes)))
      found.options.set(variable, fromFile(wayTo(disk.unit, path), value, place));
  };
  const textsIn = (list: Expression | undefined): [string, Expression][] => {
    const items = itemsIn(unit, list);
    const texts = (items ?? []).flatMap((item): [string, Expression][] => {
      const text = closed.textOf(item);
      return text === undefined ? [] : [[text, item]];
    });
    found.isOpen ||= texts.length !== items?.length;
    return texts;
  };
  for (const block of settings.extraArguments.values()) {
    const commands = closed.valueOf(block.get("commands"));
    if (Array.isArray(commands) && !commands.some((command) => scalarText(command) === "plan")) continue;
    const environment = block.get("env_vars");
    for (const [name, value] of environment ? closed.entriesOf(environment).fields : [])
      if (name.startsWith("TF_VAR_")) found.environment.set(name.slice("TF_VAR_".length), value);
    const words = textsIn(block.get("arguments"));
    for (const [at, [word, item]] of words.entries()) {
      const [, option, attached] = /^--?(var|var-file)(?:[= ](.*))?$/s.exec(word) ?? [];
      const [text, written] = attached === undefined ? (words[at + 1] ?? ["", item]) : [attached, item];
      const cut = text.indexOf("=");
      if (option === "var-file") addFile(text, written, true);
      else if (option && cut > 0) found.options.set(text.slice(0, cut), literal(text.slice(cut + 1), written.place));
    }
    for (const [name, item] of textsIn(block.get("required_var_files"))) addFile(name, item, true);
    for (const [name, item] of textsIn(block.get("optional_var_files"))) addFile(name, item, false);
  }
  return found;
}
