// Gives root variables their values as Terraform does, for a configuration that has no plan yet.
import type { VariableBlock } from "../../model/configuration.ts";
import { constantExpression, constantValue } from "../../model/constants.ts";
import type { Arguments, Expression } from "../../model/expression.ts";
import { Refusal, SyntaxRefusal } from "../../model/refusal.ts";
import type { SourceFolder, Sources } from "../../model/sources.ts";
import { parseHcl } from "./hcl-file.ts";
import { sourceTextOf } from "./module.ts";
import { assignmentsIn, automaticVariableFiles, syntaxErrorIn } from "./variable-files.ts";

/** A `-var`, or a `-var-file` by its path from the root module's folder. A later one wins. */
export type VariableOption = { name: string; text: string } | { path: string };

export interface GivenVariables {
  /** Those of `TF_VAR_NAME`, by name. */
  environment?: ReadonlyMap<string, string>;
  options?: VariableOption[];
}

const NOT_KNOWN: Expression = { kind: "references", references: [] };

/** A text is a string, unless the variable's type asks for more. */
function fromText(text: string, { type }: VariableBlock): Expression {
  const isText = !type || (type.kind === "traversal" && /^(string|number|bool)$/.test(type.root));
  const written = isText ? undefined : parseHcl("", `value = ${text}`).attributes.get("value");
  const value = isText ? text : constantValue(written);
  return value === undefined ? (written ?? NOT_KNOWN) : constantExpression(value);
}

function checked(path: string, bytes: Uint8Array | undefined): string {
  if (!bytes) throw new Refusal(`There is no variable file ${path}.`, "That path starts at the root module's folder.");
  const text = sourceTextOf(bytes);
  const line = syntaxErrorIn(path, text);
  if (line !== undefined) throw new SyntaxRefusal({ file: path, line });
  return text;
}

/** The parser must be loaded. A Terragrunt input that cannot be worked out counts as set, and as not known. */
export function assignedVariables(
  { configuration, folder }: Sources,
  { environment, options = [] }: GivenVariables,
  readNamed: SourceFolder["read"],
): Arguments {
  const assigned: Arguments = new Map();
  const setText = (name: string, text: string): void => {
    const declared = configuration.variables.get(name);
    if (declared) assigned.set(name, fromText(text, declared));
  };
  for (const [name, text] of environment ?? []) setText(name, text);
  for (const { path, assignments, values } of folder ? automaticVariableFiles(folder) : []) {
    if (!values) checked(path, folder?.read(path));
    for (const [name, value] of assignments) assigned.set(name, values?.has(name) === false ? NOT_KNOWN : value);
  }
  for (const option of options) {
    if ("path" in option) {
      const { path } = option;
      for (const [name, value] of assignmentsIn(path, checked(path, readNamed(path)))) assigned.set(name, value);
    } else if (configuration.variables.has(option.name)) setText(option.name, option.text);
    else throw new Refusal(`The configuration declares no variable ${option.name}.`, "Check the spelling of its name.");
  }
  return assigned;
}
