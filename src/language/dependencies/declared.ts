import { blockOf, within } from "../../model/address.ts";
import { append, groupBy, lazy, reachable, remember, unique } from "../../model/collections.ts";
import type { Repeatable, ResourceBlock } from "../../model/configuration.ts";
import type { Expression, Traversal } from "../../model/expression.ts";
import { referenceOf } from "../../model/reference.ts";
import { traversalsIn } from "../evaluate/names.ts";
import { providerConfigurationOf } from "../evaluate/provider-configuration.ts";
import type { ModuleNode, ModuleTree, ResourceInstance } from "../module-tree.ts";

/** A block, or something between blocks: a local, a variable, an output, a provider, a module's start or end. */
interface Vertex {
  node: ModuleNode;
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
  private readonly tree: ModuleTree;
  private readonly vertices = new Map<string, Vertex>();
  private readonly importsByBlock = lazy(() =>
    groupBy(this.tree.plan.configuration.refactorings, ({ to = "" }) => blockOf(to)),
  );
  private readonly removedByModule = lazy(() => {
    const removed = new Map<ModuleNode, string[]>();
    for (const [block, [first]] of this.tree.byBlock)
      if (first && !first.declaration && first.module.node.call) append(removed, first.module.node, block);
    return removed;
  });

  constructor(tree: ModuleTree) {
    this.tree = tree;
  }

  /** Each declared block, with the blocks directly before it. */
  all(): Map<string, string[]> {
    const blocks = new Map<string, string[]>();
    for (const node of this.tree.nodes.values()) {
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

  /** The nearest blocks that its provider is configured from. A removed block is taken to have used the default one. */
  behindProvider({ module, declaration, instance }: ResourceInstance): string[] {
    return nearestBlocks(this.provider(module.node, declaration?.provider ?? instance.provider));
  }

  /**
   * The edges of removed blocks, which only planning has. A removed block needs its provider and its module call, and
   * what takes a module whole needs the removed blocks in it.
   */
  whilePlanning(resource: ResourceInstance): string[] {
    const { module, declaration, localBlock } = resource;
    if (!declaration) return unique([...this.behindProvider(resource), ...nearestBlocks(this.start(module.node))]);
    if (this.removedByModule().size === 0) return [];
    const nearest = reachable(this.resource(module.node, localBlock, declaration).next(), untilBlocks);
    return [...nearest.keys()].flatMap(({ ends }) => (ends && this.removedByModule().get(ends)) ?? []);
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
    return remember(this.vertices, address, () => ({ node, block: isBlock ? address : undefined, next: lazy(next) }));
  }

  private targets(node: ModuleNode, expressions: Iterable<Expression | undefined>): Vertex[] {
    return traversalsIn(expressions).flatMap((traversal) => this.target(node, traversal));
  }

  private target(node: ModuleNode, traversal: Traversal): Vertex[] {
    const { kind, address, name } = referenceOf(traversal);
    const { resources, calls } = node.configuration;
    if (kind === "variable") return [this.variable(node, name)];
    if (kind === "local") return [this.local(node, name)];
    if (kind === "action") return [this.action(node, address.slice("action.".length))];
    if (kind === "module") return calls.has(name) ? [this.call(this.tree.childNode(node, name), traversal)] : [];
    const declaration = resources.get(address);
    return declaration ? [this.resource(node, address, declaration)] : [];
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
      ...this.imports(within(node.address, name)),
      ...this.provider(node, provider),
      ...this.start(node),
    ];
    return this.vertex(node, name, next, mode !== "ephemeral");
  }

  private variable(node: ModuleNode, name: string): Vertex {
    const { parent, call, configuration } = node;
    return this.vertex(node, `var.${name}`, () => [
      ...(parent ? this.targets(parent, [call?.arguments.get(name)]) : []),
      ...this.targets(node, configuration.variables.get(name)?.validations ?? []),
    ]);
  }

  private local(node: ModuleNode, name: string): Vertex {
    return this.vertex(node, `local.${name}`, () => this.targets(node, [node.configuration.locals.get(name)]));
  }

  private action(node: ModuleNode, name: string): Vertex {
    return this.vertex(node, `action.${name}`, () => [
      ...this.targets(node, node.configuration.actions?.get(name) ?? []),
      ...this.provider(node, name.replace(/_.*/s, "")),
    ]);
  }

  /** What the `import` blocks for this block read. Only the root module may have any. */
  private imports(block: string): Vertex[] {
    const reads = (this.importsByBlock().get(block) ?? []).flatMap(({ reads = [] }) => reads);
    return this.targets(this.tree.root.node, reads);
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
    const end = this.vertex(node, " end", () => {
      const own = [
        ...Array.from(resources, ([name, declaration]) => this.resource(node, name, declaration)),
        ...Array.from(outputs.keys(), (name) => this.output(node, name)),
      ];
      const children = Array.from(calls.keys(), (name) => this.end(this.tree.childNode(node, name)));
      return [...own, ...children, ...this.unreadInputs(node, own), ...(resources.size > 0 ? [] : this.start(node))];
    });
    end.ends = node;
    return end;
  }

  /** A module's end waits even for an input that nothing in the module reads. */
  private unreadInputs(node: ModuleNode, own: Vertex[]): Vertex[] {
    const { variables, calls } = node.configuration;
    const passedOn = [...calls.values()].flatMap((call) => [...call.arguments.values(), ...metaArguments(call)]);
    const read = reachable([...own, ...this.targets(node, passedOn)], (at) => (at.node === node ? at.next() : []));
    return Array.from(variables.keys(), (name) => this.variable(node, name)).filter((input) => !read.has(input));
  }

  private provider(from: ModuleNode, localName: string): Vertex[] {
    const configuration = providerConfigurationOf(from, localName);
    if (!configuration) return [];
    const { node, name, settings } = configuration;
    return [this.vertex(node, `provider ${name}`, () => this.targets(node, settings.values()))];
  }
}

const untilBlocks = (vertex: Vertex): Vertex[] => (vertex.block ? [] : vertex.next());

function nearestBlocks(starts: Vertex[]): string[] {
  return [...reachable(starts, untilBlocks).keys()].flatMap((vertex) => vertex.block ?? []).sort();
}
