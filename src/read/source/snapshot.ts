import { within } from "../../model/address.ts";
import { append, remember } from "../../model/collections.ts";
import { emptyModule, type ModuleCall, type ModuleConfiguration } from "../../model/configuration.ts";
import type { InputFile, ReadingProblem } from "../../model/plan.ts";
import { MAX_NESTING } from "./fragment.ts";
import { readManifest } from "./manifest.ts";
import { readModule } from "./module.ts";
import { isSourceFile } from "./paths.ts";
import { loadParser } from "./syntax.ts";

export interface Snapshot {
  configuration: ModuleConfiguration;
  problems: ReadingProblem[];
}

function filesByKey(entries: Map<string, Uint8Array>): Map<string, InputFile[]> {
  const files = new Map<string, InputFile[]>();
  for (const [path, bytes] of entries) {
    const [, key, name] = /^tfconfig\/m-([^/]*)\/([^/]+)$/.exec(path) ?? [];
    if (key !== undefined && name && isSourceFile(name)) append(files, key, { name, bytes });
  }
  return files;
}

/** Reads the source in a saved plan. Calls of one folder share its blocks and expressions. */
export async function readSnapshot(entries: Map<string, Uint8Array>): Promise<Snapshot> {
  const folders = readManifest(entries.get("tfconfig/modules.json"));
  const files = filesByKey(entries);
  if (files.size > 0) await loadParser();
  const problems: ReadingProblem[] = [];
  const parsed = new Map<string, ModuleConfiguration>();

  const parse = (folder: string, sources: InputFile[]): ModuleConfiguration => {
    const result = readModule(folder, sources);
    for (const problem of result.problems) problems.push(problem);
    return result.module;
  };
  // Each key is entered once and must be in the file, so calls can neither loop nor multiply.
  const load = (key: string, address: string, depth: number): ModuleConfiguration => {
    const sources = files.get(key) ?? (folders.has(key) ? [] : undefined);
    if (!sources || depth > MAX_NESTING) {
      const message = `The saved plan holds no readable source for ${address || "the root module"}.`;
      problems.push({ kind: "source-missing", message });
      return emptyModule();
    }
    files.delete(key);
    const folder = folders.get(key)?.folder ?? (key || ".");
    folders.delete(key);
    const module = remember(parsed, folder, () => parse(folder, sources));
    const calls = new Map<string, ModuleCall>();
    for (const [name, call] of module.calls) {
      const installedVersion = folders.get(within(key, name))?.version;
      const child = load(within(key, name), within(address, `module.${name}`), depth + 1);
      calls.set(name, { ...call, installedVersion, module: child });
    }
    return { ...module, calls };
  };
  return { configuration: load("", "", 0), problems };
}
