// The root variables that no file sets, written as a file for the reader to edit.

import { isVariableFile } from "../../analyse/source-view/files.ts";
import { plannedRevision } from "../../language/revision/index.ts";
import { quoteHcl } from "../../model/address.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import type { Plan } from "../../model/plan.ts";
import { isFields, scalarText, type Value } from "../../model/value.ts";

const HEADING = "# As with -var, a value here wins over files and defaults.\n";

function hclOf(value: Value, indent = ""): string {
  if (typeof value === "string") return quoteHcl(value);
  if (Array.isArray(value)) return `[${value.map((item) => hclOf(item, indent)).join(", ")}]`;
  if (!isFields(value)) return scalarText(value) ?? "null";
  const inner = `${indent}  `;
  const lines = Object.entries(value).map(([key, field]) => `${inner}${quoteHcl(key)} = ${hclOf(field, inner)}\n`);
  return lines.length > 0 ? `{\n${lines.join("")}${indent}}` : "{}";
}

/** The values that a plan was given, without the defaults that plan JSON lists among them. */
export function givenVariables(plan: Plan): Map<string, Value> {
  const { assignments } = plannedRevision(plan);
  return new Map([...plan.variables].filter(([name]) => assignments.expressionOf(name)));
}

/** Undefined for a root module without variables. */
export function variablesText(plan: Plan, { variables }: ModuleConfiguration): string | undefined {
  const { assignments } = plannedRevision(plan);
  const loaded = [...assignments.automatic(), ...assignments.chosen()];
  const lines = [...variables.keys()].map((name) => {
    const given = assignments.expressionOf(name);
    const last = loaded.findLast((file) => file.assignments.has(name));
    const isSettled = last ? isVariableFile(last.path) && !assignments.differsIn(last, name) : !given;
    const value = isSettled ? undefined : plan.variables.get(name);
    return value === undefined ? `# ${name} =\n` : `${name} = ${hclOf(value)}\n`;
  });
  return lines.length > 0 ? `${HEADING}\n${lines.join("")}` : undefined;
}
