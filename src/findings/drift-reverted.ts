import { forcesReplacement } from "../explain/causes/spread.ts";
import type { Reason } from "../explain/reasons/reason.ts";
import { agrees, valueInside } from "../language/agreement.ts";
import { ignorablePath } from "../language/attributes.ts";
import { lastApplied, type ResourceInstance } from "../language/module-tree.ts";
import { uniqueBy } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import { childOf, isEmpty, sameValue, scalarText, type Value } from "../model/value.ts";
import type { Inspection, Raised } from "./inspection.ts";

const MIRRORS = new Set(["tags_all", "terraform_labels", "effective_labels"]);

/** A refresh also fills in defaults, and a replacement resets them. Neither is anybody's change. */
function isUndone(resource: ResourceInstance, reason: Reason): boolean {
  const { instance, declaration } = resource;
  const isBlank = (value: Value | undefined): boolean => !value || isEmpty(value);
  if (isBlank(valueInside(lastApplied(resource), reason.into)) && isBlank(valueInside(instance.before, reason.into)))
    return false;
  return instance.action === "update" || forcesReplacement(reason) || !!declaration?.arguments.has(`${reason.into[0]}`);
}

/** Arguments that changed outside and in the configuration too, so that the plan gives them a third value. */
function overwritten(resource: ResourceInstance): Path[] {
  const { instance, declaration } = resource;
  const names = [...(declaration?.arguments.keys() ?? [])].filter((name) => {
    const [applied, found, wanted] = [lastApplied(resource), instance.before, instance.after].map((side) =>
      childOf(side, name),
    );
    const areScalars = [applied, found, wanted].every((value) => scalarText(value));
    return areScalars && agrees(applied, found) === "no" && !sameValue(found, wanted);
  });
  return names.map((name) => [name]);
}

export function driftReverted(inspection: Inspection): Raised[] {
  return inspection.planned("create", "update", "replace").flatMap((resource): Raised[] => {
    const { address, action, drift } = resource.instance;
    if (!drift) return [];
    if (action === "create")
      return [{ address, severity: "warning", detail: { evidence: "stated", variant: "deleted" } }];
    const reverts = inspection
      .reasonsInto(resource)
      .filter(({ start }) => start?.fallback.kind === "drift" && start.fallback.name === address)
      .filter((reason) => isUndone(resource, reason));
    const all = uniqueBy(reverts.map(({ into }) => inspection.safePath(resource, ignorablePath(resource, into))));
    // The provider works these out from the argument beside them.
    const given = all.filter(([name]) => !MIRRORS.has(`${name}`));
    const reverted = given.length > 0 ? given : all;
    const [variant, paths] = reverted.length > 0 ? ["changed", reverted] : ["overwritten", overwritten(resource)];
    return paths.length > 0 ? [{ address, severity: "warning", detail: { evidence: "stated", variant, paths } }] : [];
  });
}
