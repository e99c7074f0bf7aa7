import { remember } from "../../model/collections.ts";
import type { Place } from "../../model/expression.ts";
import { inputsOf } from "./inputs.ts";
import type { ModuleScope } from "./scopes.ts";
import type { Input, Selection } from "./selection.ts";

/** `whole`: a value may be a secret itself. `piece`: it may only go into a longer text or a computation that is one. */
export type Share = "whole" | "piece";

/** A stretch of source that could flow into a secret: the literals in it, or a key, which is masked as it stands. */
export interface SecretPlace {
  place: Place;
  share: Share;
  isKey?: boolean;
}

export interface FlowNode extends Selection {
  inputs: { node: FlowNode; role: Input["role"] }[];
  readers: { node: FlowNode; role: Input["role"] }[];
  /** Found forwards: it is made from a secret (`same`), or it is a collection that holds one. */
  secret?: "same" | "member";
  /** Found backwards: it could flow into a secret. */
  share?: Share;
}

/** Past these limits a selection widens, which masks more and keeps the work in proportion to the source. */
const MAX_SELECTOR_LENGTH = 10;
const MAX_SELECTORS = 200;

/** The selections of one configuration tree, each linked to those that it may take its value from. */
export class FlowGraph {
  readonly nodes: FlowNode[] = [];
  private readonly byScope = new Map<ModuleScope, Map<Selection["of"], Map<string, FlowNode>>>();
  private linked = 0;

  /** Adds a selection and all that lies behind it. */
  add(selection: Selection): FlowNode {
    const added = this.nodeOf(selection);
    for (let node = this.nodes[this.linked]; node; node = this.nodes[++this.linked]) this.link(node);
    return added;
  }

  nodesOf(scope: ModuleScope, of: Selection["of"]): FlowNode[] {
    return [...(this.byScope.get(scope)?.get(of)?.values() ?? [])];
  }

  /** Passes `secret` on from the declared secrets to all that reads them. */
  spreadForwards(): void {
    const waiting = this.nodes.filter((node) => node.secret);
    for (const { secret, readers } of waiting) {
      for (const { node, role } of readers) {
        const passed = role === "piece" ? "same" : role === "member" ? "member" : secret;
        if (node.secret === "same" || node.secret === passed) continue;
        node.secret = passed;
        waiting.push(node);
      }
    }
  }

  /** Sets `share` on a selection and on all that it may take its value from. */
  spreadBackwards(start: FlowNode, startShare: Share): void {
    const waiting: [FlowNode, Share][] = [[start, startShare]];
    for (const [reached, share] of waiting) {
      if (reached.share === "whole" || reached.share === share) continue;
      reached.share = share;
      for (const { node, role } of reached.inputs) waiting.push([node, role === "piece" ? role : share]);
    }
  }

  private nodeOf({ scope, of, selector: wanted }: Selection): FlowNode {
    const inScope = remember(this.byScope, scope, () => new Map());
    const known: Map<string, FlowNode> = remember(inScope, of, () => new Map());
    const keyOf = (selector: Selection["selector"]): string => selector.map(String).join("\0");
    const short = wanted.slice(0, MAX_SELECTOR_LENGTH);
    const selector = known.size < MAX_SELECTORS || known.has(keyOf(short)) ? short : short.slice(0, 1);
    return remember(known, keyOf(selector), () => {
      const node = { scope, of, selector, inputs: [], readers: [] };
      this.nodes.push(node);
      return node;
    });
  }

  private link(reader: FlowNode): void {
    const { inputs, secret } = inputsOf(reader);
    reader.secret = secret;
    for (const input of inputs) {
      const node = this.nodeOf(input);
      reader.inputs.push({ node, role: input.role });
      node.readers.push({ node: reader, role: input.role });
    }
  }
}
