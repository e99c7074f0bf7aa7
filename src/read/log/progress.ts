// The lines of JSON that `plan -json` prints. They name each change, but hold no values.

import * as v from "valibot";
import { canonicalAddress } from "../identity.ts";
import type { Changes } from "../same-plan.ts";

export const PROGRESS_LINE = /"@module":\s*"(?:terraform|tofu)\.ui"/;

const LineSchema = v.object({
  "@level": v.string(),
  type: v.string(),
  change: v.optional(v.object({ resource: v.object({ addr: v.string() }), action: v.string() })),
  changes: v.optional(v.object({ operation: v.string() })),
});

const NO_CHANGE = new Set(["noop", "read", "move", "import"]);

function parsed(line: string): v.InferOutput<typeof LineSchema> | undefined {
  try {
    return v.parse(LineSchema, JSON.parse(line.slice(line.indexOf("{"))));
  } catch {
    return undefined;
  }
}

/** What each run of `plan -json` in a text set out to do. A run that failed or is cut off is not whole. */
export function progressRuns(text: string): Changes[] {
  const runs: Changes[] = [];
  let [run, isApplying]: [Changes | undefined, boolean] = [undefined, false];
  const started = (): Changes => {
    run ??= { isWhole: false, byObject: new Map() };
    if (runs.at(-1) !== run) runs.push(run);
    return run;
  };
  for (const line of text.split("\n").filter((one) => PROGRESS_LINE.test(one))) {
    const { "@level": level, type, change, changes } = parsed(line) ?? {};
    if (type === "version") [run, isApplying] = [undefined, false];
    if (type === "planned_change" && change && !NO_CHANGE.has(change.action)) {
      const action = change.action === "remove" ? "forget" : change.action;
      started().byObject.set(canonicalAddress(change.resource.addr), { action });
    }
    isApplying ||= type === "apply_start" && !/"action":\s*"read"/.test(line);
    if (changes?.operation === "plan" || (isApplying && run)) started().isWhole = true;
    if (type === "refresh_start") started();
    if (level === "error" && !isApplying) started().isWhole = false;
  }
  return runs;
}
