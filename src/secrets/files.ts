import { everyPart } from "../language/evaluate/names.ts";
import { constantKey } from "../model/constants.ts";
import { type Expression, subexpressions } from "../model/expression.ts";
import type { Path } from "../model/path.ts";
import type { Value } from "../model/value.ts";
import { isSecretName, mayBeSecret, namesSecrets } from "./credentials.ts";
import type { SecretPlace, Share } from "./flow/index.ts";

/** What share the part at a path has in a secret. */
export type ShareAt = (path: Path) => Share | undefined;

/** No file has this key, so it is selected only where every key of the map is. */
const ANY_KEY = "\0";

export const hasSecretKeys = (shareAt: ShareAt, path: Path): boolean => shareAt([...path, ANY_KEY]) === "whole";

/** The secrets in a value that is written outside the modules: in `.tfvars`, YAML, JSON or a template. */
export function secretsIn(
  content: Expression,
  shareAt: ShareAt,
  name = "",
): { places: SecretPlace[]; values: Value[] } {
  const [places, values]: [SecretPlace[], Value[]] = [[], []];
  const waiting: [Expression, Path, string][] = [[content, [], name]];
  for (const [part, path, label] of waiting) {
    if (part.kind === "tuple")
      for (const [at, item] of part.items.entries()) waiting.push([item, [...path, at], label]);
    else if (part.kind === "inlined") {
      const own = part.isReference ? (part.name.split(".").at(-1) ?? "") : "";
      waiting.push([part.value, path, isSecretName(own) ? own : label]);
    } else if (part.kind === "object") {
      const given = part.entries.find((entry) => /^(name|key)$/.test(constantKey(entry) ?? ""))?.value;
      for (const entry of part.entries) {
        const key = constantKey(entry) ?? "";
        if (entry.key.place && hasSecretKeys(shareAt, path))
          places.push({ place: entry.key.place, share: "whole", isKey: true });
        const own = key === "value" && given?.kind === "literal" ? String(given.value) : key;
        waiting.push([
          entry.value,
          [...path, key],
          entry.value.kind === "literal" && namesSecrets(label) ? label : own,
        ]);
      }
    } else {
      const value = part.kind === "literal" ? part.value : undefined;
      const isNamed = isSecretName(label) && (value === undefined || (typeof value === "string" && mayBeSecret(value)));
      const share = isNamed ? "whole" : shareAt(path);
      if (share && part.place) places.push({ place: part.place, share });
      if (share === "whole" && value !== undefined) values.push(value);
      // What Terragrunt works out is written in several places, and a merge keeps each part at its path.
      for (const inner of part.kind === "literal" ? [] : subexpressions(part)) {
        if (part.kind === "call" && part.name === "merge") waiting.push([inner, path, label]);
        else if (share) for (const { place } of everyPart([inner])) if (place) places.push({ place, share });
      }
    }
  }
  return { places, values };
}
