import type { ModuleTree, ResourceInstance } from "../../language/module-tree.ts";
import type { Place } from "../../model/expression.ts";
import { type Finding, isOf } from "../../model/finding.ts";
import { isOlder } from "../../model/version.ts";
import { addBelow } from "./hcl.ts";
import { type Proposal, type Proposer, resourceAt } from "./proposal.ts";

export const movedBlock = (from: string, to: string): string => `moved {\n  from = ${from}\n  to   = ${to}\n}`;

/** The block of the root module that is, or holds, this resource. Its `moved` blocks go below it. */
export function placeInRoot({ module, declaration }: ResourceInstance): Place | undefined {
  let { node } = module;
  while (node.depth > 1 && node.parent) node = node.parent;
  return node.parent ? node.call?.place : declaration?.place;
}

function moveOf(tree: ModuleTree, finding: Finding): Proposal[] {
  const { rule, address, detail } = finding;
  const ends = [address, detail.other?.address].map((end) => resourceAt(tree, end));
  const [from, to] = rule === "missing-moved" ? ends : ends.toReversed();
  if (from?.instance.action !== "delete" || to?.instance.action !== "create") return [];
  // Before 1.3, a `moved` block could not reach into a module from another package.
  const since = from.module.node.installed || to.module.node.installed ? "1.3" : "1.1";
  const place = placeInRoot(to);
  if (!place || from.instance.type !== to.instance.type || isOlder(tree.plan.version, since)) return [];
  const [move = { from: from.instance.address, to: to.instance.address }] =
    (isOf(finding, "missing-moved") && finding.detail.moves) || [];
  const edits = [addBelow(place, movedBlock(move.from, move.to))];
  // A resource is often replaced until what it refers to has moved too, so all moves are one fix.
  return [{ kind: "moved", findings: [finding], edits, together: "" }];
}

/** For a rename, and for an old and a new resource that are one object in the cloud. */
export const movedBlocks: Proposer<"missing-moved" | "name-clash" | "destroy-undoes-create"> = (
  { tree, stack },
  findings,
) => {
  const renames = new Map<string | undefined, Finding>();
  for (const finding of stack.findings)
    if (finding.rule === "missing-moved")
      renames.set(finding.address, finding).set(finding.detail.other?.address, finding);
  return findings.flatMap((finding) => {
    // Two moves of one object would be an error, so the rename's own stands for both findings.
    const rename = renames.get(finding.address) ?? renames.get(finding.detail.other?.address);
    return moveOf(tree, rename ?? finding).map((proposal) => ({ ...proposal, findings: [finding] }));
  });
};
