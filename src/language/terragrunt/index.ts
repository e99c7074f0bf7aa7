// Puts together the folder in which Terragrunt runs Terraform: the module, the unit's own files, and those that it generates.

import { unique } from "../../model/collections.ts";
import { allModules } from "../../model/configuration.ts";
import type { Arguments, Expression } from "../../model/expression.ts";
import type { Plan } from "../../model/plan.ts";
import type { SourceFolder, UnitLayer } from "../../model/sources.ts";
import type { Value } from "../../model/value.ts";
import { isSourceFile, joinPath, splitPath } from "../../read/source/paths.ts";
import { UNIT_FILE } from "../../read/source/terragrunt.ts";
import { encodeJson } from "../evaluate/functions/json.ts";
import { HOLE } from "../evaluate/term.ts";
import { callOf, objectOf } from "./closed.ts";
import { resolvePath, wayTo } from "./disk.ts";
import { type ExtraVariables, extraVariables } from "./extra-arguments.ts";
import {
  asEdited,
  filledFrom,
  type GeneratedFile,
  generatedFiles,
  isAsPlanned,
  mayDifferInHoles,
  placesBehind,
} from "./generated.ts";
import { localFolder } from "./source.ts";
import { StandIns } from "./stand-ins.ts";
import { Unit } from "./unit.ts";

/** Gives the module that a `source` names, if it has to be downloaded. */
export type Download = (source: string) => SourceFolder | undefined;

interface Options {
  /** Its variables and files stand in for what cannot be worked out. */
  plan?: Plan;
  /** The files may have been edited since that plan, so none is taken from it. */
  isEdited?: boolean;
  /** The module's folder, from the unit's, where its `source` does not tell. */
  module?: string;
  download?: Download;
  /** For another version of a unit: the one that the plan was made from. Paths then start where they do there. */
  planned?: WorkingFolder;
}

const bytesOf = (text: string | undefined): Uint8Array | undefined =>
  text === undefined ? undefined : new TextEncoder().encode(text);

function textsOf({ configuration }: Plan): Map<string, string> {
  const files = allModules(configuration).flatMap(({ blocks }) => blocks.map(({ place }) => place.file));
  return new Map(
    files.filter(({ path }) => !path.split("/").includes(".terraform")).map(({ path, text }) => [path, text]),
  );
}

function moduleFolder({ disk, closed, settings }: Unit, { module, planned }: Options): string | undefined {
  const given = module ?? planned?.givenModule;
  return localFolder(disk, disk.unit, closed.textOf(settings.source)) ?? (given && resolvePath(disk.unit, given));
}

export class WorkingFolder implements SourceFolder {
  readonly unit: UnitLayer;
  /** The root module's folder, from the unit's. It is the unit's own for a module that is downloaded. */
  readonly root: string;
  /** The plan's files that are taken as they are, because nothing at hand says how they come about. */
  readonly assumedFiles = new Set<string>();
  /** The plan's module is not where the unit's files say, or they do not say. */
  readonly isUnplaced: boolean;
  readonly givenModule?: string;
  private readonly evaluated: Unit;
  private readonly options: Options;
  private readonly module?: SourceFolder;
  private readonly source?: string;
  private readonly isRemote: boolean;
  private readonly generated: Map<string, GeneratedFile>;
  private readonly plannedTexts: Map<string, string>;
  /** The files that are not read from a folder. */
  private readonly texts = new Map<string, string>();
  private readonly standIns: StandIns;

  private constructor(unit: Unit, root: string, options: Options) {
    const { disk, closed, settings } = unit;
    const { plan, planned, download, isEdited } = options;
    this.evaluated = unit;
    this.options = options;
    this.root = root;
    this.source = closed.textOf(settings.source);
    const local = moduleFolder(unit, options);
    this.isRemote = !!settings.source && !local;
    const isSame = !!planned?.isRemote && this.source === planned.source;
    this.module = local ? disk.at(local) : this.source !== undefined && !isSame ? download?.(this.source) : undefined;
    this.givenModule = options.module;
    this.isUnplaced =
      !local && (settings.source ? this.source === undefined : !disk.list(disk.unit).some(isSourceFile));
    this.plannedTexts = planned?.plannedTexts ?? (plan ? textsOf(plan) : new Map());
    this.generated = generatedFiles(unit, (path) => !!this.copied(path));
    const lacksModule = this.isRemote && !this.module && !isSame && (!!planned || !plan || !!isEdited);
    const isWhole = isEdited || this.addGenerated();
    if (isEdited)
      for (const [path, file] of this.generated) this.texts.set(path, asEdited(file, this.plannedTexts.get(path)));
    else this.addPlanned(this.isRemote && !this.module);
    this.standIns = planned?.standIns ?? new StandIns();
    this.unit = this.layerOf(
      extraVariables(unit, (name) => this.pathOf(name)),
      lacksModule,
      isWhole,
    );
  }

  /** `files` start at the unit's folder. The parser must be loaded. */
  static of(files: SourceFolder, options: Options = {}): WorkingFolder | undefined {
    const { planned } = options;
    const here = planned ? { ...files, absolutePath: files.absolutePath ?? planned.evaluated.disk.unit } : files;
    const unit = Unit.at(here, planned?.root);
    if (!unit) return undefined;
    const { disk } = unit;
    const root = planned?.root ?? wayTo(disk.unit, moduleFolder(unit, options) ?? disk.real(disk.unit));
    return new WorkingFolder(planned || root === "." ? unit : (Unit.at(here, root) ?? unit), root, options);
  }

  list = (folder: string): string[] => {
    const path = joinPath(folder);
    const { disk } = this.evaluated;
    const own = path.startsWith("..")
      ? this.module
        ? []
        : disk.atRoot().list(path)
      : disk.list(resolvePath(disk.unit, path));
    const written = [...this.texts.keys()].map(splitPath).filter((file) => file.folder === path);
    return unique([...(this.module?.list(path) ?? []), ...own, ...written.map(({ name }) => name)]);
  };

  read = (file: string): Uint8Array | undefined => {
    const path = joinPath(file);
    if (this.texts.has(path) || !path.startsWith("..")) return bytesOf(this.texts.get(path)) ?? this.copied(path);
    const [inModule, around] = [() => this.module?.read(path), () => this.evaluated.disk.atRoot().read(path)];
    return isSourceFile(path) ? (inModule() ?? around()) : (around() ?? inModule());
  };

  /** Those that Terragrunt's own files have read. */
  paths = (): string[] => this.evaluated.disk.pathsRead();

  /** Whether the files at hand are those that the plan was made from. */
  isAsPlanned(textOf: (bytes: Uint8Array) => string): boolean {
    return [...this.plannedTexts].every(([path, text]) => {
      const bytes = this.read(path);
      return !!bytes && textOf(bytes) === text;
    });
  }

  /** Terragrunt copies the unit's files over the module's. */
  private copied(path: string): Uint8Array | undefined {
    const { disk } = this.evaluated;
    return disk.read(resolvePath(disk.unit, path)) ?? this.module?.read(path);
  }

  private pathOf(name: string): string {
    const { disk } = this.evaluated;
    const own = resolvePath(disk.unit, name);
    return disk.read(own) ? own : resolvePath(disk.root, name);
  }

  /** Returns whether all of them could be worked out. */
  private addGenerated(): boolean {
    const current = this.options.planned ?? this;
    const filled = Array.from(this.generated, ([path, file]) => {
      const [now, planned] = [current.generated.get(path), this.plannedTexts.get(path)];
      const isMisread = !!now && planned !== undefined && !isAsPlanned(now, planned);
      const text = file.text.includes(HOLE) || planned !== undefined ? filledFrom(file, now, planned) : file.text;
      // A plan records no file without a block, and even such a file hides the module's own of that name.
      this.texts.set(path, text ?? planned ?? "");
      if (planned !== undefined && (isMisread || file.text.includes(HOLE))) this.assumedFiles.add(path);
      const isHidden = current !== this && mayDifferInHoles(file, now);
      const isUsable = text !== undefined && !isHidden && !(isMisread && file.text !== now?.text);
      return isUsable || !(isSourceFile(path) || path.includes(".tfvars"));
    });
    return !filled.includes(false);
  }

  /** A module that is not at hand is taken from the plan, and so is a file that a hook or `remote_state` writes. */
  private addPlanned(takesModule: boolean): void {
    const current = this.options.planned ?? this;
    const backend = current.evaluated.backendFile();
    for (const [path, text] of this.plannedTexts) {
      const { disk } = current.evaluated;
      if (
        current.generated.has(path) ||
        this.generated.has(path) ||
        (!path.startsWith("..") && disk.read(resolvePath(disk.unit, path)))
      )
        continue;
      const isModules = current.isRemote ? path !== backend : !!current.module?.read(path);
      if (isModules && !takesModule) continue;
      this.texts.set(path, text);
      if (!isModules) this.assumedFiles.add(path);
    }
  }

  private given(written: Arguments): Pick<UnitLayer["inputs"], "assignments" | "values"> & { assumed: string[] } {
    const { plan, planned } = this.options;
    const { closed } = this.evaluated;
    const [assignments, values, assumed] = [new Map() as Arguments, new Map<string, Value>(), [] as string[]];
    for (const [name, input] of written) {
      const [declared, recorded] = [plan?.configuration.variables.get(name), plan?.variables.get(name)];
      if (!planned) this.standIns.learn(closed, input, recorded);
      const filled = this.standIns.filled(input);
      const value = closed.valueOf(filled);
      // Terragrunt passes JSON, which Terraform takes for a string where the variable has no type.
      const isText = !declared?.type && typeof recorded === "string" && typeof value === "object" && value !== null;
      assignments.set(name, isText ? callOf("jsonencode", [filled], filled.place) : filled);
      if (value !== undefined) values.set(name, isText ? encodeJson(value) : value);
      if (filled !== input || value === undefined) assumed.push(name);
    }
    return { assignments, values, assumed };
  }

  private layerOf(extra: ExtraVariables, lacksModule: boolean, isWhole: boolean): UnitLayer {
    const { disk, settings, entry } = this.evaluated;
    const path = disk.fromRoot(resolvePath(disk.unit, UNIT_FILE));
    // An input that is null is not passed on.
    const passed = [...settings.inputs].filter(([, input]) => this.evaluated.closed.valueOf(input) !== null);
    const [inputs, options] = [this.given(new Map([...passed, ...extra.environment])), this.given(extra.options)];
    const blocks = (all: Map<string, Arguments>): Expression =>
      objectOf(Array.from(all, ([name, block]) => [name, objectOf(block)] as const));
    const isOwn = (file: string): boolean => !file.startsWith("..") && !!disk.read(resolvePath(disk.unit, file));
    return {
      inputs: { ...inputs, path, isAutomatic: true },
      options: { ...options, path: `${path} extra_arguments`, isAutomatic: true },
      optionFiles: extra.files,
      assumed: new Set([...inputs.assumed, ...options.assumed]),
      isOpen: settings.isOpen || extra.isOpen,
      source: settings.source && { expression: settings.source, text: this.source },
      template: entry?.source,
      run: objectOf([
        ...settings.others,
        ["remote_state", objectOf(settings.remoteState ?? [])],
        ["extra_arguments", blocks(settings.extraArguments)],
      ]),
      isDownloaded: this.isRemote,
      lacksModule,
      lacksFiles: !isWhole || (this.isUnplaced && this.isRemote),
      files: disk.atRoot(),
      isUnits: (file) => this.generated.has(file) || isOwn(file),
      homeOf: (file) => (isOwn(file) ? disk.fromRoot(resolvePath(disk.unit, file)) : file),
      placesBehind: (file, line) => {
        const generated = this.generated.get(file);
        return generated && placesBehind(generated, line);
      },
    };
  }
}
