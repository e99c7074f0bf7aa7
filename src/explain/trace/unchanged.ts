import { findChild } from "../../language/evaluate/access.ts";
import { coreOf, hasMark, Mark, type Term } from "../../language/evaluate/term.ts";
import { isManaged, type ResourceInstance } from "../../language/module-tree.ts";
import type { Reach } from "../../language/walk.ts";
import { ignoredPart } from "../../model/configuration.ts";
import type { Path } from "../../model/path.ts";
import { childOf, hasUnknown } from "../../model/value.ts";
import { changeKind, type Reason, reasonFrom } from "../reasons/reason.ts";
import type { Tracing } from "../reasons/tracing.ts";

const MAX_NARROWED_ITEMS = 16;

/** The smallest parts of a term that read an instance which changes. */
function pendingParts(term: Term | undefined, path: Path): { path: Path; term: Term }[] {
  if (!term || !hasMark(term, Mark.pending)) return [];
  const core = coreOf(term);
  const isBlockList = core.kind === "list" && core.items.length <= MAX_NARROWED_ITEMS && core.depth > 1;
  const steps = core.kind === "object" ? [...core.fields.keys()] : isBlockList ? [...core.items.keys()] : [];
  const parts = steps.flatMap((step) => pendingParts(findChild(term, step), [...path, step]));
  return parts.length > 0 ? parts : [{ path, term }];
}

function unchangedReason(resource: ResourceInstance, path: Path, term: Term, reach: Reach): Reason | undefined {
  const loose = hasMark(term, Mark.loose);
  // From plan JSON, a reference to a whole instance may stand for any one attribute of it.
  const kind = loose && reach.path.length === 0 ? undefined : changeKind(reach);
  if (!kind) return reasonFrom(reach, "same", resource, path, reach.effect === "same" ? "traced" : "inferred");
  if (!resource.instance.planned) return reasonFrom(reach, kind, resource, path, loose ? "inferred" : "traced");
  if (ignoredPart(resource.declaration, path) === "all") return reasonFrom(reach, "ignored", resource, path);
  const isOnlyReference =
    loose && coreOf(term).from.length === 1 && !hasUnknown(childOf(resource.instance.after, path[0] ?? ""));
  return isOnlyReference
    ? { ...reasonFrom(reach, "ignored", resource, path, "inferred"), hiddenBy: "lifecycle" }
    : undefined;
}

/** What a value that does not change reads from instances that do. */
export function unchangedReasons(
  tracing: Tracing,
  resource: ResourceInstance,
  path: Path,
  whole: Term | undefined,
): Reason[] {
  return pendingParts(whole, path).flatMap((part) =>
    tracing.pending.walk(part.term).reaches.flatMap((reach) => {
      if (reach.effect === "data" || reach.effect === "drift") return [];
      const reason = unchangedReason(resource, part.path, part.term, reach);
      return reason ? [{ ...reason, aside: true }] : [];
    }),
  );
}

/** Why an instance stays as it is, or what it would have read had targeting not left it out. */
export function traceUnchanged(tracing: Tracing, resource: ResourceInstance): Reason[] {
  const { tree, dependencies, after } = tracing;
  const isAffected = (block: string): boolean => tree.pendingBlocks.has(block) || /(^|\.)data\./.test(block);
  if (tree.pendingBlocks.size === 0 || !dependencies.direct.get(resource.block)?.some(isAffected)) return [];
  const names = [...(resource.declaration?.arguments.keys() ?? [])];
  const reasons = names.flatMap((name) => unchangedReasons(tracing, resource, [name], after.argument(resource, name)));
  // A read done while planning is unplanned too, but it has seen the new values.
  return isManaged(resource) ? reasons : reasons.filter((reason) => reason.kind === "same" || reason.kind === "value");
}
