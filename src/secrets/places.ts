import { remember } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import { entriesOf, isMarker, isShownFields, SENSITIVE_TEXT, type Shown } from "../model/shown.ts";
import { isFields, type Value } from "../model/value.ts";

/** The sensitive places in a value. The marked items of a list share their places, which covers items that shift. */
export class Places {
  whole = false;
  readonly inner = new Map<string, Places>();
  /** In a list, the positions that are marked. A mark that names none, as a schema's does, holds for all. */
  private readonly positions = new Set<number>();
  private coversAllItems = false;

  get isEmpty(): boolean {
    return !this.whole && this.inner.size === 0;
  }

  /** Two that give the same here mask the same. */
  stamp(): string {
    if (this.isEmpty) return "";
    const inner = Array.from(this.inner, ([key, places]) => JSON.stringify(key) + places.stamp());
    return `(${this.whole} ${this.coversAllItems} ${[...this.positions]} ${inner})`;
  }

  add(path: Path): void {
    let places: Places = this;
    for (const [index, step] of [...path, undefined].entries()) {
      if (typeof step === "number") places.positions.add(step);
      else places.coversAllItems ||= typeof path[index - 1] !== "number";
      if (typeof step === "string") places = remember(places.inner, step, () => new Places());
    }
    places.whole = true;
  }

  /** The places one step further in. */
  child(step: string | number): Places | undefined {
    if (this.whole) return this;
    if (typeof step === "string") return this.inner.get(step);
    return this.coversItem(step) ? this : undefined;
  }

  private coversItem(position: number): boolean {
    return this.coversAllItems || this.positions.has(position);
  }

  paths(): Path[] {
    return this.whole ? [[]] : [...this.inner].flatMap(([key, places]) => places.paths().map((path) => [key, ...path]));
  }

  /** How many steps of a path lead to a sensitive place, or undefined if it leads to none. */
  reach(path: Path): number | undefined {
    let places: Places | undefined = this;
    for (const [index, step] of path.entries()) {
      if (places?.whole) return index;
      places = places?.child(step);
    }
    return places?.whole ? path.length : undefined;
  }

  /** The places inside the value at a path. */
  at(path: Path): Places | undefined {
    return path.reduce<Places | undefined>((places, step) => places?.child(step), this);
  }

  /** The values in these places, with their paths. */
  find(value: Value | undefined, path: Path = []): { path: Path; value: Value }[] {
    if (value === undefined || value === null) return [];
    if (Array.isArray(value))
      return value.flatMap((item, index) => (this.coversItem(index) ? this.find(item, [...path, index]) : []));
    if (this.whole) return [{ path, value }];
    if (!isFields(value)) return [];
    return [...this.inner].flatMap(([key, places]) =>
      Object.hasOwn(value, key) ? places.find(value[key], [...path, key]) : [],
    );
  }
}

export function placesAt(paths: Path[]): Places {
  const places = new Places();
  for (const path of paths) places.add(path);
  return places;
}

/** The Review shows where a stack holds secrets, whatever made them so. */
export function secretPathsIn(shown: Shown | undefined, path: Path = []): Path[] {
  if (typeof shown === "string") return shown.includes(SENSITIVE_TEXT) ? [path] : [];
  if (isMarker(shown)) return shown.$ === "sensitive" ? [path] : [];
  if (Array.isArray(shown)) return shown.some((item) => secretPathsIn(item).length > 0) ? [path] : [];
  return isShownFields(shown) ? entriesOf(shown).flatMap(([key, field]) => secretPathsIn(field, [...path, key])) : [];
}
