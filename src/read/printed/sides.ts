import { NOT_SHOWN } from "../../model/not-shown.ts";
import type { Path } from "../../model/path.ts";
import type { Value } from "../../model/value.ts";

/** A value before and after the change. A side that lacks it is undefined. Paths start at this value. */
export interface Sides {
  before?: Value;
  after?: Value;
  forcing: Path[];
  sensitiveBefore: Path[];
  sensitiveAfter: Path[];
}

export function sidesOf(before?: Value, after?: Value): Sides {
  return { before, after, forcing: [], sensitiveBefore: [], sensitiveAfter: [] };
}

/** Drops the side that a `+` or `-` rules out. */
export function signed(sign: string, sides: Sides): Sides {
  if (sign === "+") return { ...sides, before: undefined, sensitiveBefore: [] };
  return sign === "-" ? { ...sides, after: undefined, sensitiveAfter: [] } : sides;
}

function addPaths(whole: Sides, part: Sides, before: Path, after: Path): void {
  for (const path of part.forcing) whole.forcing.push([...(part.after === undefined ? before : after), ...path]);
  for (const path of part.sensitiveBefore) whole.sensitiveBefore.push([...before, ...path]);
  for (const path of part.sensitiveAfter) whole.sensitiveAfter.push([...after, ...path]);
}

export function listOf(items: Sides[]): Sides {
  const [before, after]: [Value[], Value[]] = [[], []];
  const list = sidesOf(before, after);
  for (const item of items) {
    addPaths(list, item, [before.length], [after.length]);
    if (item.before !== undefined) before.push(item.before);
    if (item.after !== undefined) after.push(item.after);
  }
  return list;
}

/** `hidden` holds the CLI's own counts, such as "3 unchanged attributes". */
export function objectOf(fields: Map<string, Sides>, hidden: string[]): Sides {
  const count = hidden.join(" and ");
  const entries = count ? [...fields, [NOT_SHOWN, sidesOf(count, count)] as const] : [...fields];
  const side = (name: "before" | "after"): Value =>
    Object.fromEntries(entries.flatMap(([key, { [name]: value }]) => (value === undefined ? [] : [[key, value]])));
  const object = sidesOf(side("before"), side("after"));
  for (const [key, field] of fields) addPaths(object, field, [key], [key]);
  return object;
}
