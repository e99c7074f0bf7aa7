// Ends the wait that defers a read, and keeps the order of the managed resources.

import type { Inspection } from "../../findings/inspection.ts";
import { isPending, type ModuleNode, type ResourceInstance } from "../../language/module-tree.ts";
import { within } from "../../model/address.ts";
import type { Block } from "../../model/body.ts";
import { groupBy, unique } from "../../model/collections.ts";
import { allModules, type ModuleConfiguration } from "../../model/configuration.ts";
import { writtenAt } from "../../model/lines.ts";
import { addBelow, addToBlock, addToList, removeArgument, renameArgument, stepIn } from "./hcl.ts";
import type { TextEdit } from "./patch.ts";
import { editableBlock, editableCall, type Proposal, type Proposer, resourceAt, writtenBlock } from "./proposal.ts";

const INPUT = "wait_for";
type Draft = Pick<Proposal, "kind" | "edits" | "isChoice">;

function waitFor(block: Block, entries: string[]): TextEdit[] {
  const list = block.attributes.get("depends_on");
  if (!list) return addToBlock(block, `depends_on = [${entries.join(", ")}]`);
  const written = list.kind === "tuple" ? list.items.map(({ place }) => place && writtenAt(place)) : [];
  const missing = entries.filter((entry) => !written.includes(entry));
  const edit = missing.length > 0 && addToList(list, missing);
  return edit ? [edit] : [];
}

/** It may look up the very thing that it waits for, as `aws_subnets` would a subnet. No plan shows that. */
function mayLookUp(read: ResourceInstance, awaited: ResourceInstance): boolean {
  const stem = ({ instance }: ResourceInstance): string => instance.type.replace(/(?:_ids|s)$/, "");
  const isOutside = /^(?:external|http|local_\w+|archive_file)$/.test(read.instance.type);
  return isOutside || stem(read).startsWith(stem(awaited)) || stem(awaited).startsWith(stem(read));
}

function offTheRead(inspection: Inspection, read: ResourceInstance): Draft | undefined {
  const list = editableBlock(read)?.attributes.get("depends_on");
  if (list?.kind !== "tuple") return undefined;
  const entries = list.items.flatMap(({ place }) => (place ? writtenAt(place) : []));
  const { tree, tracing } = inspection;
  const { node } = read.module;
  const users = [...tracing.dependencies.direct].filter(([, upstream]) => upstream.includes(read.block));
  const readers = users.map(([address]) => {
    const declaration = node.configuration.resources.get(address.slice(within(node.address, "").length));
    const isNear = tree.nodeOfBlock(address) === node && declaration?.mode === "managed";
    return isNear ? writtenBlock(node.configuration, declaration) : undefined;
  });
  const waits = readers.flatMap((block) => (block ? waitFor(block, entries) : []));
  // A reader in another module cannot name the entries, and so loses its order.
  return {
    kind: "depends_on",
    edits: [...removeArgument(list), ...waits],
    isChoice: readers.includes(undefined),
  };
}

const readsAnything = (root: ModuleConfiguration): boolean =>
  allModules(root).some(({ resources }) => [...resources.values()].some(({ mode }) => mode === "data"));

/** Undefined if the module, or one inside it with a data source, cannot take the input. */
function passDown(
  { installed, configuration }: ModuleNode,
  calledBy: (name: string) => ModuleNode,
): TextEdit[] | undefined {
  const { blocks, calls, variables } = configuration;
  const last = blocks.findLast(({ type }) => type === "variable") ?? blocks.at(-1);
  if (installed || !last || variables.has(INPUT)) return undefined;
  const step = stepIn(last);
  const edits = [addBelow(last.place, `variable "${INPUT}" {\n${step}type    = any\n${step}default = []\n}`)];
  for (const block of blocks.filter(({ type }) => type === "resource" || type === "module")) {
    const call = block.type === "module" ? calls.get(block.labels[0] ?? "") : undefined;
    if (!call || !readsAnything(call.module)) edits.push(...waitFor(block, [`var.${INPUT}`]));
    else {
      const inner = passDown(calledBy(call.name), (name) => calledBy(`${call.name}.module.${name}`));
      if (!inner) return undefined;
      edits.push(...inner, ...addToBlock(block, `${INPUT} = var.${INPUT}`));
    }
  }
  return edits;
}

function offTheCall({ tree }: Inspection, address: string): Draft | undefined {
  const node = tree.nodes.get(address);
  const list = node && editableCall(node)?.attributes.get("depends_on");
  if (!node || list?.kind !== "tuple" || !list.place) return undefined;
  const inside = passDown(node, (name) => tree.nodes.get(`${address}.module.${name}`) ?? node);
  if (inside) return { kind: "wait_for", edits: [...renameArgument(list.place, INPUT), ...inside] };
  return { kind: "module-depends_on", edits: removeArgument(list), isChoice: true };
}

export const endTheWait: Proposer<"deferred-cascade"> = (inspection, findings) => {
  const { tree } = inspection;
  const waiting = findings.filter(({ detail }) => /^(?:(?:module-)?depends_on|always)$/.test(detail.variant ?? ""));
  const byWaiter = groupBy(waiting, ({ address, detail }) =>
    detail.variant === "module-depends_on"
      ? tree.nodeOfBlock(`${detail.wait?.call}.x.y`)?.address
      : resourceAt(tree, detail.behind ?? address)?.block,
  );
  return [...byWaiter].flatMap(([waiter = "", alike]): Proposal[] => {
    const reads = unique(alike.flatMap(({ address, detail }) => resourceAt(tree, detail.behind ?? address) ?? []));
    const [read] = reads;
    const draft = tree.nodes.has(waiter) ? offTheCall(inspection, waiter) : read && offTheRead(inspection, read);
    const needsIt = reads.some((one) =>
      inspection
        .reasonsInto(one)
        .some(
          ({ kind, source }) =>
            kind === "wait" && source?.resources.some((other) => isPending(other) && mayLookUp(one, other)),
        ),
    );
    return draft ? [{ ...draft, findings: alike, together: waiter, isChoice: draft.isChoice || needsIt }] : [];
  });
};
