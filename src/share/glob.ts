import { blockOf } from "../model/address.ts";

function matchesWhole(glob: string, text: string): boolean {
  const [first = "", ...rest] = glob.split("*");
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** `*` stands for any text; brackets, quotes and dots are literal. A block's address covers its instances. */
export function matchesAddress(glob: string, address: string): boolean {
  const withoutLastKey = address.replace(/\[(\d+|"[^"\\]*(?:\\.[^"\\]*)*")\]$/s, "");
  return [address, withoutLastKey, blockOf(address)].some((form) => matchesWhole(glob, form));
}
