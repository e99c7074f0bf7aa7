import { remember } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import type { Expression } from "../../model/expression.ts";
import type { Plan } from "../../model/plan.ts";
import type { ModuleNode } from "../module-tree.ts";
import { Assignments } from "./assignments.ts";
import { type FileRead, Files } from "./files.ts";

export interface Named<Item> {
  get(name: string): Item | undefined;
  keys(): Iterable<string>;
}

/** The parts of a module that an expression can read. */
export type Declarations = {
  [Kind in "resources" | "calls" | "variables" | "locals" | "outputs" | "providers"]: Named<
    NonNullable<ReturnType<ModuleConfiguration[Kind]["get"]>>
  >;
};

/** One version of all that is written: the plan's own, the earlier one, or one in between. */
export interface Revision {
  configurationOf(node: ModuleNode): Declarations;
  /** The value given to a root variable. Undefined if it takes its default. */
  assignmentOf(variable: string): Expression | undefined;
  /** Undefined if the file is not at hand. */
  contentOf(read: FileRead): Expression | undefined;
}

/** What the plan was made from. */
export class PlannedRevision implements Revision {
  readonly assignments: Assignments;
  readonly files: Files;

  constructor(plan: Plan) {
    this.assignments = new Assignments(plan);
    this.files = new Files(plan.folder);
  }

  configurationOf(node: ModuleNode): ModuleConfiguration {
    return node.configuration;
  }

  assignmentOf(variable: string): Expression | undefined {
    return this.assignments.expressionOf(variable);
  }

  contentOf(read: FileRead): Expression | undefined {
    return this.files.contentOf(read);
  }
}

const revisions = new WeakMap<Plan, PlannedRevision>();

/** Each file is parsed once, however many times the plan is evaluated. */
export function plannedRevision(plan: Plan): PlannedRevision {
  return remember(revisions, plan, () => new PlannedRevision(plan));
}
