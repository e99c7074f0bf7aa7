import { blocksByAddress } from "../language/edits/blocks.ts";
import type { SyntaxIds } from "../language/edits/syntax-ids.ts";
import { readsFile, traversalsIn } from "../language/evaluate/names.ts";
import { providerConfigurationOf } from "../language/evaluate/provider-configuration.ts";
import { variable } from "../language/evaluate/resolve.ts";
import { hasMark, Mark } from "../language/evaluate/term.ts";
import { typeOf } from "../language/evaluate/types/infer.ts";
import { sameType } from "../language/evaluate/types/type.ts";
import type { ModuleInstance, ModuleNode } from "../language/module-tree.ts";
import { within } from "../model/address.ts";
import { remember } from "../model/collections.ts";
import type { Repeatable } from "../model/configuration.ts";
import type { Expression, Traversal } from "../model/expression.ts";
import { referenceOf } from "../model/reference.ts";
import { sameValue } from "../model/value.ts";
import { isSameTerm } from "./given.ts";
import { emptyOutcome, type Outcome, type Run } from "./run.ts";

/** Past this many locals in a row, a value counts as edited, which is always safe. */
const MAX_DEPTH = 150;
const NO_INSTANCES = emptyOutcome();

const repetitionsOf = ({ count, forEach, enabled }: Repeatable): (Expression | undefined)[] => [
  count,
  forEach,
  enabled,
];

function isSameOutcome(one: Outcome, other: Outcome): boolean {
  if (one === other) return true;
  const isAlike =
    one.current.size === other.current.size && one.isListed === other.isListed && !one.doubt === !other.doubt;
  return isAlike && [...one.current].every(([key, { instance }]) => other.current.get(key)?.instance === instance);
}

/** Tells, mostly by syntax, what an edit cannot have reached since an earlier run. Everything else counts as edited. */
export class EditedSince {
  readonly earlier: Run;
  readonly filesDiffer: boolean;
  private readonly run: Run;
  private readonly ids: SyntaxIds;
  private readonly named = new Map<ModuleInstance, Map<string, boolean>>();
  private readonly byNode = new Map<ModuleNode, Map<string, ReadonlySet<ModuleInstance>>>();
  private depth = 0;

  constructor(earlier: Run, run: Run, ids: SyntaxIds) {
    this.earlier = earlier;
    this.run = run;
    this.ids = ids;
    const [then, now] = [earlier.scenario, run.scenario];
    this.filesDiffer =
      (then.readsLike ?? then).folder !== (now.readsLike ?? now).folder || !!then.contentOf || !!now.contentOf;
  }

  /** Undefined if the earlier run does not have this module instance. */
  outcomeThen(module: ModuleInstance, block: string): Outcome | undefined {
    const outcome = this.earlier.outcomes.get(within(module.node.address, block))?.get(module.address);
    return outcome ?? (this.earlier.tree.modules.has(module.address) ? NO_INSTANCES : undefined);
  }

  /** Whether a top-level block is written otherwise, or is new. */
  isRewritten(node: ModuleNode, address: string): boolean {
    const [then, now] = [this.earlier.tree.nodes.get(node.address)?.configuration, node.configuration];
    if (then === now && this.earlier.tree.plan.isApplied) return false;
    if (!then?.fromSource || then.folder !== now.folder) return true;
    if (then.blocks === now.blocks) return false;
    const [old, current] = [then, now].map((side) => blocksByAddress(side).get(address));
    return !old || !current || (old !== current && this.ids.of(old) !== this.ids.of(current));
  }

  /** Whether an expression differs from its earlier self, or in what it reads. */
  differs(module: ModuleInstance, then: Expression | undefined, now: Expression | undefined): boolean {
    if (!then || !now) return then !== now;
    return (then !== now && this.idOf(then) !== this.idOf(now)) || this.reaches(module, [now]);
  }

  /** Whether any of these expressions reads something that is edited. */
  reaches(module: ModuleInstance, expressions: (Expression | undefined)[]): boolean {
    if (this.filesDiffer && expressions.some(readsFile)) return true;
    return traversalsIn(expressions).some((traversal) => this.reference(module, traversal));
  }

  /** The same for all instances of a module call. Each reference is followed once, however many blocks make it. */
  reachesIn(
    node: ModuleNode,
    modules: ModuleInstance[],
    expressions: (Expression | undefined)[],
  ): (module: ModuleInstance) => boolean {
    if (this.filesDiffer && expressions.some(readsFile)) return () => true;
    const reached = traversalsIn(expressions).flatMap((traversal) => {
      const { kind, address, rest } = referenceOf(traversal);
      const name = kind === "module" ? `${address} ${rest.slice(0, 2)}` : address;
      if (kind === "resource" && this.isKeptWhole(within(node.address, address))) return [];
      const found = this.where(node, modules, name, (module) => this.reference(module, traversal));
      return found.size > 0 ? [found] : [];
    });
    return (module) => reached.some((found) => found.has(module));
  }

  providerIn(node: ModuleNode, modules: ModuleInstance[], name: string): ReadonlySet<ModuleInstance> {
    return this.where(node, modules, `provider ${name}`, (module) => this.provider(module, name));
  }

  /** Whether the keys of a block or module call may differ. */
  keys(module: ModuleInstance, then: Repeatable | undefined, now: Repeatable): boolean {
    const earlier = then && repetitionsOf(then);
    return !earlier || repetitionsOf(now).some((expression, at) => this.differs(module, earlier[at], expression));
  }

  /** Whether the settings of a provider, as a module names it, may differ. */
  provider(module: ModuleInstance, name: string): boolean {
    return this.once(module, `provider.${name}`, () => {
      const node = this.earlier.tree.nodes.get(module.node.address);
      const [then, now] = [node && providerConfigurationOf(node, name), providerConfigurationOf(module.node, name)];
      if (!then || !now) return then !== now;
      let home = module;
      while (home.parent && home.node !== now.node) home = home.parent;
      const isSame = then.node.address === now.node.address && then.name === now.name;
      return (
        !isSame || this.isRewritten(now.node, `provider.${now.name}`) || this.reaches(home, [...now.settings.values()])
      );
    });
  }

  output(module: ModuleInstance, name: string): boolean {
    const value = module.node.configuration.outputs.get(name)?.value;
    return this.once(
      module,
      `output.${name}`,
      () => this.isRewritten(module.node, `output.${name}`) || this.reaches(module, [value]),
    );
  }

  variable(module: ModuleInstance, name: string): boolean {
    return this.once(module, `var.${name}`, () => {
      if (this.isRewritten(module.node, `var.${name}`)) return true;
      return this.mayBeGivenAnother(module, name) && !this.hasSameValue(module, name);
    });
  }

  private where(
    node: ModuleNode,
    modules: ModuleInstance[],
    name: string,
    isEdited: (module: ModuleInstance) => boolean,
  ): ReadonlySet<ModuleInstance> {
    const byName = remember(this.byNode, node, () => new Map<string, ReadonlySet<ModuleInstance>>());
    return remember(byName, name, () => new Set(modules.filter(isEdited)));
  }

  private isKeptWhole(block: string): boolean {
    return this.run.outcomes.has(block) && this.run.outcomes.get(block) === this.earlier.outcomes.get(block);
  }

  /** The ids of nested blocks leave out their arguments' names, which the text has. */
  private idOf(expression: Expression): number | string | undefined {
    const { kind, place } = expression;
    return kind === "blocks" ? place?.file.text.slice(place.start, place.end) : this.ids.of(expression);
  }

  private mayBeGivenAnother({ parent, node }: ModuleInstance, name: string): boolean {
    if (!parent || !node.call) {
      const [then, now] = [this.earlier, this.run].map(({ evaluator }) => evaluator.revision.assignmentOf(name));
      return !then || !now
        ? then !== now
        : this.ids.of(then) !== this.ids.of(now) || this.reaches(this.run.tree.root, [now]);
    }
    const [then, input] = [this.earlier.tree.nodes.get(node.address)?.call, node.call.arguments.get(name)];
    const readsEach = traversalsIn([input]).some(({ root }) => root === "each");
    return this.differs(parent, then?.arguments.get(name), input) || (readsEach && this.keys(parent, then, node.call));
  }

  /** An edit to one entry of a map stops here for the module instances that take the other entries. */
  private hasSameValue(module: ModuleInstance, name: string): boolean {
    const twin = this.earlier.tree.modules.get(module.address);
    if (!twin) return false;
    const [then, now] = [variable(this.earlier.evaluator, twin, name), variable(this.run.evaluator, module, name)];
    const isMarkedAlike = [Mark.sensitive, Mark.unsure].every((mark) => hasMark(then, mark) === hasMark(now, mark));
    const isSame = now.known ? sameValue(then.value, now.value) : isSameTerm(then, now);
    return isSame && isMarkedAlike && sameType(typeOf(then), typeOf(now));
  }

  private reference(module: ModuleInstance, traversal: Traversal): boolean {
    const { kind, address, name, rest } = referenceOf(traversal);
    const { locals, resources } = module.node.configuration;
    if (kind === "variable") return this.variable(module, name);
    if (kind === "module") return this.call(module, name, rest.slice(0, 2).map(String));
    if (kind === "local")
      return this.once(
        module,
        address,
        () => this.isRewritten(module.node, address) || this.reaches(module, [locals.get(name)]),
      );
    const wasDeclared = this.earlier.tree.nodes.get(module.node.address)?.configuration.resources.has(address);
    const declared = resources.get(address);
    if (!declared) return !!wasDeclared;
    return this.once(module, address, () => {
      if (declared.mode === "ephemeral")
        return this.isRewritten(module.node, address) || this.reaches(module, [...declared.arguments.values()]);
      const now = this.run.outcomes.get(within(module.node.address, address))?.get(module.address);
      const then = this.outcomeThen(module, address);
      return !now || !then || !isSameOutcome(then, now);
    });
  }

  private call(module: ModuleInstance, name: string, steps: string[]): boolean {
    const now = module.node.configuration.calls.get(name);
    const then = this.earlier.tree.nodes.get(module.node.address)?.configuration.calls.get(name);
    if (!now) return true;
    const output = steps[now.count || now.forEach ? 1 : 0];
    const names =
      output === undefined
        ? [...new Set([...now.module.outputs.keys(), ...(then?.module.outputs.keys() ?? [])])]
        : [output];
    return this.once(module, `module.${name} ${output}`, () => {
      if (this.keys(module, then, now)) return true;
      const { byKey } = this.run.evaluator.objects.modulesOf(this.run.evaluator, {
        declaration: now,
        block: `module.${name}`,
        module,
      });
      return !byKey || [...byKey.values()].some((child) => names.some((one) => this.output(child, one)));
    });
  }

  private once(module: ModuleInstance, name: string, isEdited: () => boolean): boolean {
    const known = remember(this.named, module, () => new Map<string, boolean>());
    if (known.has(name) || this.depth > MAX_DEPTH) return known.get(name) ?? true;
    // The stand-in ends a circle of references.
    known.set(name, true);
    this.depth++;
    const result = isEdited();
    this.depth--;
    known.set(name, result);
    return result;
  }
}
