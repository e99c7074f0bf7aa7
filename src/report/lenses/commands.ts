import type { Stack } from "../../model/review.ts";
import type { WhatIf } from "../../query/lenses/scope.ts";

export interface Commands {
  posix: string;
  powershell: string;
}

function forPosix(word: string): string {
  return /^[\w.=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** PowerShell splits an option at its first dot, and takes typographic quotes for plain ones. */
function forPowerShell(word: string): string {
  return /^[\w-]+$/.test(word) ? word : `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}

/** The `plan` command with these options. Only OpenTofu has `-exclude`. */
export function commandsFor(stack: Stack, { addresses, exclude, destroy }: WhatIf): Commands {
  const words = [
    exclude || stack.detail.tool === "opentofu" ? "tofu" : "terraform",
    "plan",
    ...(destroy ? ["-destroy"] : []),
    ...addresses.map((address) => `${exclude ? "-exclude" : "-target"}=${address}`),
  ];
  return { posix: words.map(forPosix).join(" "), powershell: words.map(forPowerShell).join(" ") };
}
