import { within } from "../../model/address.ts";
import { reachable } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import type { Expression, Place } from "../../model/expression.ts";
import type { Path } from "../../model/path.ts";
import type { Value } from "../../model/value.ts";
import { mayBeSecret } from "../credentials.ts";
import { type Call, readsFile } from "./calls.ts";
import { FlowGraph, type FlowNode, type SecretPlace, type Share } from "./graph.ts";
import { SecretKeys } from "./keys.ts";
import { type ModuleScope, scopesOf, syntaxOf } from "./scopes.ts";
import { DECODED, expressionOf, type Selector, STRINGS, stepsToReach } from "./selection.ts";
import { declaredSecrets, digests, hasSecretResults, namedSecrets } from "./sinks.ts";

export type { SecretPlace, Share };

/** A call of `file`, `templatefile` or the like, whose result could flow into a secret. */
export interface SecretFile {
  call: Call;
  /** For a path into the file's JSON or YAML. The empty path asks about any of its text. */
  shareAt(path: Path): Share | undefined;
}

function strongestShare(nodes: FlowNode[], path: Path): Share | undefined {
  const shares = nodes.filter(({ selector }) => stepsToReach(selector, path) !== undefined).map(({ share }) => share);
  return shares.includes("whole") ? "whole" : shares.find((share) => share);
}

/**
 * All that could flow into a sensitive value in one configuration tree, whichever branch a plan takes. It goes by
 * syntax alone, so it works as well on a configuration that has no plan.
 */
export class SecretFlow {
  readonly places: SecretPlace[];
  readonly files: SecretFile[];
  /** The literals that are given directly to something sensitive. */
  readonly values: Value[];
  private readonly graph = new FlowGraph();
  private readonly scopes: Map<string, ModuleScope>;
  private readonly marked: (block: string) => Path[];
  private readonly keys: SecretKeys;

  /** `marked` gives a block's sensitive attributes beyond those of its schema, by its address without keys. */
  constructor(configuration: ModuleConfiguration, marked: (block: string) => Path[] = () => []) {
    const { graph } = this;
    this.marked = marked;
    this.scopes = scopesOf(configuration, marked);
    const scopes = [...this.scopes.values()];
    this.keys = new SecretKeys(graph, scopes);
    const declared = scopes.flatMap(declaredSecrets).map((selection) => graph.add(selection));
    const named = scopes.flatMap(namedSecrets).map((selection) => graph.add(selection));
    for (const node of [...declared, ...named]) graph.spreadBackwards(node, "whole");
    for (const selection of scopes.flatMap(digests)) graph.spreadBackwards(graph.add(selection), "piece");
    if (declared.length > 0 || scopes.some(hasSecretResults)) this.followSecrets(scopes);
    const reached = graph.nodes.filter((node) => node.share);
    for (const node of reached) this.keys.hideWrittenKeys(node);
    this.places = [...reached.flatMap(placeOf), ...this.keys.places];
    this.files = this.filesAmong(reached);
    this.values = declared.flatMap(directValues);
  }

  /** Whether a root variable's value at a path could flow into a secret, or holds a part that could. */
  shareOfVariable(name: string, path: Path = []): Share | undefined {
    const root = this.scopes.get("");
    const declared = root?.configuration.variables.get(name);
    return root && declared && strongestShare(this.graph.nodesOf(root, declared), path);
  }

  /**
   * Cuts a path short of the first key that is a secret. The path starts with `var`, `local` or `output` and a name,
   * or with the name of an argument of `block`.
   */
  publicPath(module: string, path: Path, block?: string): Path {
    const scope = this.scopes.get(module);
    const marks = block ? this.marked(within(module, block)) : [];
    const ends = marks.map((mark) => stepsToReach(mark, path) ?? path.length);
    const short = path.slice(0, Math.max(1, Math.min(path.length, ...ends)));
    return scope ? this.keys.publicPath(scope, short, block) : short;
  }

  /** A reference such as `var.tokens["…"]`, without the key of a secret that it may name. */
  publicReference(name: string, place: Place | undefined): string {
    return this.keys.publicReference(name, place);
  }

  /** What stands in for a secret, is joined to one or is compared with one, is a secret too. */
  private followSecrets(scopes: ModuleScope[]): void {
    const { graph } = this;
    const written = scopes.flatMap((scope) =>
      syntaxOf(scope).expressions.flatMap((of) =>
        of.kind === "literal" ? [] : graph.add({ scope, of, selector: [] }),
      ),
    );
    graph.spreadForwards();
    const secret = written.filter((node) => node.secret === "same");
    for (const node of secret) graph.spreadBackwards(node, "whole");
    for (const node of comparisonsWith(graph.nodes.filter(({ share }) => share === "whole")))
      graph.spreadBackwards(node, "whole");
    for (const node of written) this.keys.hideLookup(node);
    this.keys.hideReferenceSteps(secret);
  }

  private filesAmong(reached: FlowNode[]): SecretFile[] {
    return reached.flatMap((node) => {
      const call = expressionOf(node);
      if (call?.kind !== "call" || !readsFile(call)) return [];
      const nodes = this.graph.nodesOf(node.scope, call).filter(({ share }) => share);
      const shareAt = (path: Path): Share | undefined => strongestShare(nodes, path);
      return node === nodes[0] ? [{ call, shareAt }] : [];
    });
  }
}

/** A value that is passed to something sensitive elsewhere is given away by what it is compared with. */
function comparisonsWith(secrets: FlowNode[]): FlowNode[] {
  const copies = reachable(secrets, ({ readers }) =>
    readers.flatMap(({ node, role }) => (role === "same" ? node : [])),
  );
  return [...copies.keys()].filter((node) => expressionOf(node)?.kind === "binary");
}

function isSelected(expression: Expression, [step]: Selector): boolean {
  // A bag of references is all that is left of source that would not parse.
  if (expression.kind !== "literal") return expression.kind === "references";
  if (step === STRINGS) return typeof expression.value === "string" && mayBeSecret(expression.value);
  return step === undefined || step === DECODED;
}

function placeOf(node: FlowNode): SecretPlace[] {
  const expression = expressionOf(node);
  const { share, selector } = node;
  return share && expression?.place && isSelected(expression, selector) ? [{ place: expression.place, share }] : [];
}

function directValues(node: FlowNode): Value[] {
  const written = expressionOf(node);
  const isWrapper = !written || written.kind === "blocks" || (written.kind === "call" && written.name === "sensitive");
  if (isWrapper) return node.inputs.flatMap((input) => directValues(input.node));
  return written.kind === "literal" && node.selector.length === 0 ? [written.value] : [];
}
