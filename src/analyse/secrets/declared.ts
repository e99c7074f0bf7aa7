import type { Path } from "../../model/path.ts";
import { isEmpty, valueAt } from "../../model/value.ts";
import type { Dependencies } from "../dependencies/index.ts";
import type { Estate, ModuleInstance, Subject } from "../estate.ts";
import { findChild, isUnknown } from "../evaluate/access.ts";
import { output, variable } from "../evaluate/resolve.ts";
import { coreOf, hasMark, Mark, type Term } from "../evaluate/term.ts";
import { World } from "../evaluate/world.ts";
import { type Secrets, valuesOf } from "./secrets.ts";

/** Finds the secrets that only the configuration tells of, and follows those that Terraform loses track of. */
export class DeclaredSecrets {
  private readonly secrets: Secrets;
  private readonly world: World;

  constructor(estate: Estate, secrets: Secrets) {
    this.secrets = secrets;
    this.world = new World(estate, "after", (subject, path) => secrets.touches(subject, path));
  }

  collect(dependencies: Dependencies): void {
    const { secrets } = this;
    const { modules, byBlock, plan } = this.world.estate;
    // In order, so that each block's marks are complete before anything reads it.
    for (const block of dependencies.inOrder()) {
      const subjects = byBlock.get(block) ?? [];
      if (dependencies.direct.get(block)?.some((other) => secrets.unmarkedBlocks.has(other)))
        for (const subject of subjects) this.follow(subject);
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
      ...[...variables].flatMap(([name, { sensitive }]) => (sensitive ? [variable(this.world, module, name)] : [])),
      ...[...outputs].flatMap(([name, { sensitive }]) => (sensitive ? [output(this.world, module, name)] : [])),
    ];
    for (const term of terms) {
      // From plan JSON, an argument that is one reference is all but surely that reference's value.
      const [only, other] = isUnknown(term) && hasMark(term, Mark.loose) ? coreOf(term).from : [term];
      if (only && !other && (only === term || typeof only.value !== "object")) this.secrets.scrubber.add(only.value);
    }
  }

  private follow(subject: Subject): void {
    const visit = (term: Term | undefined, path: Path): void => {
      if (!term || !hasMark(term, Mark.sensitive)) return;
      const core = coreOf(term);
      const keys =
        core.kind === "object" ? [...core.fields.keys()] : core.kind === "list" ? [...core.items.keys()] : [];
      for (const key of keys) visit(findChild(term, key), [...path, key]);
      const [only, other] = core.from;
      const isSure = !hasMark(term, Mark.loose) || (!other && typeof only?.value !== "object");
      const holdsSomething = valuesOf(subject).some((value) => !isEmpty(valueAt(value, path.slice(0, 1))));
      if (keys.length === 0 && isSure && holdsSomething) this.secrets.markValue(subject, path);
    };
    for (const name of subject.declaration?.arguments.keys() ?? []) visit(this.world.argument(subject, name), [name]);
  }
}
