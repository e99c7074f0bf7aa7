import type { Stack } from "../../model/review.ts";
import type { WhatIf } from "../../query/lenses/scope.ts";
import { posixWord, powerShellWord } from "../shell.ts";

export interface Commands {
  posix: string;
  powershell: string;
}

/** The `plan` command with these options. Only OpenTofu has `-exclude`. */
export function commandsFor(stack: Stack, { addresses, exclude, destroy }: WhatIf, isMultiline = false): Commands {
  const start = [
    exclude || stack.detail.tool === "opentofu" ? "tofu" : "terraform",
    "plan",
    ...(destroy ? ["-destroy"] : []),
  ].join(" ");
  const options = addresses.map((address) => `${exclude ? "-exclude" : "-target"}=${address}`);
  return {
    posix: [start, ...options.map(posixWord)].join(isMultiline ? " \\\n " : " "),
    powershell: [start, ...options.map(powerShellWord)].join(isMultiline ? " `\n " : " "),
  };
}
