import { lazy, remember, unique } from "../../model/collections.ts";
import type { Plan } from "../../model/plan.ts";
import type { EarlierSources, Sources } from "../../model/sources.ts";
import { lockedVersions, versionConstraints } from "../../read/source/lock-file.ts";
import type { FileRead } from "../revision/files.ts";
import { plannedRevision, type Revision } from "../revision/index.ts";
import { SyntaxComparison } from "./compare-syntax.ts";
import type { Edit, IsApplied } from "./edit.ts";
import { FileEdits } from "./file-edits.ts";
import type { ModuleEdits } from "./module-edits.ts";
import { addChosenSources, type ComparedModule, compareModules } from "./modules.ts";
import { changedOutside } from "./outside.ts";
import { configurationWith } from "./scenario.ts";
import { SyntaxIds } from "./syntax-ids.ts";
import { UnitEdits } from "./unit.ts";
import { VariableEdits } from "./variables.ts";

/** All that differs between the earlier configuration and the one that a plan was made from. */
export class Edits {
  readonly modules: Map<string, ComparedModule>;
  readonly variables: VariableEdits;
  readonly files: FileEdits;
  readonly unit?: UnitEdits;
  /** By the provider's type: the edit to its locked version or, without one, to its constraint. */
  readonly providerVersions = new Map<string, Edit>();
  /** The changed lines of the files that are no part of the configuration, such as the script that runs Terraform. */
  readonly linesOutside: () => string[];
  private readonly ids = new SyntaxIds();
  private readonly plan: Plan;
  private readonly earlier: EarlierSources;

  constructor(plan: Plan, earlier: EarlierSources) {
    const planned = plannedRevision(plan);
    this.plan = plan;
    this.earlier = earlier;
    const [unitThen, unit] = [earlier.folder?.unit, plan.folder?.unit];
    if (unit && (unitThen || earlier.isNewUnit)) this.unit = new UnitEdits(unitThen, unit, this.ids);
    this.modules = compareModules(earlier.configuration, plan.configuration, this.ids, this.unit);
    this.files = new FileEdits(earlier, planned.files, this.ids);
    this.variables = new VariableEdits(plan, earlier, planned.assignments, this.ids, this.unit);
    this.linesOutside = lazy(() => changedOutside(earlier, plan.folder));
    addChosenSources(this.modules, (name) => this.variables.byName.get(name)?.edits ?? []);
    this.compareProviders(earlier.lockFile?.(), plan.lockFile?.());
  }

  /** Edits to files are among them once those files have been read. */
  all(): Edit[] {
    return [
      ...unique(Array.from(this.modules.values(), ({ edits }) => edits)).flatMap(({ edits }) => edits),
      ...[...this.variables.byName.values()].flatMap(({ edits }) => edits),
      ...this.variables.unused.keys(),
      ...this.files.edits,
      ...this.providerVersions.values(),
      ...(this.unit?.upgrade?.edits ?? []),
    ];
  }

  /** The earlier configuration with some of the edits made, to evaluate one expression in. */
  revision(isApplied: IsApplied): Revision {
    const modules = new Map<ModuleEdits, ReturnType<ModuleEdits["patched"]>>();
    return {
      configurationOf: (node) => {
        const edits = this.modules.get(node.address)?.edits;
        return edits?.current.fromSource
          ? remember(modules, edits, () => edits.patched(isApplied))
          : node.configuration;
      },
      assignmentOf: (name) => this.variables.byName.get(name)?.patch(isApplied),
      contentOf: (read: FileRead) => this.files.patchOf(read)(isApplied),
    };
  }

  /** The same as a whole configuration, to predict the plan of. */
  scenario(isApplied: IsApplied): Sources & Partial<Revision> {
    const { assignmentOf, contentOf } = this.revision(isApplied);
    const isLockedAsNow = [...this.providerVersions.values()].every(isApplied);
    return {
      configuration: configurationWith(this.modules, isApplied),
      folder: this.plan.folder,
      lockFile: (isLockedAsNow ? this.plan : this.earlier).lockFile,
      assignmentOf,
      contentOf: this.files.edits.every(isApplied) ? undefined : contentOf,
    };
  }

  private compareProviders(earlierLock: string | undefined, lock: string | undefined): void {
    const isLocked = earlierLock !== undefined && lock !== undefined;
    if (earlierLock === lock && isLocked) return;
    const root = this.modules.get("")?.edits;
    const [before, after] = isLocked
      ? [lockedVersions(earlierLock), lockedVersions(lock)]
      : [root?.earlier, root?.current].map((side) => versionConstraints(side?.blocks ?? []));
    for (const [provider, version] of after ?? []) {
      const comparison = new SyntaxComparison({ kind: "provider-version", provider }, this.ids);
      comparison.optional(before?.get(provider) ?? version, version, []);
      if (comparison.edits[0]) this.providerVersions.set(provider, comparison.edits[0]);
    }
  }
}
