import { blocksByAddress } from "../../language/edits/blocks.ts";
import type { Edit } from "../../language/edits/edit.ts";
import type { Edits } from "../../language/edits/index.ts";
import type { ComparedModule } from "../../language/edits/modules.ts";
import { everyPart, readsFile, traversalsIn } from "../../language/evaluate/names.ts";
import { within } from "../../model/address.ts";
import type { Block } from "../../model/body.ts";
import { reachable, remember, unique } from "../../model/collections.ts";
import type { Arguments, Expression, Traversal } from "../../model/expression.ts";
import { referenceOf } from "../../model/reference.ts";
import { argumentsOf } from "../../read/source/arguments.ts";

/** An argument of a block, or all of its arguments, in a module call. */
export interface ConfigurationPart {
  module: string;
  block: string;
  argument?: string;
}

/** What some arguments are made from on either side, without passing through a managed resource. */
export interface Upstream {
  edits: Edit[];
  modules: ComparedModule[];
  /** The names of root variables. */
  variables: string[];
  readsFiles: boolean;
  /** What it reads that differs from one folder or machine to the next, such as `path.cwd`. */
  machine?: string;
}

interface Node extends ConfigurationPart {
  next?: Node[];
  readsFiles?: boolean;
  machine?: string;
}

const REPETITIONS = ["count", "for_each", "lifecycle"];
/** These give a variable or output no value. */
const WITHOUT_VALUE = new Set(["description", "validation", "precondition", "depends_on"]);

const blockArguments = new WeakMap<Block, Arguments>();

export const repetitionsOf = (module: string, block: string): ConfigurationPart[] =>
  REPETITIONS.map((argument) => ({ module, block, argument }));

/** Follows references by syntax alone, to find the few edits that are worth trying on a value. */
export class EditReach {
  private readonly edits: Edits;
  private readonly nodes = new Map<string, Node>();
  private readonly results = new Map<string, Upstream>();

  constructor(edits: Edits) {
    this.edits = edits;
  }

  of(positions: ConfigurationPart[]): Upstream {
    return remember(this.results, positions.map(keyOf).join(), () => {
      const starts = positions.map((position) => this.nodeAt(position));
      const nodes = [...reachable(starts, (node) => this.nextOf(node)).keys()];
      const variables = nodes.flatMap(({ module, block }) =>
        !module && block.startsWith("var.") ? block.slice(4) : [],
      );
      const given = variables.flatMap((name) => this.edits.variables.byName.get(name)?.edits ?? []);
      return {
        edits: unique([...nodes.flatMap((node) => this.editsAt(node)), ...given]),
        modules: unique(nodes.flatMap(({ module }) => this.edits.modules.get(module) ?? [])),
        variables,
        readsFiles:
          nodes.some((node) => node.readsFiles) ||
          variables.some((name) => this.edits.variables.byName.get(name)?.readsFiles),
        machine: nodes.find((node) => node.machine)?.machine,
      };
    });
  }

  /** What an expression that is written in a block refers to. */
  referencesIn(expressions: (Expression | undefined)[], at: ConfigurationPart): ConfigurationPart[] {
    return traversalsIn(expressions).flatMap((part) => this.referredTo(part, at));
  }

  private nodeAt(position: ConfigurationPart): Node {
    return remember(this.nodes, keyOf(position), () => ({ ...position }));
  }

  private counts({ block, argument }: ConfigurationPart, name: string | number | undefined): boolean {
    if (name === undefined) return true;
    return argument === undefined ? block.startsWith("local.") || !WITHOUT_VALUE.has(String(name)) : name === argument;
  }

  private editsAt(position: ConfigurationPart): Edit[] {
    const edits = this.edits.modules.get(position.module)?.edits.editsTo(position.block) ?? [];
    return edits.filter(({ path }) => this.counts(position, path[0]));
  }

  private nextOf(node: Node): Node[] {
    if (node.next) return node.next;
    const { module, block } = node;
    const edits = this.edits.modules.get(module)?.edits;
    const sides = edits
      ? [
          blocksByAddress(edits.earlier).get(edits.renamed.get(block) ?? block),
          blocksByAddress(edits.current).get(block),
        ]
      : [];
    const expressions = unique(sides)
      .flatMap((side) => (side ? [...remember(blockArguments, side, () => argumentsOf(side))] : []))
      .flatMap(([name, expression]) => (this.counts(node, name) ? expression : []));
    const [, parent = "", call] = /^(?:(.*)\.)?(module\.[^.]+)$/.exec(module) ?? [];
    const input = call && block.startsWith("var.") ? [{ module: parent, block: call, argument: block.slice(4) }] : [];
    node.readsFiles = expressions.some(readsFile);
    node.machine = expressions.map(machineIn).find(Boolean);
    node.next = unique([...this.referencesIn(expressions, node), ...input].map((position) => this.nodeAt(position)));
    return node.next;
  }

  private referredTo(traversal: Traversal, { module, block }: ConfigurationPart): ConfigurationPart[] {
    const { kind, address: call, rest } = referenceOf(traversal);
    if (traversal.root === "each") return [{ module, block, argument: "for_each" }];
    if (kind === "variable" || kind === "local" || /^(data|ephemeral)$/.test(traversal.root))
      return [{ module, block: call }];
    if (kind !== "module") return [];
    const child = this.edits.modules.get(within(module, call))?.edits;
    const outputs = unique([child?.earlier, child?.current].flatMap((side) => [...(side?.outputs.keys() ?? [])]));
    const named = outputs.filter((name) => rest[0] === name || rest[1] === name);
    return [
      ...repetitionsOf(module, call),
      ...(named.length > 0 ? named : outputs).map((name) => ({
        module: within(module, call),
        block: `output.${name}`,
      })),
    ];
  }
}

function machineName(part: Expression): string | undefined {
  if (part.kind === "call") return /^(abspath|pathexpand)$/.test(part.name) ? `${part.name}()` : undefined;
  return part.kind === "traversal" && referenceOf(part).address === "path.cwd" ? "path.cwd" : undefined;
}

const machines = new WeakMap<Expression, string>();
const machineIn = (whole: Expression): string | undefined =>
  remember(machines, whole, () => everyPart([whole]).map(machineName).find(Boolean) ?? "") || undefined;

function keyOf({ module, block, argument = "" }: ConfigurationPart): string {
  return `${module} ${block} ${argument}`;
}
