import { lazy, remember } from "../model/collections.ts";
import type { ModuleConfiguration } from "../model/configuration.ts";
import type { Expression } from "../model/expression.ts";
import type { PlannedInstance } from "../model/plan.ts";
import { isFields, type Value } from "../model/value.ts";
import { outputAttributesOf } from "../providers/state-reads.ts";
import { scopesOf, syntaxOf } from "./flow/scopes.ts";

function namesIn(expression: Expression): unknown[] {
  if (expression.kind === "traversal") return [...expression.steps];
  return expression.kind === "literal" ? [expression.value] : [];
}

/** Terraform drops the marks of another stack's sensitive outputs, so only those that this one reads are kept. */
export class ReadOutputs {
  private readonly expressions: () => Expression[];
  private readonly allNames = lazy(() => new Set(this.expressions().flatMap(namesIn)));
  private readonly byBlock = new Map<string, Set<unknown>>();

  constructor(configuration: ModuleConfiguration) {
    this.expressions = lazy(() =>
      [...scopesOf(configuration, () => []).values()].flatMap((scope) => syntaxOf(scope).expressions),
    );
  }

  only(instance: PlannedInstance, values: Value): Value {
    const holders = outputAttributesOf(instance.type);
    if (holders.length === 0 || !isFields(values)) return values;
    const read = remember(this.byBlock, `${instance.type}.${instance.name}`, () => this.namesRead(instance, holders));
    const cut = (outputs: Value): Value =>
      isFields(outputs) ? Object.fromEntries(Object.entries(outputs).filter(([name]) => read.has(name))) : outputs;
    return Object.fromEntries(
      Object.entries(values).map(([key, part]) => [
        key,
        holders.includes(key) || key === "defaults" ? cut(part) : part,
      ]),
    );
  }

  /** Where all outputs are passed on together, any name that the configuration mentions may be one that it reads. */
  private namesRead({ type, name }: PlannedInstance, holders: string[]): Set<unknown> {
    const names = this.expressions().flatMap((part) => {
      if (part.kind !== "traversal" || part.root !== "data" || part.steps[0] !== type || part.steps[1] !== name)
        return [];
      const at = part.steps.findIndex((step, index) => index > 1 && holders.includes(String(step)));
      return [at < 0 ? undefined : part.steps[at + 1]];
    });
    return names.includes(undefined) ? this.allNames() : new Set(names);
  }
}
