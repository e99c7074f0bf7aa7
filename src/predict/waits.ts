import { readGates, waitsInOwnModule } from "../language/dependencies/read-gates.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { remember, unique } from "../model/collections.ts";
import type { PlannedInstance } from "../model/plan.ts";
import type { Doubt } from "../model/prediction.ts";
import type { Prediction } from "./prediction.ts";
import { instancesIn, type Outcome } from "./run.ts";

export interface Wait {
  isPending: boolean;
  doubt?: Doubt;
}

type Reader = Pick<ResourceInstance, "module" | "block" | "declaration">;

const hasAction = ({ mode, action }: PlannedInstance): boolean => mode === "managed" && action !== "no-op";

function pendingIn(outcomes: Outcome[], block: string): Wait {
  const instances = outcomes.flatMap(instancesIn).filter(({ mode }) => mode === "managed");
  if (instances.some((one) => hasAction(one) && !one.doubt)) return { isPending: true };
  const isGuess =
    instances.some(({ doubt }) => doubt) || (!/(^|\.)data\./.test(block) && outcomes.some(({ doubt }) => doubt));
  return { isPending: instances.some(hasAction), doubt: isGuess ? { kind: "upstream", from: block } : undefined };
}

/** Whether a read waits for a block that changes. */
export class Waits {
  private readonly prediction: Prediction;
  private readonly gates = new Map<string, string[]>();
  private readonly pending = new Map<string, Wait>();

  constructor(prediction: Prediction) {
    this.prediction = prediction;
  }

  of({ module, block, declaration }: Reader): Wait {
    const { dependencies, removed, tree, outcomes, modules } = this.prediction;
    const blocks = remember(this.gates, block, () =>
      declaration
        ? unique(
            readGates(dependencies, { node: module.node, block, declaration }, removed).flatMap((gate) => gate.blocks),
          )
        : [],
    );
    const waits = blocks.map((other) => {
      const isNeighbour = waitsInOwnModule(tree.plan.version, module.node, tree.nodeOfBlock(other));
      return remember(this.pending, isNeighbour ? `${module.address} ${other}` : other, () => {
        const all = outcomes.get(other) ?? (removed.includes(other) ? this.prediction.outcomesOf(other) : undefined);
        const wait = pendingIn(
          isNeighbour ? [all?.get(module.address) ?? []].flat() : [...(all?.values() ?? [])],
          other,
        );
        const isUndecided =
          !isNeighbour && !wait.isPending && [...modules.undecided].some((call) => other.startsWith(`${call}.`));
        return isUndecided ? { isPending: false, doubt: { kind: "upstream", from: other } as const } : wait;
      });
    });
    const sure = waits.find(({ isPending, doubt }) => isPending && !doubt);
    return (
      sure ?? { isPending: waits.some(({ isPending }) => isPending), doubt: waits.find(({ doubt }) => doubt)?.doubt }
    );
  }
}
