// Reads a root module and all that it calls from a folder, without a plan to say what there is.
import { within } from "../../model/address.ts";
import { remember } from "../../model/collections.ts";
import { emptyModule, type ModuleCall, type ModuleConfiguration } from "../../model/configuration.ts";
import type { InputFile, ReadingProblem } from "../../model/plan.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { moduleFiles } from "./folder.ts";
import { MAX_NESTING } from "./fragment.ts";
import { INSTALLED_MODULES, type InstalledModule, isInstalledFor, readManifest } from "./manifest.ts";
import { type ParsedFiles, readModule, sourceTextOf } from "./module.ts";
import { isLocalSource, joinPath } from "./paths.ts";

/** Calls in source can loop or multiply, so no more than this many are followed. */
const MAX_CALLS = 10_000;

/** A module's package, and the module's folder inside it. */
export interface FoundModule {
  files: SourceFolder;
  folder: string;
  version?: string;
}

/** Finds a module that is not installed. `address` is that of the call. */
export type ModuleFinder = (call: Pick<ModuleCall, "source" | "version">, address: string) => FoundModule | undefined;

export interface TreeOptions {
  readsTofu: boolean;
  /** Where `.terraform/modules` is, if not in the folder itself. */
  installedIn?: SourceFolder;
  /** A saved plan's configuration, which holds the modules that are not installed. */
  saved?: ModuleConfiguration;
  /** A configuration that is already parsed, and is mostly the same. */
  similar?: ModuleConfiguration;
  parsedFiles?: ParsedFiles;
  /** Asked for a module that `similar` has in another version. */
  find?: ModuleFinder;
}

interface Position {
  /** As `modules.json` names the call. */
  key: string;
  address: string;
  folder: string;
  depth: number;
  similar?: ModuleConfiguration;
  saved?: ModuleConfiguration;
}

/** Most modules are not edited, and parsing them once is enough. */
function isSameSource({ blocks }: ModuleConfiguration, folder: string, files: InputFile[]): boolean {
  const texts = new Map(blocks.map(({ place }) => [place.file.path, place.file.text]));
  const written = files.map(({ name, bytes }) => [joinPath(folder, name), sourceTextOf(bytes)] as const);
  const filled = written.filter(([, text]) => text.trim() !== "");
  return filled.length === texts.size && filled.every(([path, text]) => texts.get(path) === text);
}

/** The parser must be loaded. A module that is not at hand is left empty, and named among the problems. */
export function readModuleTree(
  folder: SourceFolder,
  { readsTofu, installedIn = folder, saved, similar, parsedFiles, find }: TreeOptions,
): { configuration: ModuleConfiguration; problems: ReadingProblem[]; installed: SourceFolder } {
  const manifest = readManifest(installedIn.read(`${INSTALLED_MODULES}/modules.json`));
  const parsed = new Map<string, ModuleConfiguration>();
  const problems: ReadingProblem[] = [];
  let callsLeft = MAX_CALLS;
  /** Each package that was found stands where `init` would have put it. */
  const packages = new Map<string, SourceFolder>();
  const inPackage = (path: string): [SourceFolder, string] => {
    const [, top = "", rest = "."] = /^(\.terraform\/modules\/[^/]+)(?:\/(.*))?$/.exec(path) ?? [];
    const files = packages.get(top);
    return files ? [files, rest] : [installedIn, path];
  };
  const installedFiles: SourceFolder = {
    list: (path) => (([files, inner]) => files.list(inner))(inPackage(path)),
    read: (path) => (([files, inner]) => files.read(inner))(inPackage(path)),
  };
  const installedAt = (call: ModuleCall, key: string, address: string, at: Position): InstalledModule | undefined => {
    const [installed, other, held] = [
      manifest.get(key),
      at.similar?.calls.get(call.name),
      at.saved?.calls.get(call.name),
    ];
    if (isInstalledFor(installed, call)) return installed;
    const isSame = (twin?: ModuleCall): boolean => twin?.source === call.source && twin.version === call.version;
    const isNeeded = other ? !isSame(other) : at.folder.startsWith(INSTALLED_MODULES);
    const found = isNeeded && !isSame(held) ? find?.(call, address) : undefined;
    if (found) packages.set(`${INSTALLED_MODULES}/${key}`, found.files);
    return found && { folder: joinPath(INSTALLED_MODULES, key, found.folder), version: found.version };
  };

  const parse = ({ folder: path, similar: known }: Position): ModuleConfiguration => {
    const files = moduleFiles(path.startsWith(INSTALLED_MODULES) ? installedFiles : folder, path, readsTofu);
    if (files.length === 0) return emptyModule();
    if (known && isSameSource(known, path, files)) return known;
    const read = readModule(path, files, parsedFiles);
    problems.push(...read.problems);
    return read.module;
  };
  const withModule = (call: ModuleCall, at: Position): ModuleCall => {
    const [key, address] = [within(at.key, call.name), within(at.address, `module.${call.name}`)];
    const [savedCall, isLocal] = [at.saved?.calls.get(call.name), isLocalSource(call.source)];
    const installed = isLocal ? undefined : installedAt(call, key, address, at);
    const path = isLocal ? joinPath(at.folder, call.source) : installed?.folder;
    const inner = {
      key,
      address,
      depth: at.depth + 1,
      similar: at.similar?.calls.get(call.name)?.module,
      saved: savedCall?.module,
    };
    const module = path && at.depth < MAX_NESTING && callsLeft-- > 0 ? load({ ...inner, folder: path }) : emptyModule();
    if (module.fromSource) return { ...call, installedVersion: installed?.version, module };
    if (
      !isLocal &&
      savedCall?.module.fromSource &&
      savedCall.source === call.source &&
      savedCall.version === call.version
    )
      return { ...call, installedVersion: savedCall.installedVersion, module: savedCall.module };
    const advice = isLocal
      ? `No source files were found in "${path}".`
      : "Run init in the source folder to install it.";
    problems.push({ kind: "source-missing", message: `The source of ${address} is missing. ${advice}` });
    return { ...call, module };
  };
  const load = (at: Position): ModuleConfiguration => {
    const module = remember(parsed, at.folder, () => parse(at));
    return { ...module, calls: new Map(Array.from(module.calls, ([name, call]) => [name, withModule(call, at)])) };
  };

  const found = load({ key: "", address: "", folder: ".", depth: 0, similar, saved });
  // A root module without files is an empty one, not a missing one.
  return { configuration: { ...found, fromSource: true, folder: "." }, problems, installed: installedFiles };
}
