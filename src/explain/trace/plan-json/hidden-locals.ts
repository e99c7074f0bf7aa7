import { dotted } from "../../../language/attributes.ts";
import { traversalsIn } from "../../../language/evaluate/names.ts";
import { output, variable } from "../../../language/evaluate/resolve.ts";
import { hasMark, Mark, type Term } from "../../../language/evaluate/term.ts";
import {
  isManaged,
  isPending,
  type ModuleInstance,
  type ModuleNode,
  type ResourceInstance,
} from "../../../language/module-tree.ts";
import type { FoundOrigin, Reach } from "../../../language/walk.ts";
import { append, lazy, remember, unique, uniqueBy } from "../../../model/collections.ts";
import { expressionsOf } from "../../../model/configuration.ts";
import type { Path } from "../../../model/path.ts";
import { referenceOf } from "../../../model/reference.ts";
import { hasUnknown, valueAt } from "../../../model/value.ts";
import type { Tracing } from "../../reasons/tracing.ts";
import { HiddenSources } from "./hidden-sources.ts";

/** Something unknown that a local of one module could name. */
interface Candidate {
  reach: Reach;
  words: string[];
  /** The plan says that it is read, and no visible reference reads it. */
  isUnclaimed: boolean;
}

export interface Likely {
  reach: Reach;
  score: number;
  /** More speaks for it than that it could be the one. */
  isSupported: boolean;
}

const WEIGHT = { unseenDependency: 5, unclaimed: 4, perSharedWord: 3, namesAttribute: 1 };
/** A local may name a variable that is given another local, and so on. */
const MAX_DEPTH = 3;

const wordsOf = (...names: Path): string[] => unique(names.flatMap((name) => String(name).split(/[_.-]+/)));
const spelling = ({ origin, route }: FoundOrigin): string => route[0]?.name ?? origin.site.name.join(".");
const keyOf = (local: FoundOrigin): string => `${local.origin.site.module.address} ${spelling(local)}`;

const instances = new WeakMap<Tracing, HiddenLocals>();

/** Guesses which unknown a local takes, from all that plan JSON shows of the local's readers and its module. */
export class HiddenLocals {
  private readonly tracing: Tracing;
  private readonly sources: HiddenSources;
  private readonly visibleNames = new Map<ModuleNode, Map<string, string[]>>();
  private readonly candidates = new Map<ModuleInstance, Candidate[]>();
  private readonly guesses = new Map<string, Likely[]>();

  static of(tracing: Tracing): HiddenLocals {
    return remember(instances, tracing, () => new HiddenLocals(tracing));
  }

  private constructor(tracing: Tracing) {
    this.tracing = tracing;
    this.sources = HiddenSources.of(tracing);
  }

  /** For each local, one instance of every block that reads it. */
  private readonly readers = lazy(() => {
    const readers = new Map<string, ResourceInstance[]>();
    for (const [resource] of this.tracing.tree.byBlock.values()) {
      for (const name of resource?.declaration?.arguments.keys() ?? []) {
        const term = resource && this.tracing.after.argument(resource, name);
        if (resource) for (const local of this.localsIn(term)) append(readers, keyOf(local), resource);
      }
    }
    return readers;
  });

  /** The likeliest unknown behind each local of a term, among the reaches that `fits` allows. */
  unknownsBehind(reader: ResourceInstance, term: Term, fits: (reach: Reach) => boolean): Likely[] {
    const locals = this.localsIn(term);
    const changing = locals.filter((local) => !this.isUnchanged(local));
    const likeliest = (local?: FoundOrigin): Likely[] => {
      const ranked = this.ranked(reader, local).filter(({ reach }) => fits(reach));
      return ranked.filter(({ score }) => score === ranked[0]?.score);
    };
    if (locals.length === 0) return likeliest();
    const found = unique((changing.length > 0 ? changing : locals).flatMap(likeliest));
    const distinct = uniqueBy(found, (one) => `${one.reach.resources[0]?.index} ${one.reach.path}`);
    return distinct.map((one) => ({ ...one, isSupported: one.isSupported && changing.length > 0 }));
  }

  /** What is written for the variables that only the locals of a term's modules can be reading. */
  unclaimedVariables(term: Term): FoundOrigin[] {
    const { after, everything } = this.tracing;
    return unique(this.localsIn(term).flatMap(({ origin }) => origin.module ?? [])).flatMap((module) =>
      [...module.node.configuration.variables.keys()]
        .filter((name) => !this.isVisible(module.node, "var", name))
        .flatMap((name) => everything.walk(variable(after, module, name)).origins),
    );
  }

  private localsIn(term: Term | undefined): FoundOrigin[] {
    if (!term || !hasMark(term, Mark.hidden)) return [];
    return this.tracing.everything.walk(term).origins.filter(({ origin }) => origin.kind === "hidden");
  }

  /** A local that an unchanged resource reads is known. */
  private isUnchanged(local: FoundOrigin): boolean {
    const { pendingBlocks } = this.tracing.tree;
    const stays = (reader: ResourceInstance): boolean =>
      isManaged(reader) && reader.instance.planned && !pendingBlocks.has(reader.block);
    return !!this.readers().get(keyOf(local))?.some(stays);
  }

  /** What a local, or else a dynamic block, may take, the likeliest first. */
  private ranked(reader: ResourceInstance, local: FoundOrigin | undefined): Likely[] {
    const module = local?.origin.module ?? reader.module;
    return remember(this.guesses, `${reader.block} ${module.address} ${local && spelling(local)}`, () => {
      const blocks = unique([reader, ...((local && this.readers().get(keyOf(local))) ?? [])].map(({ block }) => block));
      const words = local ? wordsOf(spelling(local)) : [];
      const { recovered } = this.tracing.dependencies;
      const scored = this.candidatesIn(module).flatMap(({ reach, words: own, isUnclaimed }) => {
        const source = reach.resources[0]?.block ?? "";
        if (!blocks.every((block) => this.sources.possibleBlocks(block).has(source))) return [];
        const support =
          WEIGHT.unseenDependency * Number(blocks.some((block) => recovered.get(block)?.includes(source))) +
          WEIGHT.unclaimed * Number(isUnclaimed) +
          WEIGHT.perSharedWord * own.filter((word) => words.includes(word)).length;
        const score = support + WEIGHT.namesAttribute * Number(reach.path.length > 0);
        return [{ reach, score, isSupported: support > WEIGHT.unclaimed }];
      });
      return scored.sort((a, b) => b.score - a.score);
    });
  }

  /** A local can name the resources of its module, its variables, and the outputs of the modules that it calls. */
  private candidatesIn(module: ModuleInstance): Candidate[] {
    return remember(this.candidates, module, () => this.nameable(module, new Set([module])));
  }

  private nameable(module: ModuleInstance, entered: Set<ModuleInstance>): Candidate[] {
    const { after, everything } = this.tracing;
    const passedOn = (term: Term, head: string, name: string): Candidate[] => {
      const isUnclaimed = !this.isVisible(module.node, head, name);
      const words = wordsOf(head.replace(/^(var|module\.)/, ""), name);
      const direct = everything.walk(term).reaches.filter(({ effect }) => effect === "unknown");
      const further = this.localsIn(term).flatMap(({ origin: { module: other } }) =>
        other && !entered.has(other) && entered.size < MAX_DEPTH
          ? this.nameable(other, new Set([...entered, other]))
          : [],
      );
      return [
        ...direct.map((reach) => ({ reach: { ...reach, route: [] }, words, isUnclaimed })),
        ...further.map((inner) => ({ ...inner, isUnclaimed: isUnclaimed && inner.isUnclaimed })),
      ];
    };
    const children = [...module.children.values()].flatMap((calls) => [...calls.values()]);
    return [
      ...[...module.blocks.values()].flatMap((resources) => this.unknownAttributes(resources.filter(isPending))),
      ...[...module.node.configuration.variables.keys()].flatMap((name) =>
        passedOn(variable(after, module, name), "var", name),
      ),
      ...children.flatMap((child) =>
        [...child.node.configuration.outputs.keys()].flatMap((name) =>
          passedOn(output(after, child, name), `module.${child.name}`, name),
        ),
      ),
    ];
  }

  private unknownAttributes(pending: ResourceInstance[]): Candidate[] {
    const byPath = new Map<string, { path: Path; resources: ResourceInstance[] }>();
    for (const resource of pending) {
      const paths = this.tracing.tree.plan.relevantAttributes ? this.sources.relevantIn(resource) : [[]];
      for (const path of paths.filter((listed) => hasUnknown(valueAt(resource.instance.after, listed))))
        remember(byPath, path.join("\0"), () => ({ path, resources: [] })).resources.push(resource);
    }
    return Array.from(byPath.values(), ({ path, resources }) => {
      const [{ module, localBlock, instance }] = resources as [ResourceInstance];
      return {
        reach: { effect: "unknown", resources: unique(resources), path, route: [], role: "content" },
        words: wordsOf(instance.name, instance.type.replace(/^[^_]*_(data$)?/, ""), ...path),
        isUnclaimed: !this.isVisible(module.node, localBlock, dotted(path)),
      };
    });
  }

  /** Whether the module has a visible reference to `head` that ends in `tail`; a key may stand between them. */
  private isVisible(node: ModuleNode, head: string, tail: string): boolean {
    const tails = remember(this.visibleNames, node, () => {
      const found = new Map<string, string[]>();
      for (const traversal of traversalsIn(expressionsOf(node.configuration))) {
        const { address: localBlock, rest } = referenceOf(traversal);
        if (traversal.root === "var") append(found, "var", String(traversal.steps[0]));
        else append(found, localBlock, dotted(rest));
      }
      return found;
    });
    return !!tails.get(head)?.some((other) => other === tail || other.endsWith(`.${tail}`));
  }
}
