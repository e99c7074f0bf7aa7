import type { Plan, PlannedInstance } from "../model/plan.ts";
import { isOlder } from "../model/version.ts";
import { hasSchemaFacts } from "../providers/sensitive.ts";

/** From which version on each kind of file marks what a provider's schema calls sensitive. */
const MARKS_SINCE: Record<Plan["input"], string | undefined> = {
  "saved-plan": "1.8",
  state: "1.8",
  "plan-json": "0.15.2",
  "printed-plan": undefined,
};

/** Tells the instances of which neither the file nor our table says which attributes are sensitive. */
export function unmarkedIn({ input, version }: Plan): (instance: PlannedInstance) => boolean {
  const since = MARKS_SINCE[input];
  const lacksMarks = !!since && isOlder(version, since);
  return ({ provider }) => lacksMarks && !hasSchemaFacts(provider);
}
