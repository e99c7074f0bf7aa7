import { ignoredPart } from "../../model/configuration.ts";
import { isNotShown } from "../../model/not-shown.ts";
import type { Path } from "../../model/path.ts";
import { argumentCopiedTo } from "../../providers/copies.ts";
import { isManaged, isPending, type ResourceInstance } from "../module-tree.ts";
import { child } from "./access.ts";
import type { Evaluator } from "./evaluator.ts";
import { giveUp, hasMark, Mark, plain, type Term, via } from "./term.ts";

/**
 * Stands in for an attribute that a printed plan hides. Such an attribute does not change, so it has the value of its
 * argument if there is one, and is otherwise not known. `read` is the plain reading of it, which finds nothing.
 */
export function unprintedAttribute(
  evaluator: Evaluator,
  resource: ResourceInstance,
  [name, ...steps]: Path,
  read: Term,
): Term | undefined {
  const { instance, declaration, module } = resource;
  if (name === undefined || !isNotShown(instance.after ?? instance.before, name)) return undefined;
  const source = argumentCopiedTo(instance.type, name) ?? String(name);
  const isSet = declaration?.arguments.has(source) && ignoredPart(declaration, [source]) === "none";
  if (!isSet) return giveUp([read]);
  const argument = evaluator.named(
    module,
    `${instance.address} ${source}`,
    () => evaluator.argument(resource, source) ?? giveUp(),
  );
  const term = steps.reduce(child, argument);
  // What a data source read while planning may well differ from last time, so its arguments are followed.
  if (!isManaged(resource) && !isPending(resource)) return via(term, { through: resource });
  const isSure = term.known && term.value !== null && !hasMark(term, Mark.sensitive);
  return isSure ? plain(term.value, [read]) : giveUp([read]);
}
