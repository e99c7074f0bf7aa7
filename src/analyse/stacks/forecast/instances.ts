import { type InstanceKey, within } from "../../../model/address.ts";
import { remember } from "../../../model/collections.ts";
import type { Path } from "../../../model/path.ts";
import { childOf, type Fields, isFields, UNKNOWN, type Value } from "../../../model/value.ts";
import { shapeOf } from "../../evaluate/access.ts";
import type { DeclaredBlock } from "../../evaluate/declared-block.ts";
import type { Evaluator } from "../../evaluate/evaluator.ts";
import { asPlanned } from "../../evaluate/holes.ts";
import { keysOf } from "../../evaluate/instances.ts";
import { hasFailed, hasMark, Mark } from "../../evaluate/term.ts";
import type { ModuleInstance, ModuleNode, ResourceInstance } from "../../module-tree.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import { type ChangedValue, changedValue, differencesOf, isSpeculative, type NextChange } from "./changes.ts";
import { type Difference, type Influence, influenceByKey } from "./differences.ts";
import type { NextPlan } from "./next-plan.ts";
import { computedAttributes, followingAttributes, replacementBy } from "./replacement.ts";

/** A module instance in the next plan, and what makes it come or go, if anything does. */
interface NextModule {
  module: ModuleInstance;
  comes?: Influence;
  goes?: Influence;
}

/** The keys that a block or call will have, and what decides them, where they differ from those that it has. */
interface Keys {
  keys?: Set<InstanceKey>;
  influenceOn(key: InstanceKey): Influence | undefined;
}

const fieldsIn = (value: Value): Fields => (isFields(value) ? value : {});

/** Works out, block by block, which instances the next plan changes, creates and destroys. */
export class InstanceForecast {
  readonly changes: NextChange[] = [];
  /** Keys that are made from a secret. */
  readonly secretKeys: string[] = [];
  private readonly next: NextPlan;
  private readonly current: Evaluator;
  private readonly currentResources: Map<string, ResourceInstance>;
  private readonly secrets: Secrets;
  private readonly modules = new Map<ModuleNode, NextModule[]>();

  constructor(next: NextPlan, current: Evaluator, secrets: Secrets) {
    this.next = next;
    this.current = current;
    this.secrets = secrets;
    const resources = current.tree.resources.filter(({ instance }) => !instance.deposed);
    this.currentResources = new Map(resources.map((resource) => [resource.instance.address, resource]));
  }

  /** Call it for each block after those that it depends on. */
  addBlock(node: ModuleNode, block: string): void {
    const declaration = node.configuration.resources.get(block);
    if (!declaration) return;
    for (const { module, comes, goes } of this.instancesOf(node)) {
      const declaredBlock = { declaration, block, module };
      const resources = [...(module.blocks.get(block) ?? [])];
      const { keys, influenceOn }: Keys = goes
        ? { keys: new Set(), influenceOn: () => goes }
        : this.keysOf(declaredBlock, comes);
      for (const resource of resources) {
        const influence = influenceOn(resource.instance.key);
        if (influence && keys && !keys.has(resource.instance.key)) this.remove(resource, influence);
        else if (!this.next.reads.has(resource)) this.compare(resource, declaredBlock);
      }
      const present = new Set(resources.map(({ instance }) => instance.key));
      for (const key of keys ?? []) {
        const influence = influenceOn(key);
        if (influence && !present.has(key)) this.create(this.next.add(declaredBlock, key), influence);
      }
    }
  }

  private instancesOf(node: ModuleNode): NextModule[] {
    const { tree } = this.next;
    const { parent, call } = node;
    if (!parent || !call) return parent ? [] : [{ module: tree.root }];
    return remember(this.modules, node, () =>
      this.instancesOf(parent).flatMap(({ module: outer, comes, goes }): NextModule[] => {
        const present = [...(outer.children.get(call.name)?.values() ?? [])].filter(({ address }) =>
          this.current.tree.modules.has(address),
        );
        if (goes) return present.map((module) => ({ module, goes }));
        const { keys, influenceOn } = this.keysOf(
          { declaration: call, block: `module.${call.name}`, module: outer },
          comes,
        );
        const had = new Set(present.map(({ key }) => key));
        const isKept = (key: InstanceKey): boolean => !keys || keys.has(key);
        // A module that has no resources yet has no instance in the plan.
        const others = [...(keys ?? [])].filter((key) => !had.has(key));
        return [
          ...present.map((module) => ({ module, goes: isKept(module.key) ? undefined : influenceOn(module.key) })),
          ...others.map((key) => ({ module: tree.childModule(outer, call.name, key), comes: influenceOn(key) })),
        ];
      }),
    );
  }

  private keysOf(declaredBlock: DeclaredBlock, comes: Influence | undefined): Keys {
    const repetition = this.next.evaluator.repetition(declaredBlock);
    const keys = keysOf(declaredBlock, repetition);
    const decider = repetition && (repetition.known && !isFields(repetition.value) ? repetition : shapeOf(repetition));
    const influenceOn = influenceByKey(comes ? [comes] : decider ? this.next.influencesOn(decider) : []);
    const influence = influenceOn(undefined);
    if (influence && decider && hasMark(decider, Mark.sensitive))
      this.secretKeys.push(...(keys ?? []).filter((key) => typeof key === "string"));
    if (influence && !keys && !declaredBlock.block.startsWith("data.")) {
      const { module, block } = declaredBlock;
      const own = { path: [], influence };
      const fails = !!repetition && hasFailed(repetition);
      this.changes.push({
        address: within(module.address, block),
        block,
        action: "update",
        values: [],
        own,
        isOpen: true,
        fails,
      });
    }
    return { keys: keys && new Set(keys), influenceOn };
  }

  private remove(resource: ResourceInstance, influence: Influence): void {
    this.record(resource, { action: "delete", values: [], own: { path: [], influence } }, null, [[]]);
  }

  private create(resource: ResourceInstance, influence: Influence): void {
    const names = [...(resource.declaration?.arguments.keys() ?? [])];
    const terms = names.map((name) => [name, this.next.evaluator.argument(resource, name)] as const);
    const given = Object.fromEntries(terms.map(([name, term]) => [name, asPlanned(term?.value ?? null)]));
    for (const [name, term] of terms)
      if (term && hasMark(term, Mark.sensitive)) this.secrets.markValue(resource, [name]);
    const [sibling] = this.next.tree.byBlock.get(resource.block) ?? [];
    const unknown = Object.keys(fieldsIn(sibling?.instance.before ?? null)).map((name) => [name, UNKNOWN]);
    const after = sibling
      ? { ...Object.fromEntries(unknown), ...given, ...followingAttributes(resource.instance.type, given) }
      : UNKNOWN;
    this.record(resource, { action: "create", values: [], own: { path: [], influence } }, after, [[]]);
  }

  private changedArguments(resource: ResourceInstance, { declaration }: DeclaredBlock): ChangedValue[] {
    const ignored = resource.declaration?.ignoreChanges ?? [];
    if (ignored === "all") return [];
    const now = this.currentResources.get(resource.instance.address);
    return [...declaration.arguments.keys()].flatMap((name) => {
      const term = this.next.evaluator.argument(resource, name);
      const current = () => ({
        term: now && this.current.argument(now, name),
        planned: childOf(resource.instance.before, name),
      });
      return (term && changedValue(this.next, name, term, current, ignored)) ?? [];
    });
  }

  private triggerOf(resource: ResourceInstance, declaredBlock: DeclaredBlock): Difference | undefined {
    const [influence] = (resource.declaration?.replaceTriggeredBy ?? []).flatMap((expression) =>
      this.next.influencesOn(
        this.next.evaluator.evaluateIn(declaredBlock, resource.instance.key, "replace_triggered_by", expression),
      ),
    );
    return influence && { path: [], influence };
  }

  private compare(resource: ResourceInstance, declaredBlock: DeclaredBlock): void {
    const [values, own] = [this.changedArguments(resource, declaredBlock), this.triggerOf(resource, declaredBlock)];
    if (values.length === 0 && !own) return;
    // The first value is the one that the chain follows.
    values.sort((a, b) => Number(b.isSure) - Number(a.isSure));
    const { type, before } = resource.instance;
    const isData = this.next.isData(resource);
    const replacement =
      own || isData
        ? "sure"
        : replacementBy(
            type,
            values.map(({ name }) => name),
          );
    const isOpen =
      replacement === "sure" && !values.some(({ name, isSure }) => isSure && replacementBy(type, [name]) === "sure");
    const given = Object.fromEntries(values.map(({ name, after }) => [name, asPlanned(after)]));
    const isArgument = (name: string): boolean =>
      declaredBlock.declaration.arguments.has(name) || (type === "terraform_data" && name === "output");
    const isUtility = isData || /^(random|local|tls|time|null)_/.test(type);
    const computed = replacement === "no" ? [] : computedAttributes(before, isArgument, isUtility);
    const following = followingAttributes(type, given);
    const after = {
      ...fieldsIn(before),
      ...Object.fromEntries(computed.map((name) => [name, UNKNOWN])),
      ...following,
      ...given,
    };
    const paths = [
      ...values.flatMap(({ differences }) => differences.map(({ path }) => path)),
      ...Object.keys(following).map((name) => [name]),
    ];
    const renewed = computed.map((name) => [name]);
    const change = {
      action: replacement === "sure" ? "replace" : "update",
      values,
      own,
      isOpen,
      mayReplace: replacement === "possible",
    };
    if (replacement === "possible") this.record(resource, change, after, paths, renewed);
    else this.record(resource, change, after, [...paths, ...renewed]);
    for (const { name, secretPaths } of values)
      for (const path of secretPaths) this.secrets.markValue(resource, [name, ...path]);
  }

  /** `paths` are the attributes that differ, and `ifReplaced` those that do only if it is replaced. */
  private record(
    resource: ResourceInstance,
    what: Omit<NextChange, "address" | "block">,
    after: Value,
    paths: Path[],
    ifReplaced: Path[] = [],
  ): void {
    const { address, type } = resource.instance;
    const change = { ...what, address, type, block: resource.block, fails: what.values.some(({ fails }) => fails) };
    const isData = this.next.isData(resource);
    const [first] = differencesOf(change);
    // A data source has no action of its own, so its readers get the reason for its change.
    const differenceAt = (path: Path, isDoubtful: boolean): Difference => ({
      path,
      influence: isData && first ? first.influence : { from: { resource, path }, route: [], isSpeculative: isDoubtful },
    });
    const differences = [
      ...paths.map((path) => differenceAt(path, isSpeculative(change))),
      ...ifReplaced.map((path) => differenceAt(path, true)),
    ];
    this.next.change(resource, what.action, after, differences);
    if (!isData) this.changes.push(change);
  }
}
