import { within } from "../../model/address.ts";
import { lazy, reachable, remember } from "../../model/collections.ts";
import type { Repeatable, ResourceBlock } from "../../model/configuration.ts";
import type { Expression, Traversal } from "../../model/expression.ts";
import type { Estate, ModuleNode } from "../estate.ts";
import { resourceNamed, traversalsIn } from "../evaluate/names.ts";

/** A block, or something between blocks: a local, a variable, an output, a provider, a module's start or end. */
interface Vertex {
  block?: string;
  /** Set on a module's end. */
  ends?: ModuleNode;
  next(): Vertex[];
}

function metaArguments({ count, forEach, enabled, dependsOn }: Repeatable): (Expression | undefined)[] {
  return [count, forEach, enabled, ...dependsOn];
}

/** The order that the configuration asks for, blind to keys and attributes as Terraform's own graph is. */
export class DeclaredDependencies {
  private readonly estate: Estate;
  private readonly vertices = new Map<string, Vertex>();

  constructor(estate: Estate) {
    this.estate = estate;
  }

  /** Each declared block, with the blocks directly before it. */
  all(): Map<string, string[]> {
    const blocks = new Map<string, string[]>();
    for (const node of this.estate.nodes.values()) {
      for (const [name, declaration] of node.configuration.resources) {
        const { block, next } = this.resource(node, name, declaration);
        if (block)
          blocks.set(
            block,
            nearestBlocks(next()).filter((other) => other !== block),
          );
      }
    }
    return blocks;
  }

  /** The nearest blocks that these expressions lead to. */
  behind(node: ModuleNode, expressions: (Expression | undefined)[]): string[] {
    return nearestBlocks(this.targets(node, expressions));
  }

  /** The modules whose end lies upstream of an expression, at any distance. */
  modulesBehind(node: ModuleNode, expression: Expression): ModuleNode[] {
    return [...reachable(this.targets(node, [expression]), (vertex) => vertex.next()).keys()].flatMap(
      ({ ends }) => ends ?? [],
    );
  }

  /** The module that a reference takes whole, naming none of its outputs. */
  wholeModule(node: ModuleNode, traversal: Traversal): ModuleNode | undefined {
    return this.target(node, traversal)[0]?.ends;
  }

  private vertex(node: ModuleNode, name: string, next: () => Vertex[], isBlock = false): Vertex {
    const address = within(node.address, name);
    return remember(this.vertices, address, () => ({ block: isBlock ? address : undefined, next: lazy(next) }));
  }

  private targets(node: ModuleNode, expressions: Iterable<Expression | undefined>): Vertex[] {
    return traversalsIn(expressions).flatMap((traversal) => this.target(node, traversal));
  }

  private target(node: ModuleNode, traversal: Traversal): Vertex[] {
    const name = String(traversal.steps[0]);
    const { locals, resources, calls } = node.configuration;
    if (traversal.root === "var") return [this.variable(node, name)];
    if (traversal.root === "local")
      return [this.vertex(node, `local.${name}`, () => this.targets(node, [locals.get(name)]))];
    if (traversal.root === "module")
      return calls.has(name) ? [this.call(this.estate.childNode(node, name), traversal)] : [];
    const { localBlock } = resourceNamed(traversal);
    const declaration = resources.get(localBlock);
    return declaration ? [this.resource(node, localBlock, declaration)] : [];
  }

  private resource(node: ModuleNode, name: string, declaration: ResourceBlock): Vertex {
    const { arguments: values, replaceTriggeredBy, conditions, provisioning, provider, mode } = declaration;
    const expressions = [
      ...values.values(),
      ...metaArguments(declaration),
      ...replaceTriggeredBy,
      ...conditions,
      ...provisioning,
    ];
    const next = (): Vertex[] => [
      ...this.targets(node, expressions),
      ...this.provider(node, provider),
      ...this.start(node),
    ];
    return this.vertex(node, name, next, mode !== "ephemeral");
  }

  private variable(node: ModuleNode, name: string): Vertex {
    const { parent, call } = node;
    return this.vertex(node, `var.${name}`, () => (parent ? this.targets(parent, [call?.arguments.get(name)]) : []));
  }

  private output(node: ModuleNode, name: string): Vertex {
    const declared = node.configuration.outputs.get(name);
    const expressions = declared ? [declared.value, ...declared.dependsOn, ...declared.conditions] : [];
    return this.vertex(node, `output.${name}`, () => this.targets(node, expressions));
  }

  /** One output if the reference names it; otherwise the module's end, which waits for all that is in it. */
  private call(node: ModuleNode, { steps }: Traversal): Vertex {
    const keyed = node.call?.count ?? node.call?.forEach;
    const name = steps.slice(keyed ? 2 : 1, 3).find((step) => node.configuration.outputs.has(String(step)));
    if (name === undefined) return this.end(node);
    return this.vertex(node, `output.${name} from outside`, () => [
      this.output(node, String(name)),
      ...this.start(node),
    ]);
  }

  private start(node: ModuleNode): Vertex[] {
    const { parent, call } = node;
    if (!parent || !call) return [];
    return [
      this.vertex(parent, `module.${call.name} start`, () => [
        ...this.targets(parent, metaArguments(call)),
        ...this.start(parent),
      ]),
    ];
  }

  private end(node: ModuleNode): Vertex {
    const { resources, outputs, calls } = node.configuration;
    const end = this.vertex(node, " end", () => [
      ...Array.from(resources, ([name, declaration]) => this.resource(node, name, declaration)),
      ...Array.from(outputs.keys(), (name) => this.output(node, name)),

      ...Array.from(calls.keys(), (name) => this.end(this.estate.childNode(node, name))),
    ]);
    end.ends = node;
    return end;
  }

  private provider(node: ModuleNode, name: string): Vertex[] {
    const settings = node.configuration.providers.get(name);
    if (settings?.size) return [this.vertex(node, `provider ${name}`, () => this.targets(node, settings.values()))];
    return node.parent ? this.provider(node.parent, node.call?.providers.get(name) ?? name) : [];
  }
}

function nearestBlocks(starts: Vertex[]): string[] {
  const reached = reachable(starts, (vertex) => (vertex.block ? [] : vertex.next()));
  return [...reached.keys()].flatMap((vertex) => vertex.block ?? []).sort();
}
