import { type Edit, isWholeBlock } from "../../language/edits/edit.ts";
import { Edits } from "../../language/edits/index.ts";
import { readsFile } from "../../language/evaluate/names.ts";
import { providerConfigurationOf } from "../../language/evaluate/provider-configuration.ts";
import type { ModuleInstance, ModuleTree, ResourceInstance } from "../../language/module-tree.ts";
import { type MadeFrom, remember, rememberWhile } from "../../model/collections.ts";
import type { Arguments } from "../../model/expression.ts";
import type { EarlierSources } from "../../model/sources.ts";
import { providerSettingFor } from "../../providers/settings.ts";
import { Claims } from "./claims.ts";
import { Effects } from "./effect.ts";
import { type ConfigurationPart, EditReach, type Upstream } from "./reach.ts";
import { Trials } from "./trials.ts";

/** One of the module calls around an instance, or its own block. */
export interface BlockLevel {
  module: ModuleInstance;
  block: string;
  key: ResourceInstance["instance"]["key"];
}

/** From the root module inwards. */
export function levelsOf({ module, localBlock, instance }: ResourceInstance): BlockLevel[] {
  const levels: BlockLevel[] = [{ module, block: localBlock, key: instance.key }];
  for (let inner = module; inner.parent; inner = inner.parent)
    levels.unshift({ module: inner.parent, block: `module.${inner.name}`, key: inner.key });
  return levels;
}

/** What the steps of proving causes share. */
export class Proof {
  readonly tree: ModuleTree;
  readonly earlier: EarlierSources;
  readonly edits: Edits;
  readonly reach: EditReach;
  readonly trials: Trials;
  readonly claims: Claims;
  readonly effects = new Effects();
  /** Edits that may account for a change whose cause whyplan cannot tell. */
  readonly suspected = new Set<Edit>();
  /** Whether some change is not accounted for by an edit. */
  hasOtherChanges = false;
  private readonly byArgument = new Map<string, Upstream>();
  private readonly withFiles = new WeakMap<Upstream, MadeFrom<Edit[]>>();

  constructor(tree: ModuleTree, earlier: EarlierSources) {
    this.tree = tree;
    this.earlier = earlier;
    this.edits = new Edits(tree.plan, earlier);
    this.reach = new EditReach(this.edits);
    this.trials = new Trials(tree, this.edits);
    this.claims = new Claims(tree, this.edits);
  }

  /** Behind one argument of an instance, or behind all of them. */
  upstreamOf(resource: ResourceInstance, argument?: string): Upstream {
    return remember(this.byArgument, `${resource.block} ${argument}`, () => {
      const own = { module: resource.module.node.address, block: resource.localBlock, argument };
      const setting = argument && providerSettingFor(resource.instance.provider, argument);
      return this.reach.of([own, ...(setting ? this.providerPositions(resource, String(setting.path[0])) : [])]);
    });
  }

  /** A setting of the provider block that an instance uses on either side, and what chooses that block. */
  providerPositions(resource: ResourceInstance, setting?: string): ConfigurationPart[] {
    const name = resource.declaration?.provider ?? resource.instance.provider;
    const found = providerConfigurationOf(resource.module.node, name);
    const block = { module: found?.node.address ?? "", block: `provider.${found?.name ?? name}`, argument: setting };
    const choices = levelsOf(resource).map(({ module, block: at }) => {
      return { module: module.node.address, block: at, argument: at.startsWith("module.") ? "providers" : "provider" };
    });
    return [block, ...choices];
  }

  /** The edits that are worth trying. The value must have been evaluated first, so that its files have been read. */
  candidatesIn(upstream: Upstream): Edit[] {
    const { edits, readsFiles } = upstream;
    const inFiles = this.edits.files.edits;
    return readsFiles ? rememberWhile(this.withFiles, upstream, [inFiles.length], () => [...edits, ...inFiles]) : edits;
  }

  /** Evaluates whatever reads a file, so that the edits to files are known even where nothing changes. */
  readAllFiles(): void {
    const namesIn = (values: Arguments = new Map()): string[] =>
      [...values].filter(([, value]) => readsFile(value)).map(([name]) => name);
    const { evaluator } = this.trials.current;
    for (const module of [...this.tree.modules.values()].filter(({ remains, parent }) => remains || !parent)) {
      const { configuration, call } = module.node;
      const names = [
        ...namesIn(configuration.locals).map((name) => ["local", name]),
        ...namesIn(call?.arguments).map((name) => ["var", name]),
      ];
      for (const [root = "", ...steps] of names) evaluator.resolve({ kind: "traversal", root, steps }, module);
    }
    for (const [name, { readsFiles }] of this.edits.variables.byName)
      if (readsFiles) evaluator.resolve({ kind: "traversal", root: "var", steps: [name] }, this.tree.root);
    for (const resources of this.tree.byBlock.values())
      for (const name of namesIn(resources[0]?.declaration?.arguments))
        for (const resource of resources) evaluator.argument(resource, name);
  }

  editsTo({ module, block }: Pick<BlockLevel, "module" | "block">): Edit[] {
    return this.edits.modules.get(module.node.address)?.edits.editsTo(block) ?? [];
  }

  /** The edit that adds, removes or renames a block. */
  wholeBlockEdit(level: Pick<BlockLevel, "module" | "block">): Edit | undefined {
    return this.editsTo(level).find(isWholeBlock);
  }
}
