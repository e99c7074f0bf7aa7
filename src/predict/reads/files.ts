import { toHex } from "@exodus/bytes/hex.js";
import { sha1 } from "@noble/hashes/legacy.js";
import type { SourceFolder } from "../../model/sources.ts";
import { childOf, type Value } from "../../model/value.ts";
import { isRelativePath, joinPath } from "../../read/source/paths.ts";
import type { EditedSince } from "../edited.ts";
import type { Scenario } from "../run.ts";

/** The arguments that name what a provider reads from the disk. Without any, it may read whatever it likes. */
const READS_FILES = new Map<string, string[]>([
  ["archive_file", ["source_file", "source_dir"]],
  ["local_file", ["filename"]],
  ["local_sensitive_file", ["filename"]],
  ["external", []],
  ["helm_template", []],
]);

export const readsFiles = (type: string): boolean => READS_FILES.has(type) || type.startsWith("kubectl_");

function digestUnder(folder: SourceFolder | undefined, path: string): string | undefined {
  const names = folder?.read(path) ? [path] : folder?.paths?.().filter((other) => other.startsWith(`${path}/`));
  const digests = names?.sort().map((name) => `${name} ${toHex(sha1(folder?.read(name) ?? new Uint8Array()))}`);
  return digests?.length ? digests.join() : undefined;
}

/** Whether the files behind an earlier result of a data source are still as they were. */
export function filesReadBy(type: string, result: Value, { folder }: Scenario, since: EditedSince): "same" | "unknown" {
  const { folder: earlier } = since.earlier.scenario;
  if (!readsFiles(type) || (earlier && !since.filesDiffer)) return "same";
  const names = READS_FILES.get(type) ?? [];
  const paths = names.map((name) => childOf(result, name)).filter((path) => typeof path === "string" && path !== "");
  const isSame = (path: Value | undefined): boolean => {
    const now = isRelativePath(String(path)) ? digestUnder(folder, joinPath(String(path))) : undefined;
    return !!now && now === digestUnder(earlier, joinPath(String(path)));
  };
  return names.length > 0 && paths.every(isSame) ? "same" : "unknown";
}
