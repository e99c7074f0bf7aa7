import { remember } from "../../model/collections.ts";
import type { Arguments, Expression } from "../../model/expression.ts";
import type { EarlierSources } from "../../model/sources.ts";
import { providerConfigurationOf } from "../dependencies/provider-configuration.ts";
import { type Edit, isWholeBlock } from "../edits/edit.ts";
import { Edits } from "../edits/index.ts";
import type { Estate, ModuleInstance, Subject } from "../estate.ts";
import { isFileCall } from "../evaluate/functions/files.ts";
import { everyPart } from "../evaluate/names.ts";
import { providerSettingFor } from "../providers/settings.ts";
import { Effects } from "./effect.ts";
import { type Position, Reach, type Upstream } from "./reach.ts";
import { Trials } from "./trials.ts";

/** One of the module calls around an instance, or its own block. */
export interface Level {
  module: ModuleInstance;
  block: string;
  key: Subject["instance"]["key"];
}

/** From the root module inwards. */
export function levelsOf({ module, localBlock, instance }: Subject): Level[] {
  const levels: Level[] = [{ module, block: localBlock, key: instance.key }];
  for (let inner = module; inner.parent; inner = inner.parent)
    levels.unshift({ module: inner.parent, block: `module.${inner.name}`, key: inner.key });
  return levels;
}

/** What the steps of proving causes share. */
export class Proof {
  readonly estate: Estate;
  readonly earlier: EarlierSources;
  readonly edits: Edits;
  readonly reach: Reach;
  readonly trials: Trials;
  readonly effects = new Effects();
  /** Edits that may account for a change whose cause whyplan cannot tell. */
  readonly suspected = new Set<Edit>();
  /** Whether some change is not accounted for by an edit. */
  hasOtherChanges = false;
  private readonly byArgument = new Map<string, Upstream>();

  constructor(estate: Estate, earlier: EarlierSources) {
    this.estate = estate;
    this.earlier = earlier;
    this.edits = new Edits(estate.plan, earlier);
    this.reach = new Reach(this.edits);
    this.trials = new Trials(estate, this.edits);
  }

  /** Behind one argument of an instance, or behind all of them. */
  upstreamOf(subject: Subject, argument?: string): Upstream {
    return remember(this.byArgument, `${subject.block} ${argument}`, () => {
      const own = { module: subject.module.node.address, block: subject.localBlock, argument };
      const setting = argument && providerSettingFor(subject.instance.provider, argument);
      return this.reach.of([own, ...(setting ? this.providerPositions(subject, String(setting.path[0])) : [])]);
    });
  }

  /** A setting of the provider block that an instance uses on either side, and what chooses that block. */
  providerPositions(subject: Subject, setting?: string): Position[] {
    const name = subject.declaration?.provider ?? subject.instance.provider;
    const found = providerConfigurationOf(subject.module.node, name);
    const block = { module: found?.node.address ?? "", block: `provider.${found?.name ?? name}`, argument: setting };
    const choices = levelsOf(subject).map(({ module, block: at }) => {
      return { module: module.node.address, block: at, argument: at.startsWith("module.") ? "providers" : "provider" };
    });
    return [block, ...choices];
  }

  /** The edits that are worth trying. The value must have been evaluated first, so that its files have been read. */
  candidatesIn({ edits, readsFiles }: Upstream): Edit[] {
    return readsFiles ? [...edits, ...this.edits.files.edits] : edits;
  }

  /** Evaluates whatever reads a file, so that the edits to files are known even where nothing changes. */
  readAllFiles(): void {
    const readers = new Map<Expression, boolean>();
    const readsFile = (expression: Expression): boolean =>
      remember(readers, expression, () => everyPart([expression]).some(isFileCall));
    const namesIn = (values: Arguments = new Map()): string[] =>
      [...values].filter(([, value]) => readsFile(value)).map(([name]) => name);
    const { world } = this.trials.current;
    for (const module of [...this.estate.modules.values()].filter(({ remains, parent }) => remains || !parent)) {
      const { configuration, call } = module.node;
      const names = [
        ...namesIn(configuration.locals).map((name) => ["local", name]),
        ...namesIn(call?.arguments).map((name) => ["var", name]),
      ];
      for (const [root = "", ...steps] of names) world.resolve({ kind: "traversal", root, steps }, module);
    }
    for (const subjects of this.estate.byBlock.values())
      for (const name of namesIn(subjects[0]?.declaration?.arguments))
        for (const subject of subjects) world.argument(subject, name);
  }

  editsTo({ module, block }: Pick<Level, "module" | "block">): Edit[] {
    return this.edits.modules.get(module.node.address)?.edits.editsTo(block) ?? [];
  }

  /** The edit that adds, removes or renames a block. */
  wholeBlockEdit(level: Pick<Level, "module" | "block">): Edit | undefined {
    return this.editsTo(level).find(isWholeBlock);
  }
}
