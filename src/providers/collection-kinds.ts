import type { Mode } from "../model/address.ts";
import { factsOf } from "./facts/index.ts";

/** Whether a top-level attribute is a list or a set of strings or numbers. A plan does not say, but the schema does. */
export function collectionKind(mode: Mode, type: string, attribute: string): "list" | "set" | undefined {
  const schemaType = factsOf(mode, type)?.attributes[attribute]?.type;
  if (!Array.isArray(schemaType)) return undefined;
  const [kind, element] = schemaType;
  return (kind === "list" || kind === "set") && typeof element === "string" ? kind : undefined;
}
