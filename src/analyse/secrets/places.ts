import { remember } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import { isFields, type Value } from "../../model/value.ts";

/** The sensitive places in a value. List positions do not count, since sets have none that last. */
export class Places {
  whole = false;
  readonly inner = new Map<string, Places>();

  get isEmpty(): boolean {
    return !this.whole && this.inner.size === 0;
  }

  add(path: Path): void {
    const keys = path.filter((step) => typeof step === "string");
    keys.reduce<Places>((places, key) => remember(places.inner, key, () => new Places()), this).whole = true;
  }

  /** How many steps of a path lead to a sensitive place, or undefined if it leads to none. */
  reach(path: Path): number | undefined {
    let places: Places | undefined = this;
    for (const [index, step] of path.entries()) {
      if (places?.whole) return index;
      if (typeof step === "string") places = places?.inner.get(step);
    }
    return places?.whole ? path.length : undefined;
  }

  /** The places inside the value at a path. */
  at(path: Path): Places | undefined {
    const down = (places: Places | undefined, step: string | number): Places | undefined =>
      places?.whole || typeof step === "number" ? places : places?.inner.get(step);
    return path.reduce(down, this);
  }

  /** The values in these places, with their paths. */
  find(value: Value | undefined, path: Path = []): { path: Path; value: Value }[] {
    if (value === undefined || value === null) return [];
    if (this.whole) return [{ path, value }];
    if (Array.isArray(value)) return value.flatMap((item, index) => this.find(item, [...path, index]));
    if (!isFields(value)) return [];
    return [...this.inner].flatMap(([key, places]) =>
      Object.hasOwn(value, key) ? places.find(value[key], [...path, key]) : [],
    );
  }
}
