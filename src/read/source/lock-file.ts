import { blocksOf } from "../../model/body.ts";
import type { Expression } from "../../model/expression.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { parseHcl } from "./hcl-file.ts";
import { sourceTextOf } from "./module.ts";

export const LOCK_FILE = ".terraform.lock.hcl";

export function lockFileIn(folder: SourceFolder): string | undefined {
  const bytes = folder.read(LOCK_FILE);
  return bytes && sourceTextOf(bytes);
}

/** The locked `version` of each provider, by its type: `aws`. */
export function lockedVersions(text: string): Map<string, Expression> {
  const versions = blocksOf(parseHcl(LOCK_FILE, text), "provider").flatMap(({ labels, attributes }) => {
    const [type, version] = [labels[0]?.split("/").at(-1), attributes.get("version")];
    return type && version ? [[type, version] as const] : [];
  });
  return new Map(versions);
}
