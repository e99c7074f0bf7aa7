import { renamesIn } from "../explain/causes/pairing.ts";
import { severityOfLoss } from "../model/finding.ts";
import { statefulRow } from "../providers/index.ts";
import type { Inspection, Raised } from "./inspection.ts";
import { widestMoves } from "./widest-moves.ts";

export function missingMoved(inspection: Inspection): Raised<"missing-moved">[] {
  const pairs = renamesIn(inspection.tracing);
  const moves = widestMoves(pairs);
  return pairs.map(({ from, to, variant, evidence }, at) => {
    return {
      address: from.instance.address,
      severity: severityOfLoss(statefulRow(from.instance.type)),
      detail: { evidence, variant, other: { address: to.instance.address }, moves: moves.slice(at, at + 1) },
    };
  });
}
