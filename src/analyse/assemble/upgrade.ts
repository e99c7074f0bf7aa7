// What a Review says of an upgrade beside its cause.

import { forcesReplacement } from "../../explain/causes/spread.ts";
import { keepingOf } from "../../explain/proof/keeping.ts";
import type { Reason } from "../../explain/reasons/reason.ts";
import type { Group } from "../../explain/reasons/root.ts";
import type { Tracing } from "../../explain/reasons/tracing.ts";
import type { Edit, ModuleUpgrade } from "../../language/edits/edit.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import type { Cause } from "../../model/cause.ts";
import { append, unique } from "../../model/collections.ts";
import { isEmpty, valueAt } from "../../model/value.ts";
import type { Masker } from "../../secrets/masker.ts";
import { shownEdits } from "./edits.ts";
import type { Excerpts } from "./excerpts.ts";

type Detail = Cause["detail"];

const MAX_MODULE_EDITS = 20;

/** Lower is worse: what destroys, then what takes a value away, then other updates, then what is new. */
function harmOf(reason: Reason): number {
  const { action, before, after } = reason.to.instance;
  if (action === "delete" || forcesReplacement(reason)) return 0;
  if (reason.into[0] === "timeouts") return 3;
  if (action !== "update") return action === "replace" ? 2 : 3;
  return !isEmpty(valueAt(before, reason.into)) && isEmpty(valueAt(after, reason.into)) ? 1 : 2;
}

/** Which of a module's own changed lines reach which blocks, the most harmful first. */
export function linesInModule(group: Group, excerpts: Excerpts): Detail["inModule"] {
  const reached = new Map<Edit, Reason[]>();
  for (const { start, reason } of group)
    for (const edit of start.attribution?.inModule ?? []) append(reached, edit, reason);
  const lines = shownEdits([...reached.keys()], undefined, excerpts).map((line) => {
    const reasons = line.edits.flatMap((edit) => reached.get(edit) ?? []).sort((a, b) => harmOf(a) - harmOf(b));
    return { line, reasons, harm: reasons[0] ? harmOf(reasons[0]) : 3 };
  });
  const worst = lines.sort((a, b) => a.harm - b.harm).slice(0, MAX_MODULE_EDITS);
  if (worst.length === 0) return undefined;
  return worst.map(({ line: { file, line, detail }, reasons }) => ({
    file,
    line,
    ...detail,
    blocks: unique(reasons.map(({ to }) => to.block)),
  }));
}

export function keptBy(
  tracing: Tracing,
  upgrade: ModuleUpgrade,
  reached: ResourceInstance[],
  masker: Masker,
): Detail["keeping"] {
  const found = keepingOf(tracing, upgrade, reached);
  if (!found) return undefined;
  const managed = found.left.filter(({ mode }) => mode === "managed");
  const count = (...actions: string[]): number => managed.filter(({ action }) => actions.includes(action)).length;
  return {
    inputs: found.inputs.map(({ name, value }) => ({ name, after: masker.mask(value, undefined, name) })),
    kept: found.kept.map(({ instance }) => instance.address),
    left: { add: count("create", "replace"), change: count("update"), destroy: count("delete", "replace") },
    unsure: managed.filter(({ doubt }) => doubt).length,
  };
}
