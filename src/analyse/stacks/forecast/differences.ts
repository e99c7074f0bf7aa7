import type { InstanceKey } from "../../../model/address.ts";
import { append } from "../../../model/collections.ts";
import { formatPath, type Path } from "../../../model/path.ts";
import type { Hop } from "../../evaluate/term.ts";
import type { ResourceInstance } from "../../module-tree.ts";
import type { Join } from "../join/join.ts";

/** Where a value that will differ comes from: another stack, or an instance of this one. */
export interface Influence {
  from: { join: Join; path: Path } | { resource: ResourceInstance; path: Path };
  route: Hop[];
  /** It differs only if an update turns out to be a replacement. */
  isSpeculative: boolean;
}

/** A part of an instance's values that will differ. */
export interface Difference {
  path: Path;
  influence: Influence;
}

/** The differences of one instance. Thousands of readers may each ask for one entry of a large map. */
export class Differences {
  readonly all: Difference[];
  private readonly at = new Map<string, Difference[]>();
  private readonly below = new Map<string, Difference[]>();

  constructor(all: Difference[]) {
    this.all = all;
    for (const difference of all) {
      const { path } = difference;
      append(this.at, formatPath(path), difference);
      for (let length = 0; length <= path.length; length++)
        append(this.below, formatPath(path.slice(0, length)), difference);
    }
  }

  /** Those inside the value at a path, or else the one that it lies in. */
  near(path: Path): Difference[] {
    return (
      this.below.get(formatPath(path)) ??
      path.flatMap((_, length) => this.at.get(formatPath(path.slice(0, length))) ?? [])
    );
  }
}

/**
 * A map that is read as a whole can change in many entries. The entry with the same key as an instance or field is the
 * one that explains it. Failing that, the one that lies least deep comes or goes, and so changes the keys.
 */
export function influenceByKey(influences: Influence[]): (key: InstanceKey) => Influence | undefined {
  const isSure = influences.some(({ isSpeculative }) => !isSpeculative);
  const counted = influences.filter(({ isSpeculative }) => isSpeculative !== isSure);
  const byKey = new Map<InstanceKey, Influence>();
  for (const influence of counted.toReversed())
    for (const step of influence.from.path.slice(1)) byKey.set(step, influence);
  const [shallowest] = counted.toSorted((a, b) => a.from.path.length - b.from.path.length);
  return (key) => byKey.get(key) ?? shallowest;
}
