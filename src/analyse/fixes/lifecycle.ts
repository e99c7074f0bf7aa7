// The fixes that go into a `lifecycle` block.

import type { ModuleTree, ResourceInstance } from "../../language/module-tree.ts";
import { blockOf, formatKey } from "../../model/address.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { Finding, FindingOf } from "../../model/finding.ts";
import { hclPath } from "../../model/path.ts";
import { isOlder } from "../../model/version.ts";
import { renameArgument } from "./hcl.ts";
import type { Edit } from "./patch.ts";
import { editableBlock, type Proposal, type Proposer, resourceAt } from "./proposal.ts";

/** The entry that names each child's own parent, if one expression can. It cannot reach into another module. */
function triggerOf(tree: ModuleTree, findings: Finding[]): string | undefined {
  const pairs = findings.map(({ address, detail }) =>
    [address, detail.other?.address].map((end) => resourceAt(tree, end)),
  );
  const [first, parent] = pairs[0] ?? [];
  if (!first || !parent || pairs.some(([one, other]) => other?.block !== parent.block || one?.module !== other.module))
    return undefined;
  const { key } = parent.instance;
  const attribute = (findings[0]?.detail.other?.path ?? []).map((name) => `.${name}`).join("");
  if (key !== undefined && pairs.every(([one, other]) => one?.instance.key === other?.instance.key))
    return `${parent.localBlock}[${typeof key === "number" ? "count.index" : "each.key"}]${attribute}`;
  return pairs.every(([, other]) => other?.instance.key === key)
    ? parent.localBlock + formatKey(key) + attribute
    : undefined;
}

function createFirst(
  resource: ResourceInstance | undefined,
  finding: FindingOf<"destroy-in-use" | "name-clash">,
): Proposal[] {
  const block = resource && editableBlock(resource);
  if (!block) return [];
  const edits: Edit[] = [{ block, name: "create_before_destroy", item: "true" }];
  const proposal = { kind: "create_before_destroy" as const, findings: [finding], edits, together: resource.block };
  const { generator, paths } = finding.detail;
  const name = generator && paths?.[0]?.length === 1 && block.attributes.get(String(paths[0][0]))?.place;
  if (!name) return [proposal];
  // Something outside may rely on the name.
  return [
    { ...proposal, kind: "generated-name", isChoice: true, edits: [...edits, ...renameArgument(name, generator)] },
  ];
}

export const createBeforeDestroy: Proposer<"destroy-in-use" | "name-clash"> = ({ tree }, findings) =>
  findings.flatMap((finding) =>
    finding.detail.variant === "replaced" || (finding.detail.variant === "created-first" && finding.detail.generator)
      ? createFirst(resourceAt(tree, finding.address), finding)
      : [],
  );

export const replaceWithParent: Proposer<"replaced-parent"> = ({ tree }, findings) => {
  // Replacing such a child would destroy its data.
  const kept = groupBy(findings, ({ detail }) => !!detail.holds && detail.variant === "blocks");
  const byBlock = groupBy(isOlder(tree.plan.version, "1.2") ? [] : (kept.get(false) ?? []), ({ address }) =>
    blockOf(address),
  );
  return [...byBlock.values()].flatMap((children): Proposal[] => {
    const child = resourceAt(tree, children[0]?.address);
    const [block, item] = [child && editableBlock(child), triggerOf(tree, children)];
    if (!block || !item) return [];
    return [
      {
        kind: "replace_triggered_by",
        findings: children,
        edits: [{ block, name: "replace_triggered_by", item }],
        together: blockOf(children[0]?.detail.other?.address ?? ""),
        destroys: children.map(({ address }) => address),
        isChoice: children.some(({ detail }) => detail.variant === "unlisted" || detail.holds),
      },
    ];
  });
};

export const ignoreChanges: Proposer<"always-changes" | "drift-reverted"> = ({ tree }, findings) =>
  findings.flatMap((finding): Proposal[] => {
    const { rule, address, detail } = finding;
    const resource = resourceAt(tree, address);
    const block = resource && editableBlock(resource);
    const applies = rule === "always-changes" ? detail.variant !== "read-back" : detail.variant === "changed";
    if (!block || !applies || !detail.paths?.length) return [];
    const edits = unique(detail.paths.map(hclPath)).map((item): Edit => ({ block, name: "ignore_changes", item }));
    const together = JSON.stringify([rule, detail.variant, rule === "drift-reverted" && detail.paths]);
    return [{ kind: "ignore_changes", findings: [finding], edits, together, isChoice: true }];
  });
