import { survives } from "../language/attributes.ts";
import { type Namesakes, namesakesIn, raiseAt, reusesObject } from "./conflicts/namesakes.ts";
import type { Inspection, Raised } from "./inspection.ts";

function variantOf({ sequence }: Inspection, { row, kept, other }: Namesakes): string | undefined {
  if (kept === other.resource) return "created-first";
  const { action } = kept.instance;
  const takesName = action === "create" || action === "replace" || (action === "update" && !survives(kept, row.key));
  if (!takesName) return undefined;
  if (other.resource.instance.action === "forget") return "forgotten";
  const when = sequence.destroyOf(other.resource, kept);
  return when === "before" ? undefined : when === "after" ? "destroyed-later" : "race";
}

export function nameClash(inspection: Inspection): Raised<"name-clash">[] {
  return namesakesIn(inspection).flatMap((pair) => {
    const variant = pair.other.side === "before" && !reusesObject(pair) && variantOf(inspection, pair);
    return variant ? [raiseAt(pair.kept, pair.other.resource, pair, variant)] : [];
  });
}
