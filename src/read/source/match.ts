import type { ModuleCall, ModuleConfiguration, Repeatable } from "../../model/configuration.ts";
import type { Arguments, Expression, Traversal } from "../../model/expression.ts";
import {
  allHaveCounterparts,
  constantOf,
  couldConvertTo,
  expressionMatches,
  isJsonSyntax,
} from "./match-expression.ts";
import { isLocalSource, joinPath } from "./paths.ts";

/** Says how a block differs, as the end of a sentence about it. */
type Compare<Block> = (written: Block, planned: Block) => string | undefined;

/** Where a module's source differs from what plan JSON keeps of it. Names blocks and arguments, and never a value. */
export function differences(written: ModuleConfiguration, planned: ModuleConfiguration): string[] {
  // Terraform leaves ephemeral blocks out of plan JSON.
  const resources = new Map(
    [...written.resources].filter(([address, { mode }]) => mode !== "ephemeral" || planned.resources.has(address)),
  );
  return [
    ...compareAll("", resources, planned.resources, compareRepeatable),
    ...compareAll("module.", written.calls, planned.calls, compareCall),
    ...compareAll("var.", written.variables, planned.variables, (a, b) =>
      couldConvertTo(constantOf(a.default), constantOf(b.default)) ? undefined : "has another default",
    ),
    ...compareAll("output.", written.outputs, planned.outputs, (a, b) =>
      expressionMatches(a.value, b.value) ? undefined : "has another value",
    ),
  ];
}

function compareAll<Block>(
  prefix: string,
  written: Map<string, Block>,
  planned: Map<string, Block>,
  compare: Compare<Block>,
): string[] {
  return [...new Set([...planned.keys(), ...written.keys()])].flatMap((name) => {
    const [a, b] = [written.get(name), planned.get(name)];
    const difference = a && b ? compare(a, b) : a ? "is not in the plan" : "is not in the source";
    return difference ? [`${prefix}${name} ${difference}`] : [];
  });
}

function compareCall(written: ModuleCall, planned: ModuleCall): string | undefined {
  const isMoved = isLocalSource(written.source) && joinPath(written.source) !== joinPath(planned.source);
  // Terraform 0.13.0 leaves a call's `depends_on` out.
  const dependsOn = planned.dependsOn.length > 0 ? written.dependsOn : [];
  return isMoved ? "differs in source" : compareRepeatable({ ...written, dependsOn }, planned);
}

function compareRepeatable(written: Repeatable, planned: Repeatable): string | undefined {
  const matches = (a?: Expression, b?: Expression): boolean => (a ? expressionMatches(a, b) : !b);
  if (!matches(written.count, planned.count)) return "differs in count";
  if (!matches(written.forEach, planned.forEach)) return "differs in for_each";
  if (!sameReferences(written.dependsOn, planned.dependsOn)) return "differs in depends_on";
  const name = differingArgument(written.arguments, planned.arguments);
  return name && `differs in ${name}`;
}

function sameReferences(a: Traversal[], b: Traversal[]): boolean {
  return allHaveCounterparts(a, b) && allHaveCounterparts(b, a);
}

function differingArgument(written: Arguments, planned: Arguments): string | undefined {
  return [...planned.keys(), ...written.keys()].find((name, index) => {
    const isRepeat = index >= planned.size && planned.has(name);
    return !isRepeat && !argumentMatches(written.get(name), planned.get(name));
  });
}

function argumentMatches(written: Expression | undefined, planned: Expression | undefined): boolean {
  if (!written) return planned?.kind === "blocks" && planned.blocks.length === 0;
  if (written.kind !== "blocks") {
    // JSON syntax does not tell blocks from objects.
    if (isJsonSyntax(written) && (planned?.kind === "blocks" || (constantOf(written) !== undefined && !planned)))
      return true;
    return planned ? expressionMatches(written, planned) : written.kind === "references";
  }
  // Where the provider declares an attribute and accepts blocks for it, plan JSON folds them or leaves them out.
  if (planned?.kind !== "blocks") return true;
  const plain = written.blocks.filter((block) => !block.dynamic);
  return (
    plain.length === planned.blocks.length &&
    planned.blocks.every((block, index) => !differingArgument(plain[index]?.arguments ?? new Map(), block.arguments))
  );
}
