import { renamesIn } from "../causes/pairing.ts";
import { statefulRow } from "../providers/index.ts";
import type { Inspection, Raised } from "./inspection.ts";
import { widestMoves } from "./widest-moves.ts";

export function missingMoved(inspection: Inspection): Raised[] {
  const pairs = renamesIn(inspection.tracing);
  const moves = widestMoves(pairs);
  return pairs.map(({ from, to, variant, evidence }, at) => {
    const row = statefulRow(from.instance.type);
    return {
      address: from.instance.address,
      severity: row && !row.minor ? "danger" : "warning",
      detail: { evidence, variant, other: { address: to.instance.address }, moves: moves.slice(at, at + 1) },
    };
  });
}
