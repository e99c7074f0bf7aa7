import { remember } from "../../model/collections.ts";
import { emptyModule, type ModuleCall, type ModuleConfiguration } from "../../model/configuration.ts";
import type { InputFile, Plan } from "../../model/plan.ts";
import type { SourceFolder, Sources } from "../../model/sources.ts";
import { moduleFiles } from "./folder.ts";
import { MAX_NESTING } from "./fragment.ts";
import { lockFileIn } from "./lock-file.ts";
import { childKey, INSTALLED_MODULES, readManifest } from "./manifest.ts";
import { readModule, sourceTextOf } from "./module.ts";
import { isLocalSource, joinPath } from "./paths.ts";
import { servedFiles } from "./served.ts";
import { loadParser } from "./syntax.ts";

/** Calls in source can loop or multiply, so no more than this many are followed. */
const MAX_CALLS = 10_000;

/** Where the earlier configuration's modules that are not local can be found, beside the folder's own `.terraform`. */
export type InstalledModules = Pick<Sources, "configuration"> | SourceFolder;

interface Position {
  /** As `modules.json` names the call. */
  key: string;
  folder: string;
  depth: number;
  /** The same call in the plan's configuration, and in an earlier saved plan's. */
  planned?: ModuleConfiguration;
  saved?: ModuleConfiguration;
}

/** Most modules are not edited, and parsing them once is enough. */
function isSameSource({ blocks }: ModuleConfiguration, folder: string, files: InputFile[]): boolean {
  const texts = new Map(blocks.map(({ place }) => [place.file.path, place.file.text]));
  const written = files.map(({ name, bytes }) => [joinPath(folder, name), sourceTextOf(bytes)] as const);
  const filled = written.filter(([, text]) => text.trim() !== "");
  return filled.length === texts.size && filled.every(([path, text]) => texts.get(path) === text);
}

/** Reads the root module's folder as it was before the change that a plan was made for. */
export async function readEarlierFolder(plan: Plan, folder: SourceFolder, others?: InstalledModules): Promise<Sources> {
  await loadParser();
  const installedIn = others && "read" in others ? others : folder;
  const manifest = readManifest(installedIn.read(`${INSTALLED_MODULES}/modules.json`));
  const parsed = new Map<string, ModuleConfiguration>();
  let callsLeft = MAX_CALLS;

  const parse = ({ folder: path, planned }: Position): ModuleConfiguration => {
    const files = moduleFiles(
      path.startsWith(INSTALLED_MODULES) ? installedIn : folder,
      path,
      plan.tool === "opentofu",
    );
    if (files.length === 0) return emptyModule();
    return planned && isSameSource(planned, path, files) ? planned : readModule(path, files).module;
  };
  const withModule = (call: ModuleCall, { key: outer, folder: home, depth, planned, saved }: Position): ModuleCall => {
    const [key, savedCall] = [childKey(outer, call.name), saved?.calls.get(call.name)];
    const isLocal = isLocalSource(call.source);
    if (!isLocal && savedCall?.source === call.source && savedCall.version === call.version)
      return { ...call, installedVersion: savedCall.installedVersion, module: savedCall.module };
    const path = isLocal ? joinPath(home, call.source) : manifest.get(key)?.folder;
    const inner = { key, depth: depth + 1, planned: planned?.calls.get(call.name)?.module, saved: savedCall?.module };
    const module = path && depth < MAX_NESTING && callsLeft-- > 0 ? load({ ...inner, folder: path }) : emptyModule();
    return { ...call, installedVersion: manifest.get(key)?.version, module };
  };
  const load = (at: Position): ModuleConfiguration => {
    const module = remember(parsed, at.folder, () => parse(at));
    return { ...module, calls: new Map(Array.from(module.calls, ([name, call]) => [name, withModule(call, at)])) };
  };

  const saved = others && "configuration" in others ? others.configuration : undefined;
  const found = load({ key: "", folder: ".", depth: 0, planned: plan.configuration, saved });
  // A root module that did not exist yet is an empty one, not a missing one.
  const configuration = { ...found, fromSource: true, folder: "." };
  return { configuration, folder: servedFiles(configuration, folder), lockFile: () => lockFileIn(folder) };
}
