import { reachable } from "../../model/collections.ts";
import { expressionsOf, type ModuleConfiguration } from "../../model/configuration.ts";
import type { Expression } from "../../model/expression.ts";
import type { Path } from "../../model/path.ts";
import { isEmpty, valueAt } from "../../model/value.ts";
import type { Dependencies } from "../dependencies/index.ts";
import type { Estate, ModuleInstance, Subject } from "../estate.ts";
import { findChild, isUnknown } from "../evaluate/access.ts";
import { everyPart } from "../evaluate/names.ts";
import { placeOf } from "../evaluate/origin.ts";
import { output, variable } from "../evaluate/resolve.ts";
import { coreOf, hasMark, Mark, partsOf, type Term } from "../evaluate/term.ts";
import { World } from "../evaluate/world.ts";
import { schemaSensitivePaths } from "../providers/sensitive.ts";
import { alignedTerm } from "../trace/differences.ts";
import { type Secrets, valuesOf } from "./secrets.ts";

/** Marks every literal that a secret is made from, wherever in the source it is written. */
function markLiterals(secrets: Secrets, term: Term, seen: Set<Term>): void {
  const madeOf = (part: Term): Term[] => {
    const inner =
      part.kind === "via"
        ? [part.inner]
        : part.kind === "list" || part.kind === "object"
          ? partsOf(part)
          : [...partsOf(part), ...part.from];
    return inner.filter((other) => !seen.has(other));
  };
  for (const part of reachable([term], madeOf).keys()) {
    seen.add(part);
    if (part.origin?.kind === "written" && part.kind === "plain" && !part.shapeOnly)
      secrets.markSource(placeOf(part.origin));
  }
}

/** What the syntax alone shows to be secret, even in a block that has no instance. */
function markBySyntax(secrets: Secrets, configuration: ModuleConfiguration): void {
  const { variables, outputs, calls, resources } = configuration;
  const given = [...calls.values()].flatMap((call) =>
    [...call.arguments].filter(([name]) => call.module.variables.get(name)?.sensitive),
  );
  const wrapped = everyPart(expressionsOf(configuration)).filter(
    (part) => part.kind === "call" && part.name === "sensitive",
  );
  const secret = [
    ...[...variables.values()].filter(({ sensitive }) => sensitive).map((declared) => declared.default),
    ...[...outputs.values()].filter(({ sensitive }) => sensitive).map(({ value }) => value),
    ...given.map(([, expression]) => expression),
    ...wrapped,
    ...[...resources.values()].flatMap(({ mode, type, arguments: values }) =>
      schemaSensitivePaths(mode, type).flatMap((path) => argumentsAt(values.get(path[0] ?? ""), path.slice(1))),
    ),
  ];
  for (const expression of secret) {
    secrets.markSource(expression?.place);
    const literal = expression?.kind === "call" ? expression.arguments[0] : expression;
    if (literal?.kind === "literal") secrets.scrubber.add(literal.value);
  }
}

function argumentsAt(expression: Expression | undefined, [name, ...rest]: readonly string[]): Expression[] {
  if (name === undefined || expression?.kind !== "blocks") return expression ? [expression] : [];
  return expression.blocks.flatMap((block) => argumentsAt(block.arguments.get(name), rest));
}

/** Finds the secrets that only the configuration tells of, and follows those that Terraform loses track of. */
export class DeclaredSecrets {
  private readonly secrets: Secrets;
  private readonly world: World;
  private readonly seen = new Set<Term>();

  constructor(estate: Estate, secrets: Secrets) {
    this.secrets = secrets;
    this.world = new World(estate, "after", (subject, path) => secrets.touches(subject, path));
  }

  collect(dependencies: Dependencies): void {
    const { secrets } = this;
    const { nodes, modules, byBlock, plan } = this.world.estate;
    for (const configuration of new Set(Array.from(nodes.values(), (node) => node.configuration)))
      markBySyntax(secrets, configuration);
    // In order, so that each block's marks are complete before anything reads it.
    for (const block of dependencies.inOrder()) {
      const subjects = byBlock.get(block) ?? [];
      if (dependencies.direct.get(block)?.some((other) => secrets.unmarkedBlocks.has(other)))
        for (const subject of subjects) this.follow(subject);
      if (!secrets.placesOf(block).isEmpty) for (const subject of subjects) this.markArguments(subject);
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
      markLiterals(this.secrets, term, this.seen);
    }
  }

  private markArguments(subject: Subject): void {
    const { instance, block } = subject;
    for (const { path } of this.secrets.placesOf(block).find(instance.after)) {
      let term = this.world.argument(subject, String(path[0]));
      for (let length = 1; term && length < path.length; length++) {
        const aligned = alignedTerm(term, valueAt(instance.after, path.slice(0, length))) ?? term;
        const step = path[length] ?? "";
        // The items of a set may be in any order, so the whole list counts.
        if (typeof step === "number" && Array.isArray(aligned.value) && aligned.value.length > 1) break;
        term = findChild(aligned, step);
      }
      // A value that takes in a known secret is marked for that reason, not for its own literals.
      if (term && !hasMark(term, Mark.sensitive)) markLiterals(this.secrets, term, this.seen);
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
