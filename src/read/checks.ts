import type { Check } from "../model/plan.ts";
import { type JsonObject, objectOf, objectsOf, textOf } from "./json/shape.ts";
import { sortByAddress } from "./order.ts";

/** One check for each instance, or one for the block if it has none, as when it was not evaluated. */
export function checksOfBlock(address: string, status: string, instances: Check[]): Check[] {
  return instances.length > 0 ? instances : [{ address, status, messages: [] }];
}

export function sortChecks(checks: Check[]): Check[] {
  return sortByAddress(checks.map((check) => ({ ...check, messages: check.messages.toSorted() })));
}

export function checkAddress(check: JsonObject): string {
  return textOf(objectOf(check.address, "a check's address").to_display, "a check's address");
}

/** From the `checks` of plan JSON, or of a state that `show -json` printed. */
export function jsonChecks(json: unknown): Check[] {
  return objectsOf(json, "checks").flatMap((block) =>
    checksOfBlock(
      checkAddress(block),
      textOf(block.status, "a check's status"),
      objectsOf(block.instances, "a check's instances").map((instance) => ({
        address: checkAddress(instance),
        status: textOf(instance.status, "a check's status"),
        messages: objectsOf(instance.problems, "problems").map((problem) => textOf(problem.message, "a message")),
      })),
    ),
  );
}
