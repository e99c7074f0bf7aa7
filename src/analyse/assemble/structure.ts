import { changeKind } from "../../explain/reasons/reason.ts";
import type { Tracing } from "../../explain/reasons/tracing.ts";
import { recordedDependencies } from "../../language/dependencies/recorded.ts";
import { output } from "../../language/evaluate/resolve.ts";
import { isManaged, type ModuleNode, type ModuleTree } from "../../language/module-tree.ts";
import { sortedRecord } from "../../model/collections.ts";
import { lineAt } from "../../model/lines.ts";
import type { Block, Output, Stack } from "../../model/review.ts";
import type { UnitLayer } from "../../model/sources.ts";
import { statefulRow } from "../../providers/index.ts";
import type { Masker } from "../../secrets/masker.ts";
import { Places } from "../../secrets/places.ts";
import type { Excerpts } from "./excerpts.ts";
import type { Links } from "./links.ts";

type Detail = Stack["detail"];

export function configurationOf({ nodes, hasConfiguration }: ModuleTree): Detail["configuration"] {
  const declared = [...nodes.values()].filter((node) => node.call || !node.parent);
  const withSource = declared.filter((node) => node.configuration.fromSource).length;
  if (withSource > 0) return withSource === declared.length ? "source" : "partial-source";
  return hasConfiguration ? "references" : "none";
}

function installingCall(node: ModuleNode | undefined): string | undefined {
  return node?.installed ? (installingCall(node.parent) ?? node.address) : undefined;
}

const unlessEmpty = (blocks: string[] | undefined): string[] | undefined => (blocks?.length ? blocks : undefined);

export function blocksOf(
  { tree, dependencies }: Tracing,
  excerpts: Excerpts,
  mentioned: Set<string>,
): Detail["blocks"] {
  const recordedFor = recordedDependencies(tree, dependencies);
  // A fix may go in an unchanged block that a changing one refers to.
  const referred = new Set([...tree.pendingBlocks].flatMap((block) => dependencies.direct.get(block) ?? []));
  const entries = [...tree.byBlock].flatMap(([address, resources]): [string, Block][] => {
    const [first] = resources;
    const declaration = first?.declaration;
    const stateful = first && isManaged(first) ? statefulRow(first.instance.type) : undefined;
    const block: Block = {
      excerpt:
        tree.pendingBlocks.has(address) || mentioned.has(address) || referred.has(address)
          ? excerpts.add(declaration?.place)
          : undefined,
      createBeforeDestroy: declaration?.createBeforeDestroy || undefined,
      preventDestroy: declaration?.preventDestroy || undefined,
      stores: stateful && { holds: stateful.holds, minor: stateful.minor },
      lifecycle: declaration?.lifecycle,
      installedBy: installingCall(resources[0]?.module.node),
      inferredDependencies: dependencies.recovered.get(address),
      providerDependencies: unlessEmpty(first && dependencies.declared.behindProvider(first)),
      planningDependencies: unlessEmpty(first && dependencies.declared.whilePlanning(first)),
      ...recordedFor(address),
    };
    return Object.values(block).some((field) => field !== undefined) ? [[address, block]] : [];
  });
  return sortedRecord(entries);
}

export function modulesOf({ nodes }: ModuleTree, excerpts: Excerpts): Detail["modules"] {
  const known = [...nodes.values()].filter(({ configuration }) => configuration.folder);
  return sortedRecord(
    known.map(({ address, configuration, call }) => [
      address,
      {
        folder: configuration.folder,
        excerpt: excerpts.add(call?.place),
        endLine: call?.place && lineAt(call.place.file, call.place.end - 1),
      },
    ]),
  );
}

export function outputsOf(tracing: Tracing, masker: Masker, links: Links): Output[] {
  const { plan, root } = tracing.tree;
  return plan.outputs.map(({ name, action, before, after, sensitiveBefore, sensitiveAfter }) => {
    const places = new Places();
    const declared = plan.configuration.outputs.get(name)?.sensitive ? [[]] : [];
    for (const path of [...sensitiveBefore, ...sensitiveAfter, ...declared]) places.add(path);
    const shown = { name, action, before: masker.mask(before, places, name) };
    if (action === "no-op") return shown;
    const reaches = tracing.pending.walk(output(tracing.after, root, name)).reaches.filter(changeKind);
    return {
      ...shown,
      after: masker.mask(after, places, name),
      sources: reaches.map(({ resources, path }) => links.source(resources, path)),
    };
  });
}

/** For each file that a stack names, and that does not lie where its path says. */
export function unitFilesOf(unit: UnitLayer, { causes, detail }: Stack): Stack["detail"]["unitFiles"] {
  const lines = [...detail.excerpts, ...causes.flatMap((cause) => cause.detail.inModule ?? [])];
  const files = new Set(lines.map(({ file }) => file).filter((file) => !file.startsWith(".terraform/")));
  const entries = [...files].flatMap((file): [string, NonNullable<Stack["detail"]["unitFiles"]>[string]][] => {
    if (unit.placesBehind(file, 1)) return [[file, { from: "generate" }]];
    if (unit.isUnits(file)) return unit.homeOf(file) === file ? [] : [[file, { path: unit.homeOf(file) }]];
    return unit.isDownloaded && !unit.files.read(file) ? [[file, { from: "terraform.source" }]] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
