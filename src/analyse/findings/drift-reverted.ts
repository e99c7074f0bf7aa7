import { uniqueBy } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import { childOf, isEmpty, sameValue, scalarText, type Value } from "../../model/value.ts";
import { forcesReplacement } from "../causes/spread.ts";
import { lastApplied, type Subject } from "../estate.ts";
import { agrees, valueInside } from "../trace/agreement.ts";
import type { Reason } from "../trace/reason.ts";
import type { Inspection, Raised } from "./inspection.ts";
import { ignorablePath } from "./values.ts";

const MIRRORS = new Set(["tags_all", "terraform_labels", "effective_labels"]);

/** A refresh also fills in defaults, and a replacement resets them. Neither is anybody's change. */
function isUndone(subject: Subject, reason: Reason): boolean {
  const { instance, declaration } = subject;
  const isBlank = (value: Value | undefined): boolean => !value || isEmpty(value);
  if (isBlank(valueInside(lastApplied(subject), reason.into)) && isBlank(valueInside(instance.before, reason.into)))
    return false;
  return instance.action === "update" || forcesReplacement(reason) || !!declaration?.arguments.has(`${reason.into[0]}`);
}

/** Arguments that changed outside and in the configuration too, so that the plan gives them a third value. */
function overwritten(subject: Subject): Path[] {
  const { instance, declaration } = subject;
  const names = [...(declaration?.arguments.keys() ?? [])].filter((name) => {
    const [applied, found, wanted] = [lastApplied(subject), instance.before, instance.after].map((side) =>
      childOf(side, name),
    );
    const areScalars = [applied, found, wanted].every((value) => scalarText(value));
    return areScalars && agrees(applied, found) === "no" && !sameValue(found, wanted);
  });
  return names.map((name) => [name]);
}

export function driftReverted(inspection: Inspection): Raised[] {
  return inspection.planned("create", "update", "replace").flatMap((subject): Raised[] => {
    const { address, action, drift } = subject.instance;
    if (!drift) return [];
    if (action === "create")
      return [{ address, severity: "warning", detail: { evidence: "stated", variant: "deleted" } }];
    const reverts = inspection
      .reasonsInto(subject)
      .filter(({ start }) => start?.fallback.kind === "drift" && start.fallback.name === address)
      .filter((reason) => isUndone(subject, reason));
    const all = uniqueBy(reverts.map(({ into }) => inspection.safePath(subject, ignorablePath(subject, into))));
    // The provider works these out from the argument beside them.
    const given = all.filter(([name]) => !MIRRORS.has(`${name}`));
    const reverted = given.length > 0 ? given : all;
    const [variant, paths] = reverted.length > 0 ? ["changed", reverted] : ["overwritten", overwritten(subject)];
    return paths.length > 0 ? [{ address, severity: "warning", detail: { evidence: "stated", variant, paths } }] : [];
  });
}
