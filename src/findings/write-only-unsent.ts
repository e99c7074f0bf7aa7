import { traversalsIn } from "../language/evaluate/names.ts";
import { hasMark, Mark } from "../language/evaluate/term.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { childOf } from "../model/value.ts";
import type { Inspection, Raised } from "./inspection.ts";

/** These send nothing, not even on a create, unless the revision is at least 1. */
const NEEDS_IT_TO_CREATE = /^kubernetes_secret(?:_v1)?$/;

/** A module often passes on an input that is null. */
function isGiven({ tracing }: Inspection, resource: ResourceInstance, name: string): boolean {
  const term = tracing.after.argument(resource, name);
  if (!term || term.value === null || (Array.isArray(term.value) && term.value.length === 0)) return false;
  const references = traversalsIn([resource.declaration?.arguments.get(name)]);
  return !hasMark(term, Mark.loose) || references.every(({ root }) => root !== "var" && root !== "local");
}

export function writeOnlyUnsent(inspection: Inspection): Raised[] {
  return inspection.planned("create", "update", "replace").flatMap((resource) => {
    const { address, type, after } = resource.instance;
    const isSure = NEEDS_IT_TO_CREATE.test(type);
    const names = [...(resource.declaration?.arguments.keys() ?? [])].filter((name) => name.endsWith("_wo"));
    return names.flatMap((name): Raised[] => {
      const isUnset = (version: string): boolean =>
        childOf(after, version) === null || (isSure && childOf(after, version) === 0);
      const version = [`${name}_version`, `${name}_revision`].find(isUnset);
      if (!version || !isGiven(inspection, resource, name)) return [];
      const other = { address, path: [version] };
      return [
        {
          address,
          severity: isSure ? "danger" : "warning",
          detail: { evidence: "traced", other, paths: [[name]], unconfirmed: isSure ? undefined : true },
        },
      ];
    });
  });
}
