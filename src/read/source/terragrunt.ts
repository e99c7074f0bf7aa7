import type { Body } from "../../model/body.ts";
import { LIMITS } from "../../model/limits.ts";
import { parseHcl } from "./hcl-file.ts";
import { sourceTextOf } from "./module.ts";

export const UNIT_FILE = "terragrunt.hcl";

/** The parser must be loaded. */
export function readTerragruntFile(path: string, bytes: Uint8Array | undefined): Body | undefined {
  return bytes && bytes.length <= LIMITS.sourceFileBytes ? parseHcl(path, sourceTextOf(bytes)) : undefined;
}
