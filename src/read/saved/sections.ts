import { compareText } from "../../model/collections.ts";
import type { Check, Plan, PlannedOutput } from "../../model/plan.ts";
import { plannedOutput, wholly } from "../change.ts";
import { checksOfBlock, sortChecks } from "../checks.ts";
import { canonicalAddress } from "../identity.ts";
import { sortByAddress, sortInvocations, sortRelevant } from "../order.ts";
import type { ChangeReader } from "./changes.ts";
import {
  BACKEND,
  CHECK,
  CHECK_INSTANCE,
  CHECK_STATUSES,
  DEFERRAL_REASONS,
  DEFERRED,
  EVENTS,
  INVOCATION,
  OUTPUT,
  PLAN,
  RELEVANT,
  RESOURCE,
  TRIGGER,
  VARIABLE,
} from "./fields.ts";
import type { Message } from "./protobuf.ts";

/* The parts of a saved plan other than its resources. */

export function outputsOf(plan: Message, reader: ChangeReader): PlannedOutput[] {
  const outputs = plan.messages(PLAN.outputs).map((output) => {
    const change = reader.change(output.message(OUTPUT.change));
    const marks = wholly(true);
    const marked = { ...change, sensitiveBefore: marks, sensitiveAfter: marks };
    return plannedOutput(output.text(OUTPUT.name), output.number(OUTPUT.sensitive) ? marked : change);
  });
  return outputs.sort((a, b) => compareText(a.name, b.name));
}

export function variablesOf(plan: Message, reader: ChangeReader): Plan["variables"] {
  const variables = plan
    .messages(PLAN.variables)
    .map((variable) => [variable.text(VARIABLE.name), reader.value(variable.bytes(VARIABLE.value))] as const);
  return new Map(variables.sort(([a], [b]) => compareText(a, b)));
}

export function backendOf(plan: Message, reader: ChangeReader): Plan["backend"] {
  const backend = plan.message(PLAN.backend);
  const type = backend.text(BACKEND.type);
  return type ? { type, config: reader.value(backend.bytes(BACKEND.config)) } : undefined;
}

export function relevantOf(plan: Message, reader: ChangeReader): Plan["relevantAttributes"] {
  return sortRelevant(
    plan.messages(PLAN.relevantAttributes).map((entry) => ({
      address: canonicalAddress(entry.text(RELEVANT.address)),
      path: reader.path(entry.message(RELEVANT.path)),
    })),
  );
}

export function checksOf(plan: Message): Check[] {
  const status = (number: number): string => CHECK_STATUSES[number] ?? "unknown";
  const checks = plan.messages(PLAN.checks).flatMap((block) =>
    checksOfBlock(
      block.text(CHECK.address),
      status(block.number(CHECK.status)),
      block.messages(CHECK.instances).map((instance) => ({
        address: instance.text(CHECK_INSTANCE.address),
        status: status(instance.number(CHECK_INSTANCE.status)),
        messages: instance.texts(CHECK_INSTANCE.messages),
      })),
    ),
  );
  return sortChecks(checks);
}

export function postponedOf(plan: Message): Plan["postponed"] {
  return sortByAddress(
    plan.messages(PLAN.deferred).map((entry) => ({
      address: entry.message(DEFERRED.change).text(RESOURCE.address),
      reason: DEFERRAL_REASONS[entry.message(DEFERRED.why).number(DEFERRED.reasonInWhy)] ?? "unknown",
    })),
  );
}

export function invocationsOf(plan: Message): Plan["invocations"] {
  const invocations = plan.messages(PLAN.invocations).map((entry) => {
    const trigger = entry.message(INVOCATION.trigger);
    return {
      address: entry.text(INVOCATION.address),
      trigger: canonicalAddress(trigger.text(TRIGGER.address)) || undefined,
      event: EVENTS[trigger.number(TRIGGER.event)] || undefined,
    };
  });
  return sortInvocations(invocations);
}
