import { iterationOf, keyAndValue } from "../language/evaluate/access.ts";
import type { Evaluator } from "../language/evaluate/evaluator.ts";
import type { Term } from "../language/evaluate/term.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { blockOf, type InstanceKey } from "../model/address.ts";
import type { Block } from "../model/body.ts";
import { groupBy, remember } from "../model/collections.ts";
import type { Expression } from "../model/expression.ts";
import { sameValue, type Value } from "../model/value.ts";
import { addressOf } from "../read/source/decode.ts";

/** What each address imports. Undefined where the addresses cannot be worked out. */
type Imported = Map<string, Value> | undefined;

/** The `import` blocks of a root module. */
class ImportBlocks {
  private readonly evaluator: Evaluator;
  private readonly byBlock: Map<string, Block[]>;
  private readonly imported = new Map<string, Imported>();

  constructor(evaluator: Evaluator) {
    this.evaluator = evaluator;
    const blocks = evaluator.tree.plan.configuration.blocks.filter(({ type }) => type === "import");
    this.byBlock = groupBy(blocks, ({ attributes }) => blockOf(addressOf(attributes.get("to")) ?? ""));
  }

  names(block: string): boolean {
    return this.byBlock.has(block);
  }

  into(block: string): Imported {
    return remember(this.imported, block, () => {
      const entries = (this.byBlock.get(block) ?? []).map((one) => this.entriesOf(one));
      return entries.every((found) => !!found) ? new Map(entries.flat()) : undefined;
    });
  }

  private entriesOf({ attributes }: Block): [string, Value][] | undefined {
    const { root } = this.evaluator.tree;
    const termOf = (expression: Expression, each?: Term): Term =>
      this.evaluator.evaluateSite(
        { role: "argument", name: ["import"], module: root.node, expression },
        root,
        each && new Map([["each", each]]),
      );
    const [forEach, id] = [attributes.get("for_each"), attributes.get("id") ?? attributes.get("identity")];
    const turns = forEach ? iterationOf(termOf(forEach))?.map((pair) => keyAndValue(...pair)) : [undefined];
    let isKnown = !!turns;
    const entries = (turns ?? []).map((each): [string, Value] => {
      const keyOf = (key: Expression): InstanceKey => {
        const { known, value } = termOf(key, each);
        isKnown &&= known;
        return typeof value === "number" || typeof value === "string" ? value : undefined;
      };
      return [addressOf(attributes.get("to"), keyOf) ?? "", id ? termOf(id, each).value : null];
    });
    return isKnown ? entries : undefined;
  }
}

/** Compares the imports of a prediction with those of the real plan, which alone has read the objects. */
export class Imports {
  private readonly now: ImportBlocks;
  private readonly planned: ImportBlocks;

  constructor(now: Evaluator, planned: Evaluator) {
    this.now = new ImportBlocks(now);
    this.planned = new ImportBlocks(planned);
  }

  names(block: string): boolean {
    return this.now.names(block) || this.planned.names(block);
  }

  /** Undefined for an instance that is not imported. */
  of({ block, instance: { address } }: ResourceInstance): "as-planned" | "unread" | undefined {
    if (!this.now.names(block)) return undefined;
    const now = this.now.into(block);
    if (now && !now.has(address)) return undefined;
    const [id, planned] = [now?.get(address), this.planned.into(block)?.get(address)];
    return sameValue(id, planned) && id !== undefined ? "as-planned" : "unread";
  }
}
