import { remember } from "../../../model/collections.ts";
import { emptyModule } from "../../../model/configuration.ts";
import { constantKey } from "../../../model/constants.ts";
import type { Expression, Traversal } from "../../../model/expression.ts";
import type { SourceFolder } from "../../../model/sources.ts";
import { isFields, type Value } from "../../../model/value.ts";
import { joinPath, splitPath } from "../../../read/source/paths.ts";
import { readTerragruntFile, type TerragruntFile, UNIT_FILE } from "../../../read/source/terragrunt.ts";
import { findChild, knownText, select } from "../../evaluate/access.ts";
import { type Context, evaluate, type Surroundings } from "../../evaluate/expressions.ts";
import { everyPart } from "../../evaluate/names.ts";
import { giveUp, plain, type Term } from "../../evaluate/term.ts";
import type { Revision } from "../../revision/index.ts";

export interface Dependency {
  name: string;
  /** The other unit's folder, from this one's. Undefined if it cannot be worked out. */
  path?: string;
  mocks?: Value;
}

/** Gives the value of `dependency.NAME`. */
export type Dependencies = (name: string) => Term | undefined;

const MAX_PARENTS = 12;
const MAX_DEPTH = 200;
const FUEL = 1_000_000;
const NO_FILES: Revision = { configurationOf: emptyModule, assignmentOf: () => undefined, contentOf: () => undefined };

/** Evaluates the expressions of one file, with paths that start at the unit's folder. */
class Scope implements Surroundings {
  readonly revision = NO_FILES;
  depth = 0;
  fuel = FUEL;
  private readonly terms = new Map<Expression, Term>();
  private readonly locals = new Map<string, Term>();
  private readonly file: TerragruntFile;
  private readonly folder: SourceFolder;
  private readonly dependencies: Dependencies;

  constructor(file: TerragruntFile, folder: SourceFolder, dependencies: Dependencies) {
    this.file = file;
    this.folder = folder;
    this.dependencies = dependencies;
  }

  termOf(expression: Expression): Term {
    for (const part of everyPart([expression])) {
      const path = part.kind === "call" ? this.pathGivenBy(part) : undefined;
      if (path) this.terms.set(part, plain(path));
    }
    const context = { around: this, site: { role: "variable", name: [] }, bindings: new Map() };
    // Nothing that is written here belongs to a module.
    return evaluate(expression, context as unknown as Context);
  }

  cacheFor(): Map<Expression, Term> {
    return this.terms;
  }

  resolve({ root, steps: [name, ...steps] }: Traversal): Term {
    const start =
      root === "local" ? this.local(String(name)) : root === "dependency" && this.dependencies(String(name));
    return start ? steps.reduce(select, start) : giveUp();
  }

  private local(name: string): Term | undefined {
    const expression = this.file.locals.get(name);
    if (!expression || this.depth > MAX_DEPTH) return undefined;
    if (!this.locals.has(name)) {
      // The stand-in ends a circle of references.
      this.locals.set(name, giveUp());
      this.locals.set(name, this.termOf(expression));
    }
    return this.locals.get(name);
  }

  /** Terragrunt's own functions that give a path. */
  private pathGivenBy({ name, arguments: [first] }: Extract<Expression, { kind: "call" }>): string | undefined {
    if (name === "get_terragrunt_dir" || name === "get_original_terragrunt_dir") return ".";
    if (name === "get_parent_terragrunt_dir" && this.file.path !== UNIT_FILE) return splitPath(this.file.path).folder;
    if (name !== "find_in_parent_folders" || (first && first.kind !== "literal")) return undefined;
    const sought = first ? String(first.value) : UNIT_FILE;
    const paths = Array.from({ length: MAX_PARENTS }, (_, up) => `${"../".repeat(up + 1)}${sought}`);
    return paths.find(
      (path) =>
        this.folder.list(splitPath(path).folder).includes(splitPath(path).name) || this.folder.list(path).length > 0,
    );
  }
}

/** Each argument of a `merge` counts alone, so that one which cannot be worked out does not hide the others. */
function mergedParts(inputs: Expression | undefined): Expression[] {
  if (inputs?.kind === "call" && inputs.name === "merge" && !inputs.expandsLast)
    return inputs.arguments.flatMap(mergedParts);
  return inputs ? [inputs] : [];
}

/** A Terragrunt unit that has `dependency` blocks. */
export class Unit {
  readonly dependencies: Dependency[];
  /** The included files, and then the unit's own, which overrides them. */
  private readonly files: TerragruntFile[];
  private readonly folder: SourceFolder;

  private constructor(own: TerragruntFile, folder: SourceFolder) {
    this.folder = folder;
    const constant = (file: TerragruntFile, expression: Expression | undefined): Term | undefined =>
      expression && new Scope(file, folder, () => undefined).termOf(expression);
    const included = own.includes.flatMap(
      (path) => readTerragruntFile(folder, knownText(constant(own, path)) ?? "") ?? [],
    );
    this.files = [...included, own];
    const byName = new Map<string, Dependency>();
    for (const file of this.files) {
      for (const [name, settings] of file.dependencies) {
        const [path, mocks] = [
          knownText(constant(file, settings.get("config_path"))),
          constant(file, settings.get("mock_outputs")),
        ];
        const dependency = remember(byName, name, (): Dependency => ({ name }));
        if (path !== undefined) dependency.path = joinPath(path.replace(/\/?[^/]*\.hcl$/, ""));
        if (isFields(mocks?.value)) dependency.mocks = mocks.value;
        if (constant(file, settings.get("enabled"))?.value === false) byName.delete(name);
      }
    }
    this.dependencies = [...byName.values()];
  }

  /** The parser must be loaded. */
  static at(folder: SourceFolder): Unit | undefined {
    const own = readTerragruntFile(folder, UNIT_FILE);
    const unit = own && new Unit(own, folder);
    return unit?.dependencies.length ? unit : undefined;
  }

  /** The inputs that can be told by name. */
  inputs(dependencies: Dependencies): Map<string, Term> {
    const inputs = new Map<string, Term>();
    for (const file of this.files) {
      const scope = new Scope(file, this.folder, dependencies);
      for (const part of mergedParts(file.inputs)) {
        if (part.kind === "object") {
          for (const entry of part.entries) inputs.set(constantKey(entry) ?? "", scope.termOf(entry.value));
          continue;
        }
        const whole = scope.termOf(part);
        for (const name of isFields(whole.value) ? Object.keys(whole.value) : [])
          inputs.set(name, findChild(whole, name) ?? whole);
      }
    }
    return inputs;
  }
}
