import { remember, unique } from "../../model/collections.ts";
import { constantExpression } from "../../model/constants.ts";
import type { Expression } from "../../model/expression.ts";
import type { Plan } from "../../model/plan.ts";
import type { EarlierSources } from "../../model/sources.ts";
import { lockedVersions } from "../../read/source/lock-file.ts";
import { automaticVariableFiles, readVariableFile, type VariableFile } from "../../read/source/variable-files.ts";
import type { FileRead } from "../revision/files.ts";
import { type PlannedRevision, plannedRevision, type Revision } from "../revision/index.ts";
import { SyntaxComparison } from "./compare-syntax.ts";
import { changedLine, type Edit, type IsApplied, type Patch, type Target } from "./edit.ts";
import { FileEdits } from "./file-edits.ts";
import type { ModuleEdits } from "./module-edits.ts";
import { type ComparedModule, compareModules } from "./modules.ts";
import { SyntaxIds } from "./syntax-ids.ts";

interface ComparedVariable {
  edits: Edit[];
  patch: Patch<Expression | undefined>;
  /** No file gives it its value, so it may have had another one before. */
  isAssumed: boolean;
}

/** All that differs between the earlier configuration and the one that a plan was made from. */
export class Edits {
  readonly modules: Map<string, ComparedModule>;
  readonly variables = new Map<string, ComparedVariable>();
  readonly files: FileEdits;
  /** By the provider's type. */
  readonly providerVersions = new Map<string, Edit>();
  /** In variable files, but not to the values that this plan takes. */
  readonly unusedAssignments: Edit[] = [];
  /** The earlier variable files that were read. */
  readonly variableFiles: VariableFile[] = [];
  private readonly ids = new SyntaxIds();
  private readonly planned: PlannedRevision;

  constructor(plan: Plan, earlier: EarlierSources) {
    this.planned = plannedRevision(plan);
    this.modules = compareModules(earlier.configuration, plan.configuration, this.ids);
    this.files = new FileEdits(earlier, this.planned.files, this.ids);
    this.compareVariables(plan, earlier);
    this.compareLockFiles(earlier.lockFile?.(), plan.lockFile?.());
  }

  /** Edits to files are among them once those files have been read. */
  all(): Edit[] {
    return [
      ...unique(Array.from(this.modules.values(), ({ edits }) => edits)).flatMap(({ edits }) => edits),
      ...[...this.variables.values()].flatMap(({ edits }) => edits),
      ...this.unusedAssignments,
      ...this.files.edits,
      ...this.providerVersions.values(),
    ];
  }

  /** The earlier configuration with some of the edits made. */
  revision(isApplied: IsApplied): Revision {
    const modules = new Map<ModuleEdits, ReturnType<ModuleEdits["patched"]>>();
    return {
      configurationOf: (node) => {
        const edits = this.modules.get(node.address)?.edits;
        return edits?.current.fromSource
          ? remember(modules, edits, () => edits.patched(isApplied))
          : node.configuration;
      },
      assignmentOf: (name) => this.variables.get(name)?.patch(isApplied),
      contentOf: (read: FileRead) => this.files.patchOf(read)(isApplied),
    };
  }

  isInUsedFile(edit: Edit): boolean {
    const { assignments } = this.planned;
    return [...assignments.automatic(), ...assignments.chosen()].some(({ path }) => path === changedLine(edit)?.file);
  }

  private compare(target: Target, before?: Expression, after?: Expression): Omit<ComparedVariable, "isAssumed"> {
    const comparison = new SyntaxComparison(target, this.ids);
    return { patch: comparison.optional(before, after, []), edits: comparison.edits };
  }

  private compareVariables(plan: Plan, { folder, variables, configuration }: EarlierSources): void {
    const { assignments } = this.planned;
    const asItWas = ({ path }: VariableFile): VariableFile[] =>
      [(folder && readVariableFile(folder, path, false)) ?? []].flat();
    const used = [...(folder ? automaticVariableFiles(folder) : []), ...assignments.chosen().flatMap(asItWas)];
    const taken = new Set<Expression | undefined>();
    for (const name of unique([...plan.configuration.variables.keys(), ...configuration.variables.keys()])) {
      const after = assignments.expressionOf(name);
      const file = used.findLast((one) => one.assignments.has(name));
      const recorded = variables?.get(name);
      // A file that still sets the variable, and not to the plan's value, is overridden from the command line.
      const isOverridden = [...assignments.automatic(), ...assignments.chosen()].some((one) =>
        one.assignments.has(name),
      );
      const isAssumed = !!after && !after.place && !variables && (isOverridden || !file);
      const written = variables ? recorded !== undefined && constantExpression(recorded) : file?.assignments.get(name);
      const before = isAssumed ? after : written || undefined;
      this.variables.set(name, {
        ...this.compare({ kind: "assignment", variable: name, isUsed: true }, before, after),
        isAssumed,
      });
      taken.add(before).add(after);
    }
    const others = assignments
      .named((path) => !path.startsWith("../"))
      .filter((file) => !assignments.chosen().includes(file));
    this.variableFiles.push(...used, ...others.flatMap(asItWas));
    if (folder) this.compareUnused([...assignments.automatic(), ...assignments.chosen(), ...others], taken);
  }

  private compareUnused(files: VariableFile[], taken: Set<Expression | undefined>): void {
    for (const { path, assignments } of files) {
      const earlier = this.variableFiles.find((file) => file.path === path)?.assignments;
      for (const variable of unique([...assignments.keys(), ...(earlier?.keys() ?? [])])) {
        const sides = [earlier?.get(variable), assignments.get(variable)];
        if (sides.some((side) => side && taken.has(side))) continue;
        this.unusedAssignments.push(...this.compare({ kind: "assignment", variable, isUsed: false }, ...sides).edits);
      }
    }
  }

  private compareLockFiles(earlier: string | undefined, current: string | undefined): void {
    if (earlier === undefined || current === undefined || earlier === current) return;
    const before = lockedVersions(earlier);
    for (const [provider, after] of lockedVersions(current)) {
      const [edit] = this.compare({ kind: "provider-version", provider }, before.get(provider) ?? after, after).edits;
      if (edit) this.providerVersions.set(provider, edit);
    }
  }
}
