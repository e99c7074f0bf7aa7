/** Undefined if the text is not JSON. */
export function parsedJson<Parsed = unknown>(text: string): Parsed | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function nestsWithin(data: unknown, levels: number): boolean {
  if (typeof data !== "object" || data === null) return true;
  return levels > 0 && Object.values(data).every((part) => nestsWithin(part, levels - 1));
}
