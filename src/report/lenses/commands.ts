import type { Stack } from "../../model/review.ts";
import type { WhatIf } from "../../query/lenses/scope.ts";

export interface Commands {
  posix: string;
  powershell: string;
}

function forPosix(word: string): string {
  if (/^[\w.=-]+$/.test(word)) return word;
  const start = word.indexOf("=") + 1;
  return `${word.slice(0, start)}'${word.slice(start).replaceAll("'", "'\\''")}'`;
}

/** PowerShell splits an option at its first dot, and takes typographic quotes for plain ones. */
function forPowerShell(word: string): string {
  return `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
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
    posix: [start, ...options.map(forPosix)].join(isMultiline ? " \\\n " : " "),
    powershell: [start, ...options.map(forPowerShell)].join(isMultiline ? " `\n " : " "),
  };
}
