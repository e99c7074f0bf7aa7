import { type Body, blocksOf } from "../../model/body.ts";
import type { Arguments, Expression } from "../../model/expression.ts";
import { LIMITS } from "../../model/limits.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { parseHcl } from "./hcl-file.ts";
import { sourceTextOf } from "./module.ts";
import { isRelativePath, joinPath } from "./paths.ts";

export const UNIT_FILE = "terragrunt.hcl";

/** What one `terragrunt.hcl`, or a file that it includes, says of a unit's inputs. */
export interface TerragruntFile {
  /** From the unit's folder. */
  path: string;
  locals: Arguments;
  /** The `path` of each `include` block. */
  includes: Expression[];
  /** The arguments of each `dependency` block, by its name. */
  dependencies: Map<string, Arguments>;
  inputs?: Expression;
}

function decode(path: string, body: Body): TerragruntFile {
  return {
    path,
    locals: new Map(blocksOf(body, "locals").flatMap(({ attributes }) => [...attributes])),
    includes: blocksOf(body, "include").flatMap(({ attributes }) => attributes.get("path") ?? []),
    dependencies: new Map(blocksOf(body, "dependency").map(({ labels, attributes }) => [labels[0] ?? "", attributes])),
    inputs: body.attributes.get("inputs"),
  };
}

/** `unit` is the unit's folder. The parser must be loaded. */
export function readTerragruntFile(unit: SourceFolder, path: string): TerragruntFile | undefined {
  const bytes = isRelativePath(path) && path.endsWith(".hcl") ? unit.read(joinPath(path)) : undefined;
  if (!bytes || bytes.length > LIMITS.sourceFileBytes) return undefined;
  return decode(joinPath(path), parseHcl(joinPath(path), sourceTextOf(bytes)));
}
