import type { Dependencies } from "../language/dependencies/index.ts";
import { findChild, isUnknown } from "../language/evaluate/access.ts";
import { Evaluator } from "../language/evaluate/evaluator.ts";
import { plannedObjects } from "../language/evaluate/plan-objects.ts";
import { output, variable } from "../language/evaluate/resolve.ts";
import { coreOf, hasMark, Mark, type Term } from "../language/evaluate/term.ts";
import type { ModuleInstance, ModuleTree, ResourceInstance } from "../language/module-tree.ts";
import type { Path } from "../model/path.ts";
import { isEmpty, valueAt } from "../model/value.ts";
import { type Secrets, valuesOf } from "./secrets.ts";

/** Finds the secrets that only the configuration tells of, and follows those that Terraform loses track of. */
export class DeclaredSecrets {
  private readonly secrets: Secrets;
  private readonly evaluator: Evaluator;

  constructor(tree: ModuleTree, secrets: Secrets) {
    this.secrets = secrets;
    this.evaluator = new Evaluator(
      tree,
      plannedObjects((resource, path) => secrets.touches(resource, path)),
    );
  }

  collect(dependencies: Dependencies): void {
    const { secrets } = this;
    const { modules, byBlock, plan } = this.evaluator.tree;
    // In order, so that each block's marks are complete before anything reads it.
    for (const block of dependencies.inOrder()) {
      const resources = byBlock.get(block) ?? [];
      if (dependencies.direct.get(block)?.some((other) => secrets.unmarkedBlocks.has(other)))
        for (const resource of resources) this.follow(resource);
    }
    for (const module of [...modules.values()]) this.collectInterface(module);
    for (const [name, value] of plan.variables) secrets.collectUnmarked(value, name);
    for (const { name, before, after, sensitiveBefore, sensitiveAfter } of plan.outputs) {
      for (const value of [before, after]) {
        secrets.collectUnmarked(value, name);
        for (const path of [...sensitiveBefore, ...sensitiveAfter]) secrets.scrubber.add(valueAt(value, path));
      }
    }
  }

  private collectInterface(module: ModuleInstance): void {
    const { variables, outputs } = module.node.configuration;
    const terms = [
      ...[...variables].flatMap(([name, { sensitive }]) => (sensitive ? [variable(this.evaluator, module, name)] : [])),
      ...[...outputs].flatMap(([name, { sensitive }]) => (sensitive ? [output(this.evaluator, module, name)] : [])),
    ];
    for (const term of terms) {
      // From plan JSON, an argument that is one reference is all but surely that reference's value.
      const [only, other] = isUnknown(term) && hasMark(term, Mark.loose) ? coreOf(term).from : [term];
      if (only && !other && (only === term || typeof only.value !== "object")) this.secrets.scrubber.add(only.value);
    }
  }

  private follow(resource: ResourceInstance): void {
    const visit = (term: Term | undefined, path: Path): void => {
      if (!term || !hasMark(term, Mark.sensitive)) return;
      const core = coreOf(term);
      const keys =
        core.kind === "object" ? [...core.fields.keys()] : core.kind === "list" ? [...core.items.keys()] : [];
      for (const key of keys) visit(findChild(term, key), [...path, key]);
      const [only, other] = core.from;
      const isSure = !hasMark(term, Mark.loose) || (!other && typeof only?.value !== "object");
      const holdsSomething = valuesOf(resource).some((value) => !isEmpty(valueAt(value, path.slice(0, 1))));
      if (keys.length === 0 && isSure && holdsSomething) this.secrets.markValue(resource, path);
    };
    for (const name of resource.declaration?.arguments.keys() ?? [])
      visit(this.evaluator.argument(resource, name), [name]);
  }
}
