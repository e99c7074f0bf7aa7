import { survives } from "../language/attributes.ts";
import { type Namesakes, namesakesIn, raiseAt, reusesObject } from "./conflicts/namesakes.ts";
import type { Inspection, Raised } from "./inspection.ts";

/** Destroying one of these only stops Terraform from enforcing its list. */
const LEAVES_ALL_IN_PLACE = /_exclusive$/;

function variantOf({ sequence }: Inspection, pair: Namesakes): string | undefined {
  const { row, kept, other } = pair;
  const { action } = kept.instance;
  if (other.resource.instance.action === "forget" || LEAVES_ALL_IN_PLACE.test(kept.instance.type)) return undefined;
  if (action === "no-op" || (action === "update" && survives(kept, row.key)))
    return other.resource.instance.action === "delete" ? "shared" : undefined;
  if (!reusesObject(pair)) return undefined;
  if (kept === other.resource) return "created-first";
  const when = sequence.destroyOf(other.resource, kept);
  return when === "before" ? undefined : when === "after" ? "destroyed-later" : "race";
}

export function destroyUndoesCreate(inspection: Inspection): Raised[] {
  return namesakesIn(inspection).flatMap((pair) => {
    const variant = pair.other.side === "before" && variantOf(inspection, pair);
    return variant ? [raiseAt(pair.kept, pair.other.resource, pair, variant)] : [];
  });
}
