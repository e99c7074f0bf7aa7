import type { ResourceInstance } from "../../language/module-tree.ts";
import type { Path } from "../../model/path.ts";
import type { Shown } from "../../model/shown.ts";
import type { Value } from "../../model/value.ts";
import { withoutBackendSettings } from "../../providers/state-reads.ts";
import type { Masker } from "../../secrets/masker.ts";
import type { Secrets } from "../../secrets/secrets.ts";

/** An instance's values, or their part at `path`, as a Review may hold them. */
export function shownValue(
  masker: Masker,
  secrets: Secrets,
  { instance, block }: ResourceInstance,
  value: Value,
  path: Path = [],
): Shown {
  const kept = path.length === 0 ? secrets.readOutputs.only(instance, withoutBackendSettings(instance, value)) : value;
  return masker.mask(kept, secrets.placesOf(block).at(path), String(path.at(-1) ?? ""));
}
