import { Evaluator } from "../../language/evaluate/evaluator.ts";
import { plannedObjects } from "../../language/evaluate/plan-objects.ts";
import { hasMark, Mark } from "../../language/evaluate/term.ts";
import { isPending, ModuleTree } from "../../language/module-tree.ts";
import { constantValue } from "../../model/constants.ts";
import type { Plan } from "../../model/plan.ts";
import { childOf, hasUnknown, isFields, type Value } from "../../model/value.ts";
import {
  automaticVariableFiles,
  namedVariableFiles,
  readVariableFile,
  type VariableFile,
} from "../../read/source/variable-files.ts";
import { fitsShown } from "./hidden-parts.ts";

const MAX_FILES_TRIED = 12;
const MAX_INSTANCES_COMPARED = 100;

function valuesIn(files: VariableFile[]): Map<string, Value> {
  const entries = files.flatMap(({ assignments }) =>
    Array.from(assignments, ([name, written]) => [name, constantValue(written)] as const),
  );
  return new Map(entries.flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const])));
}

/** How many arguments that the text shows come out right with these variables, less those that come out wrong. */
function fitOf(plan: Plan, variables: Map<string, Value>): number {
  const instances = plan.instances.filter(({ action }) => action !== "no-op").slice(0, MAX_INSTANCES_COMPARED);
  const tree = new ModuleTree({ ...plan, variables, instances });
  const evaluator = new Evaluator(tree, plannedObjects());
  let fit = 0;
  for (const resource of tree.resources.filter(isPending)) {
    const { after } = resource.instance;
    for (const name of isFields(after) ? Object.keys(after) : []) {
      const [term, shown] = [evaluator.argument(resource, name), childOf(after, name)];
      if (term && !hasMark(term, Mark.gaveUp) && !hasUnknown(shown)) fit += fitsShown(term.value, shown) ? 1 : -1;
    }
  }
  return fit;
}

/** The text does not say which `-var-file` was given. One is taken only if it fits the text better than any other. */
export function likelyVariables(plan: Plan): Map<string, Value> {
  const { folder, configuration } = plan;
  if (!folder || configuration.variables.size === 0) return new Map();
  const automatic = automaticVariableFiles(folder);
  const named = namedVariableFiles(folder)
    .slice(0, MAX_FILES_TRIED)
    .flatMap((path) => readVariableFile(folder, path, false) ?? []);
  const without = valuesIn(automatic);
  if (named.length === 0) return without;
  const [best, second] = [without, ...named.map((file) => valuesIn([...automatic, file]))]
    .map((variables) => ({ variables, fit: fitOf(plan, variables) }))
    .sort((a, b) => b.fit - a.fit);
  return best && best.fit !== second?.fit ? best.variables : without;
}
