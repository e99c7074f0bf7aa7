import type { Mode } from "../../model/address.ts";
import generated from "./collection-kinds.generated.json" with { type: "json" };

const namesByType: Record<string, string[]> = generated.listsAndSets;

/** Whether a top-level attribute is a list or a set of strings or numbers. A plan does not say, but the schema does. */
export function collectionKind(mode: Mode, type: string, attribute: string): "list" | "set" | undefined {
  const key = mode === "managed" ? type : `${mode}.${type}`;
  const names = Object.hasOwn(namesByType, key) ? namesByType[key] : undefined;
  const at = names?.findIndex((spaced) => ` ${spaced} `.includes(` ${attribute} `));
  return at === 0 ? "list" : at === 1 ? "set" : undefined;
}
