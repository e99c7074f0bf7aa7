// The `action` blocks that a plan prints, from Terraform 1.14 on.

import type { Plan } from "../../model/plan.ts";
import { canonicalAddress } from "../identity.ts";
import type { Lines } from "./lines.ts";
import type { PrintedResource } from "./resources.ts";

export type Invocation = Plan["invocations"][number];

const TRIGGERED = /^# Actions to be invoked (before|after) this change/;
const INVOKED = /^# (\S.*) will be invoked$/;
const OPENING = /^(\s*)action "([^"]+)" "([^"]+)" \{\s*$/;

function eventOf(timing: string, { change: { action } }: PrintedResource): string {
  const step = action === "update" ? "Update" : action === "delete" ? "Destroy" : "Create";
  return (timing === "before" ? "Before" : "After") + step;
}

/** An action's arguments are passed over, so that none of their lines is taken for a line of the plan. */
function takeBlock(lines: Lines, indent: string): boolean {
  while (lines.peek()?.startsWith(`${indent} `) || lines.peek()?.trim() === "") lines.take();
  return lines.peek()?.trim() === "}" && lines.take() !== undefined;
}

/**
 * Reads the actions under `heading`, the line just taken, if it announces any. Those of a change, `trigger`, are
 * printed without their key, and without their module, which is that of the change.
 */
export function readInvocations(
  heading: string,
  lines: Lines,
  trigger: PrintedResource | undefined,
): { invocations: Invocation[]; isWhole: boolean } | undefined {
  const [timing, invoked] = [TRIGGERED.exec(heading)?.[1], INVOKED.exec(heading)?.[1]];
  if (!timing && !invoked) return undefined;
  const module = trigger?.identity.module ? `${trigger.identity.module}.` : "";
  const invocations: Invocation[] = invoked ? [{ address: canonicalAddress(invoked) }] : [];
  let isWhole = false;
  for (let found = OPENING.exec(lines.peek() ?? ""); found; found = OPENING.exec(lines.peek() ?? "")) {
    const [, indent = "", type, name] = found;
    lines.take();
    isWhole = takeBlock(lines, indent);
    if (!timing) continue;
    const event = trigger && eventOf(timing, trigger);
    invocations.push({ address: `${module}action.${type}.${name}`, trigger: trigger?.identity.address, event });
  }
  return { invocations, isWhole };
}
