import type { Expression } from "../../model/expression.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { isFields, type Value } from "../../model/value.ts";
import { UNIT_FILE } from "../../read/source/terragrunt.ts";
import { ClosedExpressions, callOf } from "./closed.ts";
import { type Config, Configs } from "./config.ts";
import { Disk, resolvePath, wayTo } from "./disk.ts";
import { merged, type Settings } from "./settings.ts";
import { STACK_FOLDER, type StackEntry, stackEntryOf } from "./stack-file.ts";

const AUTO_INCLUDE_FILE = "terragrunt.autoinclude.hcl";

export interface Dependency {
  name: string;
  /** The other unit's folder, from this one's. Undefined if it cannot be worked out. */
  path?: string;
  mocks?: Value;
}

function mergedParts(whole: Expression): Expression[] {
  if (whole.kind === "inlined") return mergedParts(whole.value);
  const isMerge = whole.kind === "call" && whole.name === "merge" && !whole.expandsLast;
  return isMerge ? whole.arguments.flatMap(mergedParts) : [whole];
}

/** A Terragrunt unit, with all that its files set. */
export class Unit {
  readonly disk: Disk;
  readonly closed: ClosedExpressions;
  readonly settings: Settings;
  readonly dependencies: Dependency[];
  /** Set if a stack file generates it. */
  readonly entry?: StackEntry;

  private constructor(configs: Configs, config: Config, entry: StackEntry | undefined) {
    const { disk, closed, dependenciesRead } = configs;
    this.disk = disk;
    this.closed = closed;
    this.entry = entry;
    const override = entry?.source
      ? entry.override
      : configs.at(resolvePath(disk.unit, AUTO_INCLUDE_FILE), entry?.values)?.settings();
    this.settings = override ? merged(config.settings(), override) : config.settings();
    const blocks = new Map([...dependenciesRead, ...this.settings.dependencies]);
    this.dependencies = [...blocks].flatMap(([name, block]) => {
      if (closed.valueOf(block.get("enabled")) === false) return [];
      const [written, mocks] = [closed.textOf(block.get("config_path")), block.get("mock_outputs")];
      const path = written && wayTo(disk.unit, resolvePath(disk.unit, written.replace(/[^/]*\.hcl$/, "")));
      const value = mocks && closed.termOf(mocks).value;
      return [{ name, path, mocks: isFields(value) ? value : undefined }];
    });
  }

  /** `files` start at the unit's folder, and so does `root`, the root module's folder. The parser must be loaded. */
  static at(files: SourceFolder, root?: string): Unit | undefined {
    const configs = new Configs(new Disk(files, root));
    const entry = stackEntryOf(configs);
    const isGone = configs.disk.unit.includes(`/${STACK_FOLDER}/`) && !entry;
    const config = isGone ? undefined : configs.at(resolvePath(configs.disk.unit, UNIT_FILE), entry?.values);
    return config && new Unit(configs, config, entry);
  }

  /** The file that `remote_state` generates. */
  backendFile(): string | undefined {
    const generate = this.settings.remoteState?.get("generate");
    return this.closed.textOf(generate && this.closed.part(generate, "path"));
  }

  /** Also finds an input among those whose names are not known here, such as all the outputs of a dependency. */
  inputOf(name: string, fallback?: Expression): Expression | undefined {
    const { closed, settings } = this;
    if (!settings.isOpen) return settings.inputs.get(name);
    return settings.wholes.flatMap(mergedParts).reduce<Expression | undefined>((earlier, part) => {
      const { fields, isOpen } = closed.entriesOf(part);
      if (fields.has(name) || !isOpen) return fields.get(name) ?? earlier;
      return callOf("try", [closed.part(part, name), earlier ?? fallback ?? []].flat());
    }, undefined);
  }

  /** Evaluates its expressions as if its dependencies had these outputs. */
  given(outputsOf: (dependency: string) => Value | undefined): ClosedExpressions {
    return new ClosedExpressions(this.disk.atRoot(), outputsOf);
  }
}
