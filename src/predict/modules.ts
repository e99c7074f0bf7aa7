// Which instances each block and module call has.

import { shapeOf } from "../language/evaluate/access.ts";
import type { DeclaredBlock } from "../language/evaluate/declared-block.ts";
import { keysOf } from "../language/evaluate/instances.ts";
import { hasMark, Mark } from "../language/evaluate/term.ts";
import type { ModuleInstance, ModuleNode } from "../language/module-tree.ts";
import { type InstanceKey, within } from "../model/address.ts";
import { remember } from "../model/collections.ts";
import type { Doubt, Failure } from "../model/prediction.ts";
import { isFields } from "../model/value.ts";
import { failureAt } from "./failures.ts";
import { doubtOf, isFailing } from "./given.ts";
import type { Prediction } from "./prediction.ts";

export interface Expansion {
  /** Missing if there is not even a guess. */
  keys?: InstanceKey[];
  doubt?: Doubt;
  failure?: Failure;
}

/** `planned` gives the real plan's keys, for when whyplan cannot work them out and no edit reaches them. */
export function expand(
  prediction: Prediction,
  block: DeclaredBlock,
  planned: () => InstanceKey[] | undefined,
): Expansion {
  const { declaration, module } = block;
  const repetition = prediction.evaluator.repetition(block);
  if (!repetition) return { keys: [undefined] };
  const keys = declaration.enabled && !repetition.known ? undefined : keysOf(block, repetition);
  const doubt = doubtOf(isFields(repetition.value) ? shapeOf(repetition) : repetition);
  if (keys && !doubt) return { keys };
  const real = prediction.sinceBaseline.earlier.tree.nodes.get(module.node.address)?.configuration;
  const then = real?.resources.get(block.block) ?? real?.calls.get(block.block.slice("module.".length));
  const kept = prediction.baseline.isWhole && !prediction.sinceBaseline.keys(module, then, declaration) && planned();
  if (kept) return { keys: kept };
  // Terraform does not plan with keys that it will only know at apply.
  const isUnknown = !doubt && hasMark(repetition, Mark.pending | Mark.everChanging);
  const kind = isUnknown
    ? "unknown-keys"
    : isFailing(repetition) || repetition.value === null
      ? "expression"
      : undefined;
  const written = declaration.count ?? declaration.forEach ?? declaration.enabled;
  const name = declaration.count ? "count" : declaration.forEach ? "for_each" : "enabled";
  const failure = kind && failureAt(kind, within(module.node.address, block.block), written?.place, name);
  return { keys, doubt: { kind: failure ? "fails" : "keys", from: doubt?.from }, failure };
}

/** The module instances of a prediction. */
export class Modules {
  readonly failures: Failure[] = [];
  /** The calls whose instances, or whose blocks, cannot be listed. */
  readonly undecided = new Set<string>();
  private readonly prediction: Prediction;
  private readonly byNode = new Map<ModuleNode, ModuleInstance[]>();
  /** By the call's address inside its module instance. */
  private readonly expansions = new Map<string, Expansion>();

  constructor(prediction: Prediction) {
    this.prediction = prediction;
  }

  expansionOf(call: DeclaredBlock): Expansion {
    const { module, block, declaration } = call;
    return remember(this.expansions, within(module.address, block), () => {
      const siblings = this.prediction.baseline.tree.modules.get(module.address)?.children.get(declaration.name);
      const remaining = [...(siblings?.values() ?? [])].filter(({ remains }) => remains);
      const expansion = expand(this.prediction, call, () => remaining.map(({ key }) => key));
      if (expansion.failure) this.failures.push(expansion.failure);
      if (expansion.doubt) this.undecided.add(within(module.node.address, block));
      return expansion;
    });
  }

  instancesOf(node: ModuleNode): ModuleInstance[] {
    const { tree } = this.prediction;
    const { parent, call } = node;
    if (!parent || !call) return parent ? [] : [tree.root];
    return remember(this.byNode, node, () => {
      const modules = this.instancesOf(parent).flatMap((module) => {
        const { keys = [] } = this.expansionOf({ declaration: call, block: `module.${call.name}`, module });
        return keys.map((key) => tree.childModule(module, call.name, key));
      });
      if (modules.length > 0 && !node.configuration.fromSource) this.undecided.add(node.address);
      return modules;
    });
  }

  /** Whether the configuration asks for the module instance with these steps, and why that may be wrong. */
  find(steps: readonly { name: string; key: InstanceKey }[]): {
    module?: ModuleInstance;
    doubt?: Doubt;
    isListed: boolean;
  } {
    let module = this.prediction.tree.root;
    let doubt: Doubt | undefined;
    if (!module.node.configuration.fromSource && !this.prediction.baseline.plan.isApplied)
      return { doubt: { kind: "module" }, isListed: false };
    for (const { name, key } of steps) {
      const declaration = module.node.configuration.calls.get(name);
      if (!declaration) return { doubt, isListed: true };
      const expansion = this.expansionOf({ declaration, block: `module.${name}`, module });
      doubt ??= expansion.doubt;
      if (!expansion.keys || !this.keySetOf(expansion).has(key)) return { doubt, isListed: !!expansion.keys };
      module = this.prediction.tree.childModule(module, name, key);
      if (!module.node.configuration.fromSource)
        return { doubt: { kind: "module", from: module.node.address }, isListed: false };
    }
    return { module, doubt, isListed: true };
  }

  /** Set if the keys of a module call around this instance are only a guess. */
  doubtOf({ parent, name }: ModuleInstance): Doubt | undefined {
    if (this.undecided.size === 0) return undefined;
    return parent && (this.doubtOf(parent) ?? this.expansions.get(within(parent.address, `module.${name}`))?.doubt);
  }

  private readonly keySets = new WeakMap<Expansion, Set<InstanceKey>>();

  private keySetOf(expansion: Expansion): Set<InstanceKey> {
    return remember(this.keySets, expansion, () => new Set(expansion.keys));
  }
}
