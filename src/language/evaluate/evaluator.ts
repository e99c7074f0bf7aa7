import type { InstanceKey } from "../../model/address.ts";
import { remember } from "../../model/collections.ts";
import type { Expression, Traversal } from "../../model/expression.ts";
import type { Value } from "../../model/value.ts";
import type { ModuleInstance, ModuleTree, ResourceInstance } from "../module-tree.ts";
import { type Declarations, plannedRevision, type Revision } from "../revision/index.ts";
import { child, keyAndValue } from "./access.ts";
import type { DeclaredBlock } from "./declared-block.ts";
import { type Context, evaluate, type Surroundings } from "./expressions.ts";
import { keyIn } from "./instances.ts";
import { counted } from "./numbers/arithmetic.ts";
import type { Objects } from "./objects.ts";
import type { Site } from "./origin.ts";
import { resolve } from "./resolve.ts";
import { giveUp, object, plain, type Term } from "./term.ts";

const MAX_NESTING = 300;
const BASE_FUEL = 3_000_000;
export const FUEL_PER_INSTANCE = 2_000;
const NO_BINDINGS: ReadonlyMap<string, Term> = new Map();

/** Asks for a named value to be evaluated first, from an empty stack. */
class TooDeep {
  readonly resume: () => Term;
  constructor(resume: () => Term) {
    this.resume = resume;
  }
}

/** Evaluates a revision of the configuration against one set of objects. */
export class Evaluator implements Surroundings {
  readonly tree: ModuleTree;
  readonly objects: Objects;
  readonly revision: Revision;
  depth = 0;
  fuel: number;
  readonly constants: Map<Expression, Term>;
  private readonly caches = new Map<ModuleInstance, Map<Expression, Term>>();
  private readonly namedTerms = new Map<ModuleInstance, Map<string, Term>>();

  /** `constants` are the same in any revision and on any objects, so evaluators of one tree may share them. */
  constructor(
    tree: ModuleTree,
    objects: Objects,
    revision: Revision = plannedRevision(tree.plan),
    constants = new Map<Expression, Term>(),
  ) {
    this.constants = constants;
    this.tree = tree;
    this.objects = objects;
    this.revision = revision;
    this.fuel = BASE_FUEL + FUEL_PER_INSTANCE * tree.resources.length;
  }

  resolve(traversal: Traversal, module: ModuleInstance): Term {
    return resolve(this, traversal, module);
  }

  cacheFor(module: ModuleInstance): Map<Expression, Term> {
    return remember(this.caches, module, () => new Map());
  }

  configurationOf(module: ModuleInstance): Declarations {
    return this.revision.configurationOf(module.node);
  }

  /** A resource block or module call, as this revision declares it. */
  blockAt(module: ModuleInstance, block: string): DeclaredBlock | undefined {
    const { calls, resources } = this.configurationOf(module);
    const declaration = block.startsWith("module.") ? calls.get(block.slice("module.".length)) : resources.get(block);
    return declaration && { declaration, block, module };
  }

  /** Gives a literal another value. Call it before anything is evaluated. */
  assume(literal: Expression, value: Value): void {
    this.constants.set(literal, plain(value));
  }

  /** A local, variable, output or the like, evaluated once. */
  named(module: ModuleInstance, name: string, compute: () => Term): Term {
    const terms = remember(this.namedTerms, module, () => new Map<string, Term>());
    const known = terms.get(name);
    if (known) return known;
    const resume = (): Term => {
      const term = compute();
      terms.set(name, term);
      return term;
    };
    // The stand-in ends a circle of references.
    terms.set(name, giveUp());
    if (this.depth > MAX_NESTING) throw new TooDeep(resume);
    try {
      return this.settle(resume);
    } catch (interruption) {
      terms.delete(name);
      throw interruption;
    }
  }

  evaluateSite(site: Site & { expression: Expression }, module: ModuleInstance, bindings = NO_BINDINGS): Term {
    const context: Context = { around: this, module, site, bindings };
    return this.settle(() => evaluate(site.expression, context));
  }

  /** An expression written in a block, as one of its instances sees it. */
  evaluateIn(declaredBlock: DeclaredBlock, key: InstanceKey, name: string, expression: Expression): Term {
    const { block, module } = declaredBlock;
    const role = block.startsWith("module.") ? "input" : "argument";
    const site = { role, name: [name], block, module: module.node, expression } as const;
    return this.evaluateSite(site, module, this.bindingsFor(declaredBlock, key));
  }

  argument(resource: ResourceInstance, name: string): Term | undefined {
    const declaredBlock = this.blockAt(resource.module, resource.localBlock);
    const expression = declaredBlock?.declaration.arguments.get(name);
    return (
      declaredBlock &&
      expression &&
      this.evaluateIn(declaredBlock, keyIn(this, declaredBlock, resource), name, expression)
    );
  }

  /** The value of `count`, `for_each` or `enabled`. */
  repetition(declaredBlock: DeclaredBlock): Term | undefined {
    const { count, forEach, enabled } = declaredBlock.declaration;
    const name = count ? "count" : forEach ? "for_each" : "enabled";
    const expression = count ?? forEach ?? enabled;
    return expression && this.evaluateIn(declaredBlock, undefined, name, expression);
  }

  private bindingsFor(declaredBlock: DeclaredBlock, key: InstanceKey): ReadonlyMap<string, Term> {
    if (key === undefined) return NO_BINDINGS;
    if (typeof key === "number") return new Map([["count", object(new Map([["index", counted(key)]]))]]);
    const collection = this.repetition(declaredBlock);
    const value = !collection || Array.isArray(collection.value) ? plain(key) : child(collection, key);
    return new Map([["each", keyAndValue(plain(key), value)]]);
  }

  /** Runs `compute` so that a chain of thousands of locals cannot overflow the stack. */
  private settle(compute: () => Term): Term {
    if (this.depth > 0) return compute();
    const waiting: (() => Term)[] = [];
    for (let task = compute; ; ) {
      try {
        this.depth = 1;
        const term = task();
        const next = waiting.pop();
        if (!next) return term;
        task = next;
      } catch (interruption) {
        if (!(interruption instanceof TooDeep)) throw interruption;
        waiting.push(task);
        task = interruption.resume;
      } finally {
        this.depth = 0;
      }
    }
  }
}
