import { type InstanceKey, within } from "../../../model/address.ts";
import { remember } from "../../../model/collections.ts";
import type { Path } from "../../../model/path.ts";
import { childOf, type Fields, isFields, UNKNOWN, type Value } from "../../../model/value.ts";
import type { ModuleInstance, ModuleNode, Subject } from "../../estate.ts";
import { shapeOf } from "../../evaluate/access.ts";
import type { Holder } from "../../evaluate/holder.ts";
import { keysOf } from "../../evaluate/instances.ts";
import { hasFailed, hasMark, Mark } from "../../evaluate/term.ts";
import type { World } from "../../evaluate/world.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import { asPlanned } from "../values.ts";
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
  private readonly current: World;
  private readonly currentSubjects: Map<string, Subject>;
  private readonly secrets: Secrets;
  private readonly modules = new Map<ModuleNode, NextModule[]>();

  constructor(next: NextPlan, current: World, secrets: Secrets) {
    this.next = next;
    this.current = current;
    this.secrets = secrets;
    const subjects = current.estate.subjects.filter(({ instance }) => !instance.deposed);
    this.currentSubjects = new Map(subjects.map((subject) => [subject.instance.address, subject]));
  }

  /** Call it for each block after those that it depends on. */
  addBlock(node: ModuleNode, block: string): void {
    const declaration = node.configuration.resources.get(block);
    if (!declaration) return;
    for (const { module, comes, goes } of this.instancesOf(node)) {
      const holder = { declaration, block, module };
      const subjects = [...(module.blocks.get(block) ?? [])];
      const { keys, influenceOn }: Keys = goes
        ? { keys: new Set(), influenceOn: () => goes }
        : this.keysOf(holder, comes);
      for (const subject of subjects) {
        const influence = influenceOn(subject.instance.key);
        if (influence && keys && !keys.has(subject.instance.key)) this.remove(subject, influence);
        else if (!this.next.reads.has(subject)) this.compare(subject, holder);
      }
      const present = new Set(subjects.map(({ instance }) => instance.key));
      for (const key of keys ?? []) {
        const influence = influenceOn(key);
        if (influence && !present.has(key)) this.create(this.next.add(holder, key), influence);
      }
    }
  }

  private instancesOf(node: ModuleNode): NextModule[] {
    const { estate } = this.next;
    const { parent, call } = node;
    if (!parent || !call) return parent ? [] : [{ module: estate.root }];
    return remember(this.modules, node, () =>
      this.instancesOf(parent).flatMap(({ module: outer, comes, goes }): NextModule[] => {
        const present = [...(outer.children.get(call.name)?.values() ?? [])].filter(({ address }) =>
          this.current.estate.modules.has(address),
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
          ...others.map((key) => ({ module: estate.childModule(outer, call.name, key), comes: influenceOn(key) })),
        ];
      }),
    );
  }

  private keysOf(holder: Holder, comes: Influence | undefined): Keys {
    const repetition = this.next.world.repetition(holder);
    const keys = keysOf(holder, repetition);
    const decider = repetition && (repetition.known && !isFields(repetition.value) ? repetition : shapeOf(repetition));
    const influenceOn = influenceByKey(comes ? [comes] : decider ? this.next.influencesOn(decider) : []);
    const influence = influenceOn(undefined);
    if (influence && decider && hasMark(decider, Mark.sensitive))
      this.secretKeys.push(...(keys ?? []).filter((key) => typeof key === "string"));
    if (influence && !keys && !holder.block.startsWith("data.")) {
      const { module, block } = holder;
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

  private remove(subject: Subject, influence: Influence): void {
    this.record(subject, { action: "delete", values: [], own: { path: [], influence } }, null, [[]]);
  }

  private create(subject: Subject, influence: Influence): void {
    const names = [...(subject.declaration?.arguments.keys() ?? [])];
    const terms = names.map((name) => [name, this.next.world.argument(subject, name)] as const);
    const given = Object.fromEntries(terms.map(([name, term]) => [name, asPlanned(term?.value ?? null)]));
    for (const [name, term] of terms)
      if (term && hasMark(term, Mark.sensitive)) this.secrets.markValue(subject, [name]);
    const [sibling] = this.next.estate.byBlock.get(subject.block) ?? [];
    const unknown = Object.keys(fieldsIn(sibling?.instance.before ?? null)).map((name) => [name, UNKNOWN]);
    const after = sibling
      ? { ...Object.fromEntries(unknown), ...given, ...followingAttributes(subject.instance.type, given) }
      : UNKNOWN;
    this.record(subject, { action: "create", values: [], own: { path: [], influence } }, after, [[]]);
  }

  private changedArguments(subject: Subject, { declaration }: Holder): ChangedValue[] {
    const ignored = subject.declaration?.ignoreChanges ?? [];
    if (ignored === "all") return [];
    const now = this.currentSubjects.get(subject.instance.address);
    return [...declaration.arguments.keys()].flatMap((name) => {
      const term = this.next.world.argument(subject, name);
      const current = () => ({
        term: now && this.current.argument(now, name),
        planned: childOf(subject.instance.before, name),
      });
      return (term && changedValue(this.next, name, term, current, ignored)) ?? [];
    });
  }

  private triggerOf(subject: Subject, holder: Holder): Difference | undefined {
    const [influence] = (subject.declaration?.replaceTriggeredBy ?? []).flatMap((expression) =>
      this.next.influencesOn(
        this.next.world.evaluateIn(holder, subject.instance.key, "replace_triggered_by", expression),
      ),
    );
    return influence && { path: [], influence };
  }

  private compare(subject: Subject, holder: Holder): void {
    const [values, own] = [this.changedArguments(subject, holder), this.triggerOf(subject, holder)];
    if (values.length === 0 && !own) return;
    // The first value is the one that the chain follows.
    values.sort((a, b) => Number(b.isSure) - Number(a.isSure));
    const { type, before } = subject.instance;
    const isData = this.next.isData(subject);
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
      holder.declaration.arguments.has(name) || (type === "terraform_data" && name === "output");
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
    if (replacement === "possible") this.record(subject, change, after, paths, renewed);
    else this.record(subject, change, after, [...paths, ...renewed]);
    for (const { name, secretPaths } of values)
      for (const path of secretPaths) this.secrets.markValue(subject, [name, ...path]);
  }

  /** `paths` are the attributes that differ, and `ifReplaced` those that do only if it is replaced. */
  private record(
    subject: Subject,
    what: Omit<NextChange, "address" | "block">,
    after: Value,
    paths: Path[],
    ifReplaced: Path[] = [],
  ): void {
    const { address, type } = subject.instance;
    const change = { ...what, address, type, block: subject.block, fails: what.values.some(({ fails }) => fails) };
    const isData = this.next.isData(subject);
    const [first] = differencesOf(change);
    // A data source has no action of its own, so its readers get the reason for its change.
    const differenceAt = (path: Path, isDoubtful: boolean): Difference => ({
      path,
      influence: isData && first ? first.influence : { from: { subject, path }, route: [], isSpeculative: isDoubtful },
    });
    const differences = [
      ...paths.map((path) => differenceAt(path, isSpeculative(change))),
      ...ifReplaced.map((path) => differenceAt(path, true)),
    ];
    this.next.change(subject, what.action, after, differences);
    if (!isData) this.changes.push(change);
  }
}
