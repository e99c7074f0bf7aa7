// Compares the values that root variables are given. A plan does not record its `-var-file`s, nor the earlier run's.

import { unique } from "../../model/collections.ts";
import { constantExpression } from "../../model/constants.ts";
import type { Expression } from "../../model/expression.ts";
import type { Plan } from "../../model/plan.ts";
import type { EarlierSources } from "../../model/sources.ts";
import { splitPath } from "../../read/source/paths.ts";
import { automaticVariableFiles, readVariableFile, type VariableFile } from "../../read/source/variable-files.ts";
import { readsFile } from "../evaluate/names.ts";
import type { Assignments } from "../revision/assignments.ts";
import { SyntaxComparison } from "./compare-syntax.ts";
import type { Edit, Patch, Target } from "./edit.ts";
import type { SyntaxIds } from "./syntax-ids.ts";
import type { UnitEdits } from "./unit.ts";

export interface ComparedVariable {
  edits: Edit[];
  patch: Patch<Expression | undefined>;
  /** No file gives it its value, so it may have had another one before. */
  isAssumed: boolean;
  /** As a Terragrunt input can. */
  readsFiles: boolean;
}

/** What an edit does that is in a variable file, but not to a value that the plan takes. */
export type Unused = "other-file" | "unused" | "overridden" | "together" | "unsettled";

export class VariableEdits {
  readonly byName = new Map<string, ComparedVariable>();
  readonly unused = new Map<Edit, Unused>();
  /** Edits to a file of which whyplan only supposes that the plan was made with it. */
  readonly supposed = new Set<Edit>();
  /** The earlier variable files that were read. */
  readonly earlierFiles: VariableFile[] = [];
  private readonly plan: Plan;
  private readonly assignments: Assignments;
  private readonly ids: SyntaxIds;
  private readonly unit?: UnitEdits;
  /** The current files that the plan was made with, in the order in which they are loaded. */
  private readonly used: VariableFile[];
  /** Named files that it may have been made with as well, since nothing in them says otherwise. */
  private readonly possible: VariableFile[];

  constructor(plan: Plan, earlier: EarlierSources, assignments: Assignments, ids: SyntaxIds, unit?: UnitEdits) {
    this.unit = unit;
    this.plan = plan;
    this.assignments = assignments;
    this.ids = ids;
    const { folder } = earlier;
    const chosen = assignments.chosen();
    const others = assignments.named((path) => !path.startsWith("../")).filter((file) => !chosen.includes(file));
    const automatic = folder ? automaticVariableFiles(folder) : [];
    const asTheyWere = (files: VariableFile[]): VariableFile[] =>
      files.flatMap(({ path }) => (folder && readVariableFile(folder, path, false)) ?? []);
    const named = asTheyWere(chosen);
    this.used = [...assignments.automatic(), ...chosen];
    this.possible = others.filter((file) => this.mayBeUsed(file));
    this.earlierFiles.push(...automatic, ...named, ...asTheyWere(others));
    const taken = new Set<Expression | undefined>();
    for (const name of unique([...plan.configuration.variables.keys(), ...earlier.configuration.variables.keys()]))
      for (const side of this.compareUsed(name, [...automatic, ...named], earlier.variables)) taken.add(side);
    unit?.nameShared([...this.byName.values()].flatMap(({ edits }) => edits));
    if (!folder) return;
    const deleted = automatic.filter(({ path }) => !this.used.some((file) => file.path === path));
    for (const file of [...this.used, ...others, ...deleted.map((one) => ({ ...one, assignments: new Map() }))])
      this.compareUnused(file, taken);
  }

  /** A file with the name of one that is used, in another folder, is another environment's. */
  private mayBeUsed(file: VariableFile): boolean {
    const isAlternative = this.used.some(
      ({ path, isAutomatic }) => !isAutomatic && splitPath(path).name === splitPath(file.path).name,
    );
    return !isAlternative && ![...file.assignments.keys()].some((name) => this.assignments.differsIn(file, name));
  }

  private writtenIn(files: VariableFile[], path: string | undefined, name: string): Expression | undefined {
    return files.find((file) => file.path === path)?.assignments.get(name);
  }

  private isSame(a: Expression | undefined, b: Expression | undefined): boolean {
    return !!a && !!b && this.ids.of(a) === this.ids.of(b);
  }

  /** Returns the two assignments that it compares. */
  private compareUsed(
    name: string,
    usedThen: VariableFile[],
    recorded: EarlierSources["variables"],
  ): (Expression | undefined)[] {
    const after = this.assignments.expressionOf(name);
    const current = [...this.used, ...this.possible];
    const isEditedHere = ({ path, isAutomatic, assignments }: VariableFile): boolean =>
      !isAutomatic &&
      assignments.has(name) &&
      current.some((file) => file.path === path) &&
      !this.isSame(assignments.get(name), this.writtenIn(current, path, name));
    // Named files are loaded in an order that no plan records. The one that was edited is the one worth trying.
    const file = this.earlierFiles.find(isEditedHere) ?? usedThen.findLast((one) => one.assignments.has(name));
    // A file that still sets the variable, and not to the plan's value, is overridden from the command line.
    const isOverridden = this.used.some((one) => one.assignments.has(name));
    const layer = this.plan.folder?.unit;
    const isFromUnit = !!after && [layer?.inputs, layer?.options].some((one) => one?.assignments.get(name) === after);
    const isUnseen = isFromUnit ? !this.unit : !!after && !after.place && (isOverridden || !file);
    const isAssumed = isUnseen && !recorded;
    const value = recorded?.get(name);
    const written = recorded ? value !== undefined && constantExpression(value) : file?.assignments.get(name);
    const before = isAssumed ? after : written || undefined;
    const comparison = new SyntaxComparison({ kind: "assignment", variable: name, isUsed: true }, this.ids);
    const hasUnit = !!this.unit && (isFromUnit || !!file?.values);
    const across = hasUnit ? undefined : this.compareAcrossFiles(comparison, name, before, after);
    const patch = across ?? comparison.optional(before, after, []);
    if (hasUnit) this.unit?.place(comparison.edits);
    const isPartlyKnown = [layer, this.unit?.earlier].some((side) => side?.isOpen || side?.assumed.has(name));
    this.byName.set(name, {
      patch,
      edits: comparison.edits,
      isAssumed: isAssumed || isPartlyKnown,
      readsFiles: hasUnit && [before, after].some(readsFile),
    });
    if (this.possible.some(({ path }) => path === file?.path))
      for (const edit of comparison.edits) this.supposed.add(edit);
    return [before, after];
  }

  /** Where another file's value wins now, the edit is the override that comes or goes, and not the line beneath it. */
  private compareAcrossFiles(
    comparison: SyntaxComparison,
    name: string,
    before?: Expression,
    after?: Expression,
  ): Patch<Expression> | undefined {
    const [from, to] = [before?.place?.file.path, after?.place?.file.path];
    if (!before || !after || !from || !to || from === to || this.isSame(before, after)) return undefined;
    const stays = this.writtenIn([...this.used, ...this.possible], from, name);
    const isNew = !this.isSame(this.writtenIn(this.earlierFiles, to, name), after);
    const now = isNew ? after : stays;
    const sides = {
      before: this.isSame(stays, before) ? undefined : { place: before.place, expression: before },
      after: now && { place: now.place, expression: now },
    };
    return comparison.replace({ path: [], member: "argument", ...sides }, before, after);
  }

  private compareUnused(file: VariableFile, taken: Set<Expression | undefined>): void {
    if (file.values && !this.unit) return;
    const earlier = this.earlierFiles.find(({ path }) => path === file.path)?.assignments;
    for (const variable of unique([...file.assignments.keys(), ...(earlier?.keys() ?? [])])) {
      const sides = [earlier?.get(variable), file.assignments.get(variable)];
      if (sides.some((side) => side && taken.has(side))) continue;
      const target: Target = { kind: "assignment", variable, isUsed: false };
      const comparison = new SyntaxComparison(target, this.ids);
      comparison.optional(sides[0], sides[1], []);
      if (file.values) this.unit?.place(comparison.edits);
      for (const edit of comparison.edits) this.unused.set(edit, this.whyUnused(file, variable));
    }
  }

  private whyUnused(file: VariableFile, variable: string): Unused {
    if (!this.plan.configuration.variables.has(variable)) return "unused";
    if (this.possible.includes(file)) return "unsettled";
    if (!file.isAutomatic && !this.used.includes(file)) return "other-file";
    // A value that is in no file comes from the command line, or from a file as it was when the plan was made.
    const winner = this.used.find(
      ({ assignments }) =>
        assignments.has(variable) && assignments.get(variable) === this.assignments.expressionOf(variable),
    );
    if (!winner) return "unsettled";
    if (!file.isAutomatic) return file.assignments.has(variable) ? "overridden" : "unsettled";
    const rank = ({ path, isAutomatic, values }: VariableFile): string =>
      `${path.endsWith(".hcl") ? 0 : !isAutomatic || values ? 3 : path.includes(".auto.") ? 2 : 1} ${path}`;
    return rank(winner) > rank(file) ? "overridden" : "together";
  }
}
