import * as v from "valibot";
import type { Invoked, StepAction } from "../../model/applied.ts";
import { canonicalAddress } from "../identity.ts";
import { blockIn, type LogBuilder } from "./steps.ts";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** The parts of a line of `apply -json` that matter here. */
const EventSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    type: v.string(),
    hook: v.optional(
      v.object({
        resource: v.optional(v.object({ addr: v.string() })),
        action: v.optional(v.unknown()),
        lifecycle: v.optional(v.object({ resource: v.optional(v.object({ addr: v.string() })) })),
        id_value: v.optional(v.string()),
        elapsed_seconds: v.optional(v.pipe(v.number(), v.minValue(0), v.finite())),
      }),
    ),
    diagnostic: v.optional(
      v.object({
        severity: v.string(),
        summary: v.string(),
        detail: v.optional(v.string()),
        address: v.optional(v.string()),
        snippet: v.nullish(v.object({ context: v.nullish(v.string()) })),
        range: v.nullish(v.object({ filename: v.string(), start: v.object({ line: count }) })),
      }),
    ),
    changes: v.optional(v.object({ operation: v.string(), add: count, change: count, remove: count })),
  }),
);

const ACTIONS: StepAction[] = ["create", "update", "delete", "read"];

const ACTION_STATES = new Map<string, Invoked["state"]>([
  ["action_start", "running"],
  ["action_complete", "done"],
  ["action_errored", "failed"],
]);
const AddressedSchema = v.object({ addr: v.string() });

/** Reads one line of `apply -json`. Returns `planned` at the end of planning, whose reads are no part of the apply. */
export function readEvent(line: string, builder: LogBuilder): "planned" | undefined {
  const { success, output } = v.safeParse(EventSchema, line);
  if (!success) return undefined;
  const { type, hook, diagnostic, changes } = output;
  const address = hook?.resource?.addr;
  const action = ACTIONS.find((known) => known === hook?.action);
  if (address && type === "provision_start") builder.noteProvisioner(address);
  if (address && action && type === "apply_start") builder.start(address, action, { id: hook?.id_value });
  if (address && action && /^apply_(complete|errored)$/.test(type))
    builder.end(builder.find(address, action), type === "apply_complete" ? "done" : "failed", hook?.elapsed_seconds);
  const state = ACTION_STATES.get(type);
  if (state && v.is(AddressedSchema, hook?.action))
    builder.noteAction(hook.action.addr, hook.lifecycle?.resource?.addr, state);
  if (diagnostic?.severity === "error") {
    builder.addError({
      address: diagnostic.address && canonicalAddress(diagnostic.address),
      message: [diagnostic.summary, diagnostic.detail].filter(Boolean).join("\n"),
      block: blockIn(diagnostic.snippet?.context),
      file: diagnostic.range?.filename,
      line: diagnostic.range?.start.line,
    });
  }
  if (changes?.operation === "plan") return "planned";
  if (changes) builder.log.totals = [changes.add, changes.change, changes.remove];
  return undefined;
}
