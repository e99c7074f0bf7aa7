import type { Path } from "../../model/path.ts";
import { childOf, isFields, sameValue, Unknown, type Value, valueAt } from "../../model/value.ts";
import type { ResourceInstance } from "../module-tree.ts";

/**
 * The argument that a data source's result repeats, as `outputs.name` repeats `inputs.name`. Knowing it narrows
 * "depends on every argument" to one. `sample` is any result at hand, this plan's or the last one's.
 */
export function repeatedArgument({ declaration }: ResourceInstance, path: Path, sample: Value): Path | undefined {
  const [attribute, key] = path;
  if (!declaration || attribute === undefined) return undefined;
  if (declaration.arguments.has(String(attribute))) {
    return declaration.arguments.get(String(attribute))?.kind === "blocks" ? undefined : path;
  }
  if (typeof key !== "string") return undefined;
  const result = valueAt(sample, path);
  return [...declaration.arguments.keys()]
    .filter((name) => isFields(childOf(sample, name)))
    .map((name) => [name, ...path.slice(1)])
    .find((candidate) => {
      const argument = valueAt(sample, candidate);
      return argument !== undefined && (result instanceof Unknown || sameValue(argument, result));
    });
}
