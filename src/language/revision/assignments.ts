import { groupBy, lazy, remember } from "../../model/collections.ts";
import { constantExpression, constantValue } from "../../model/constants.ts";
import type { Expression } from "../../model/expression.ts";
import type { Plan } from "../../model/plan.ts";
import { childOf, isFields, sameValue, scalarText, type Value } from "../../model/value.ts";
import { sameBytes } from "../../read/bytes.ts";
import { splitPath } from "../../read/source/paths.ts";
import {
  automaticVariableFiles,
  namedVariableFiles,
  readVariableFile,
  type VariableFile,
} from "../../read/source/variable-files.ts";

/** Whether two values are the same but for the conversion of strings, numbers and bools. */
function isSameGiven(written: Value | undefined, given: Value | undefined): boolean {
  if (written === undefined || given === undefined) return false;
  if (Array.isArray(written))
    return (
      Array.isArray(given) && given.length === written.length && written.every((one, at) => isSameGiven(one, given[at]))
    );
  if (!isFields(written)) return written === null ? given === null : scalarText(written) === scalarText(given);
  const keys = Object.keys(written);
  const hasSameSize = isFields(given) && Object.keys(given).length === keys.length;
  return hasSameSize && keys.every((key) => isSameGiven(written[key], childOf(given, key)));
}

/**
 * Where each root variable gets its value. A plan does not record its `-var-file`s, so a file counts as used where it
 * gives the values that the plan has.
 */
export class Assignments {
  readonly automatic = lazy(() =>
    this.hasFiles() && this.plan.folder ? automaticVariableFiles(this.plan.folder) : [],
  );
  /** The named files that the plan was made with. */
  readonly chosen = lazy(() => this.chooseFiles());
  private readonly plan: Plan;
  private readonly files = new Map<string, VariableFile[]>();
  private readonly found = new Map<string, { expression?: Expression }>();

  constructor(plan: Plan) {
    this.plan = plan;
  }

  /** Undefined for a variable that takes its default. It has no place if it is in no file, as with `-var`. */
  expressionOf(name: string): Expression | undefined {
    return remember(this.found, name, () => ({ expression: this.find(name) })).expression;
  }

  /** The files that `-var-file` could name. */
  named(keep: (path: string) => boolean = () => true): VariableFile[] {
    const { folder } = this.plan;
    const paths = folder && this.hasFiles() ? namedVariableFiles(folder).filter(keep) : [];
    return paths.flatMap((path) =>
      remember(this.files, path, () => [(folder && readVariableFile(folder, path, false)) ?? []].flat()),
    );
  }

  /** Those that have been read. */
  filesRead(): VariableFile[] {
    return [...this.automatic(), ...[...this.files.values()].flat()];
  }

  /** Whether a file gives a declared variable another value than the plan has. */
  differsIn(file: VariableFile, name: string): boolean {
    return this.isRecorded(name) && !this.gives(file, name);
  }

  private isRecorded(name: string): boolean {
    const declared = this.plan.configuration.variables.get(name);
    return !!declared && !declared.ephemeral;
  }

  private fileOf(name: string): VariableFile | undefined {
    return [...this.automatic(), ...this.chosen()].findLast((file) => this.gives(file, name));
  }

  private hasFiles(): boolean {
    return this.plan.configuration.fromSource && this.plan.configuration.variables.size > 0;
  }

  private find(name: string): Expression | undefined {
    const value = this.plan.variables.get(name);
    // A plan does not record an ephemeral variable, or records its default.
    if (this.plan.configuration.variables.get(name)?.ephemeral)
      return [...this.automatic(), ...this.chosen()]
        .findLast((file) => file.assignments.has(name))
        ?.assignments.get(name);
    if (value === undefined) return undefined;
    const written = this.fileOf(name)?.assignments.get(name);
    return written ?? (this.isDefault(name) ? undefined : constantExpression(value));
  }

  /** Plan JSON lists defaults among the given values. */
  private isDefault(name: string): boolean {
    const fallback = constantValue(this.plan.configuration.variables.get(name)?.default);
    return fallback !== undefined && sameValue(fallback, this.plan.variables.get(name));
  }

  private gives({ assignments, values }: VariableFile, name: string): boolean {
    return isSameGiven(values ? values.get(name) : constantValue(assignments.get(name)), this.plan.variables.get(name));
  }

  /** Takes the file that fits best, then the next, for as long as one sets something that none before it did. */
  private chooseFiles(): VariableFile[] {
    const open = new Set(this.plan.variables.keys());
    for (const name of open) if (this.automatic().some((file) => this.gives(file, name))) open.delete(name);
    const rated = (open.size > 0 ? this.named() : []).map((file) => {
      const declared = [...file.assignments.keys()].filter((name) => this.isRecorded(name));
      const given = declared.filter((name) => this.gives(file, name));
      return { file, given, wrong: declared.length - given.length };
    });
    const chosen: VariableFile[] = [];
    const adds = ({ given, wrong }: (typeof rated)[number]): boolean =>
      wrong <= given.length && given.some((name) => open.has(name) && (wrong === 0 || !this.isDefault(name)));
    // Of files that fit equally, the one beside those already chosen belongs to the same environment.
    const isNear = ({ path }: VariableFile): number =>
      Number(chosen.some((other) => splitPath(other.path).folder === splitPath(path).folder));
    // If nothing else tells them apart, the edited one can be tried against the state.
    const { earlier, folder } = this.plan;
    const isEdited = ({ path }: VariableFile): number =>
      Number(typeof earlier === "object" && !sameBytes(earlier.folder?.read(path), folder?.read(path)));
    for (;;) {
      const left = rated.filter(adds);
      const givers = groupBy(
        left.flatMap(({ given }) => given),
        (name) => name,
      );
      const isOnlyGiver = ({ given }: (typeof rated)[number]): number =>
        Number(given.some((name) => open.has(name) && givers.get(name)?.length === 1));
      const [best] = left.sort(
        (a, b) =>
          a.wrong - b.wrong ||
          isOnlyGiver(b) - isOnlyGiver(a) ||
          isNear(b.file) - isNear(a.file) ||
          b.given.length - a.given.length ||
          isEdited(b.file) - isEdited(a.file),
      );
      if (!best) return chosen;
      chosen.unshift(best.file);
      for (const name of best.given) open.delete(name);
    }
  }
}
