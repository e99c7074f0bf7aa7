import { blockOf } from "../model/address.ts";
import { fitsPieces } from "../model/wildcards.ts";

/** `*` stands for any text; brackets, quotes and dots are literal. A block's address covers its instances. */
export function matchesAddress(glob: string, address: string): boolean {
  const withoutLastKey = address.replace(/\[(\d+|"[^"\\]*(?:\\.[^"\\]*)*")\]$/s, "");
  return [address, withoutLastKey, blockOf(address)].some((form) => fitsPieces(glob.split("*"), form));
}
