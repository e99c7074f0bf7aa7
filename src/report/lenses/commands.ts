import type { Stack } from "../../model/review.ts";
import { isInScope, scopeOf, type WhatIf } from "../../query/lenses/scope.ts";
import { planOptionsOf } from "../commands/plan-options.ts";
import { posixWord, powerShellWord } from "../commands/shell.ts";

export interface Commands {
  posix: string;
  powershell: string;
}

/** The `plan` command with these options, and those of the plan that is open. Only OpenTofu has `-exclude`. */
export function commandsFor(stack: Stack, whatIf: WhatIf, isMultiline = false): Commands {
  const { addresses, exclude, destroy } = whatIf;
  const isCovered = (at: number): boolean => addresses.length === 0 || isInScope(scopeOf(stack, whatIf).roles[at]);
  const kept = destroy ? ["-destroy"] : planOptionsOf(stack, isCovered);
  const isMode = (option: string): boolean => !option.includes("=");
  const cli = exclude || stack.detail.tool === "opentofu" ? "tofu" : "terraform";
  const start = [cli, "plan", ...kept.filter(isMode)].join(" ");
  const options = [
    ...kept.filter((option) => !isMode(option)),
    ...addresses.map((address) => `${exclude ? "-exclude" : "-target"}=${address}`),
  ];
  return {
    posix: [start, ...options.map(posixWord)].join(isMultiline ? " \\\n " : " "),
    powershell: [start, ...options.map(powerShellWord)].join(isMultiline ? " `\n " : " "),
  };
}
