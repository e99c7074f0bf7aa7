import type { Expression } from "../../model/expression.ts";
import { overlaps, type Path } from "../../model/path.ts";
import { childOf, isFields, scalarText, type Value } from "../../model/value.ts";
import { joinPath } from "../../read/source/paths.ts";
import { folderOf } from "./changes.ts";
import type { Edit } from "./edits.ts";
import type { Modules } from "./modules.ts";
import type { Planned } from "./planned.ts";

/** Whether a constant, as written, is this value. */
function gives(expression: Expression, value: Value | undefined): boolean {
  if (value === undefined) return false;
  if (expression.kind === "tuple") {
    const { items } = expression;
    return Array.isArray(value) && value.length === items.length && items.every((item, at) => gives(item, value[at]));
  }
  if (expression.kind === "object") {
    return (
      isFields(value) &&
      Object.keys(value).length === expression.entries.length &&
      expression.entries.every(
        (entry) =>
          entry.key.kind === "literal" && gives(entry.value, childOf(value, scalarText(entry.key.value) ?? "")),
      )
    );
  }
  if (expression.kind === "unary") return gives(expression.operand, typeof value === "number" ? -value : undefined);
  if (expression.kind !== "literal") return false;
  return expression.value === null ? value === null : scalarText(expression.value) === scalarText(value);
}

/** A plan does not record its `-var-file`s, so a file counts as used where it gives the value that the plan has. */
export class Variables {
  private readonly modules: Modules;
  private readonly given: Map<string, Value>;
  private readonly files: string[];
  /** Where Terragrunt would have its `inputs` for this stack. */
  private readonly unit: string;

  constructor(modules: Modules, { variables, home }: Planned) {
    const { changes, root } = modules;
    this.modules = modules;
    this.given = variables;
    this.unit = joinPath(changes.repository.pathOf(home), "terragrunt.hcl");
    // A file beside another module's source is that module's.
    this.files = changes
      .variablesFiles()
      .filter((file) => folderOf(file) === root || changes.sourcesIn(folderOf(file)).length === 0);
  }

  isSetByFile(name: string): boolean {
    return this.settersOf(name).length > 0;
  }

  /** The edits to a variable or to a key in it, or else the assignment that was taken away. */
  editsTo(path: Path): Edit[] {
    const [name = "", ...keys] = path.filter((step) => typeof step === "string");
    const { changes } = this.modules;
    const editsIn = (file: string): Edit[] =>
      changes
        .inFile(file)
        .filter((edit) => overlaps(edit.path, [...(file === this.unit ? ["inputs"] : []), name, ...keys]));
    const setters = this.settersOf(name);
    if (setters.length > 0) return setters.flatMap(editsIn);
    return this.files.flatMap((file) =>
      changes.inFile(file).filter((edit) => edit.deleted && edit.whole?.path.join(" ") === name),
    );
  }

  /** Of several, those that Terraform loads by itself are the likeliest. */
  private settersOf(name: string): string[] {
    const { changes, root } = this.modules;
    const setters = this.files.filter((file) => {
      const written = changes.outline(file).attributes.get(name);
      return written !== undefined && gives(written, this.given.get(name));
    });
    const automatic = setters.filter(
      (file) => folderOf(file) === root && /(^|\/)(terraform|.*\.auto)\.tfvars/.test(file),
    );
    if (automatic.length > 0) return automatic;
    return this.isInput(name) ? [this.unit] : setters;
  }

  private isInput(name: string): boolean {
    const { changes } = this.modules;
    if (!changes.repository.tracked().has(this.unit)) return false;
    const inputs = changes.outline(this.unit).attributes.get("inputs");
    if (inputs?.kind !== "object") return false;
    return inputs.entries.some(({ key, value }) => gives(key, name) && gives(value, this.given.get(name)));
  }
}
