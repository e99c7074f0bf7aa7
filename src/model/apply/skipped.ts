import { reachable } from "../collections.ts";
import type { Finding } from "../finding.ts";
import type { Plan } from "../plan.ts";
import { isOlder } from "../version.ts";

type Cli = Pick<Plan, "tool" | "version" | "mode">;

/** An instance that a targeted plan acts on. */
export interface TargetedChange {
  address: string;
  action: string;
  block: string;
  isManaged: boolean;
  isTarget: boolean;
}

/** These CLIs can show a change that a target pulls in, and then not apply it. */
export function skipsPulledIn({ tool, version, mode }: Cli): boolean {
  return mode === "normal" && (tool === "opentofu" || isOlder(version, "1.10.3"));
}

/** Apply finds the pulled-in changes by walking up from the targets that change. An unchanged one starts no walk. */
export function skippedAtApply(
  cli: Cli,
  changes: TargetedChange[],
  before: (block: string) => readonly string[],
  areTargetsKnown: boolean,
): Omit<Finding, "rule">[] {
  if (!skipsPulledIn(cli)) return [];
  const changing = new Set(changes.map(({ block }) => block));
  const starts = changes.filter(({ isTarget }) => isTarget).map(({ block }) => block);
  const reached = reachable(starts, before);
  const isOld = cli.tool === "terraform" && isOlder(cli.version, "1.6");
  const unbroken = isOld ? reachable(starts, (block) => before(block).filter((other) => changing.has(other))) : reached;
  const isSure = areTargetsKnown && (cli.tool === "opentofu" || isOlder(cli.version, "1.10"));
  return changes.flatMap(({ address, action, block, isManaged }): Omit<Finding, "rule">[] => {
    const isBehindUnchanged = reached.has(block);
    if (!isManaged || unbroken.has(block)) return [];
    if (isBehindUnchanged && action !== "create" && action !== "update") return [];
    const variant = isBehindUnchanged ? "behind" : "unchanged";
    return [
      {
        address,
        severity: isSure ? "danger" : "warning",
        detail: { evidence: isSure ? "traced" : "inferred", variant },
      },
    ];
  });
}
