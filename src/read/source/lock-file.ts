import { type Block, blocksOf } from "../../model/body.ts";
import { constantKey } from "../../model/constants.ts";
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

/** The `version` of each entry of `required_providers` among a module's blocks. */
export function versionConstraints(blocks: Block[]): Map<string, Expression> {
  const required = blocks
    .filter(({ type }) => type === "terraform")
    .flatMap((block) => blocksOf(block, "required_providers"));
  const versions = required.flatMap(({ attributes }) =>
    [...attributes].flatMap(([name, value]) => {
      const version =
        value.kind === "object" ? value.entries.find((entry) => constantKey(entry) === "version")?.value : value;
      return version ? [[name, version] as const] : [];
    }),
  );
  return new Map(versions);
}
