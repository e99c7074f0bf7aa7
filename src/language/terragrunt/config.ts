import { type Body, blocksOf } from "../../model/body.ts";
import { lazy, remember } from "../../model/collections.ts";
import type { Arguments, Expression, Place } from "../../model/expression.ts";
import { ClosedExpressions, fromFile, notKnown, objectOf } from "./closed.ts";
import { type Disk, parentOf, resolvePath, wayTo } from "./disk.ts";
import { type Around, FileScope } from "./scope.ts";
import { type Labelled, merged, noSettings, type Settings, settingsIn } from "./settings.ts";

const VALUES_FILE = "terragrunt.values.hcl";
const MAX_FILES = 200;

interface Include {
  name: string;
  /** Missing if the file cannot be found. */
  scope?: FileScope;
  settings(): Settings;
  strategy?: string;
  place?: Place;
}

/** The files that are read for one unit. */
export class Configs {
  readonly disk: Disk;
  readonly closed: ClosedExpressions;
  /** The `dependency` blocks of the files that `read_terragrunt_config` has read. */
  readonly dependenciesRead: Labelled = new Map();
  private readonly exposed = new Map<string, Expression>();

  constructor(disk: Disk) {
    this.disk = disk;
    this.closed = new ClosedExpressions(disk.atRoot());
  }

  at(path: string, values?: Expression): Config | undefined {
    const body = this.disk.bodyOf(path);
    return body && new Config(this, path, body, values);
  }

  read(path: string): Expression | undefined {
    if (this.exposed.has(path) || this.exposed.size > MAX_FILES) return this.exposed.get(path);
    // The stand-in ends a circle of files that read each other.
    this.exposed.set(path, notKnown());
    const config = this.at(path);
    if (!config) return undefined;
    const settings = config.settings();
    for (const [name, block] of settings.dependencies) this.dependenciesRead.set(name, withPathFrom(config.own, block));
    const value = path.endsWith(VALUES_FILE)
      ? objectOf(config.own.closeAll(config.own.body))
      : exposure(config.own, settings);
    this.exposed.set(path, value);
    return value;
  }
}

function withPathFrom({ closed, folder }: FileScope, dependency: Arguments): Arguments {
  const path = closed.textOf(dependency.get("config_path"));
  return path
    ? new Map([...dependency, ["config_path", { kind: "literal", value: resolvePath(folder, path) }]])
    : dependency;
}

/** A configuration as a value. */
function exposure(scope: FileScope, { inputs, isOpen, source, remoteState, generate }: Settings): Expression {
  return objectOf([
    ["locals", scope.locals()],
    [
      "inputs",
      isOpen
        ? { kind: "call", name: "merge", arguments: [notKnown(), objectOf(inputs)], expandsLast: false }
        : objectOf(inputs),
    ],
    ["dependency", { kind: "traversal", root: "dependency", steps: [] }],
    ["terraform", objectOf(source ? [["source", source]] : [])],
    ["remote_state", objectOf(remoteState ?? [])],
    ["generate", objectOf(Array.from(generate, ([name, block]) => [name, objectOf(block)] as const))],
  ]);
}

/** One Terragrunt file with the files that it includes. */
export class Config {
  readonly own: FileScope;
  private readonly configs: Configs;
  private readonly includes: Include[] = [];
  private readonly names = new Map<string, Expression>();
  private readonly values: () => Expression | undefined;

  /** `values` are those of the stack file that the unit is generated from. Otherwise they are read from beside it. */
  constructor(configs: Configs, path: string, body: Body, values?: Expression) {
    this.configs = configs;
    this.values = lazy(() => values ?? configs.read(resolvePath(parentOf(path), VALUES_FILE)));
    this.own = this.scopeOf(path, body, parentOf(path));
    for (const { labels, attributes } of blocksOf(body, "include")) {
      const [written, strategy] = ["path", "merge_strategy"].map((name) => {
        const value = attributes.get(name);
        return configs.closed.textOf(value && this.own.close(value));
      });
      const scope = written === undefined ? undefined : this.includedAt(resolvePath(this.own.folder, written));
      const settings = lazy(() => (scope ? settingsIn(scope) : noSettings()));
      this.includes.push({ name: labels[0] ?? "", scope, settings, strategy, place: attributes.get("path")?.place });
    }
    // A path may have asked for `include` before all of them were known.
    this.names.clear();
  }

  settings(): Settings {
    const { closed } = this.configs;
    return this.includes.reduceRight((later, include) => {
      if (include.strategy === "no_merge") return later;
      return merged(this.withFile(include), later, include.strategy === "deep" ? closed : undefined);
    }, settingsIn(this.own));
  }

  /** If the `include` block comes to name another file, that is the edit. */
  private withFile({ scope, settings, place }: Include): Settings {
    const name = scope ? wayTo(this.configs.disk.unit, scope.path) : "";
    const inputs = Array.from(settings().inputs, ([key, value]) => [key, fromFile(name, value, place)] as const);
    const { source } = settings();
    return { ...settings(), inputs: new Map(inputs), source: source && fromFile(name, source, place) };
  }

  private includedAt(path: string): FileScope | undefined {
    const body = this.configs.disk.bodyOf(path);
    return body && this.scopeOf(path, body, this.own.folder, parentOf(path));
  }

  private scopeOf(path: string, body: Body, folder: string, ownIncludeFolder?: string): FileScope {
    const { disk, closed } = this.configs;
    const includeFolder: Around["includeFolder"] = (name) => {
      const include = this.includes.length === 1 ? this.includes[0] : this.includes.find((one) => one.name === name);
      return ownIncludeFolder ?? (include?.scope ? parentOf(include.scope.path) : folder);
    };
    const named: Around["named"] = (root) => (root === "include" && ownIncludeFolder ? undefined : this.named(root));
    return new FileScope(path, body, {
      disk,
      closed,
      folder,
      includeFolder,
      named,
      configAt: (other) => this.configs.read(other),
    });
  }

  private named(root: string): Expression | undefined {
    if (root === "values") return this.values() ?? objectOf([]);
    if (root !== "include" && root !== "feature") return undefined;
    return remember(this.names, root, () => {
      this.names.set(root, notKnown());
      return root === "include" ? this.exposedIncludes() : this.features();
    });
  }

  private exposedIncludes(): Expression {
    const all = this.includes.map(({ name, scope, settings, place }) => {
      const value = scope
        ? fromFile(wayTo(this.configs.disk.unit, scope.path), exposure(scope, settings()), place)
        : notKnown(place);
      return [name, value] as const;
    });
    // An `include` without a label is exposed as a whole.
    return all.find(([name]) => name === "")?.[1] ?? objectOf(all);
  }

  /** The command line can override a default, in which case the plan's variable differs from it, and stands in. */
  private features(): Expression {
    const scopes = [...this.includes.flatMap(({ scope }) => scope ?? []), this.own];
    const flags = scopes.flatMap((scope) =>
      blocksOf(scope.body, "feature").map((block) => {
        const value = scope.closeAll(block).get("default") ?? notKnown();
        return [block.labels[0] ?? "", objectOf([["value", value]])] as const;
      }),
    );
    return objectOf(new Map(flags));
  }
}
