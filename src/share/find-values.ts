import { formatPath, type Path } from "../model/path.ts";
import type { Review, Stack } from "../model/review.ts";
import { entriesOf, isMarker, isShownFields, type Shown } from "../model/shown.ts";
import type { ValueChoice } from "./hide.ts";

export interface FoundValue extends ValueChoice {
  text: string;
}

function* leavesOf(value: Shown | undefined, path: Path): Generator<{ path: Path; text: string }> {
  if (isMarker(value)) {
    if (value.$ === "number") yield { path, text: value.text };
    if (value.$ === "unknown") yield* leavesOf(value.workedOut, path);
  } else if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* leavesOf(item, [...path, index]);
  else if (isShownFields(value)) for (const [key, part] of entriesOf(value)) yield* leavesOf(part, [...path, key]);
  else if (typeof value === "number" || (typeof value === "string" && value !== "")) yield { path, text: `${value}` };
}

function* holdersIn({ instances, detail }: Stack): Generator<[address: string, value: Shown | undefined]> {
  // What changes comes first, since by default a link holds no other values.
  const changedFirst = instances.toSorted((a, b) => Number(a.action === "no-op") - Number(b.action === "no-op"));
  for (const { address, detail } of changedFirst) {
    for (const side of [detail.after, detail.before, detail.drift?.before]) yield [address, side];
  }
  for (const { name, before, after } of detail.outputs)
    for (const side of [after, before]) yield [`output.${name}`, side];
}

/** The first values whose text, attribute or address holds `wanted`. Each text comes once: hiding it takes its copies. */
export function findValues({ stacks }: Review, wanted: string, most: number): FoundValue[] {
  const needle = wanted.trim().toLowerCase();
  const matches = (text: string): boolean => text.toLowerCase().includes(needle);
  const found = new Map<string, FoundValue>();
  for (const stack of stacks) {
    for (const [address, value] of holdersIn(stack)) {
      const isNamed = matches(address);
      for (const { path, text } of leavesOf(value, [])) {
        if (found.has(text) || !(isNamed || matches(text) || matches(formatPath(path)))) continue;
        if (found.set(text, { address, path, text }).size === most) return [...found.values()];
      }
    }
  }
  return [...found.values()];
}
