// What whyplan knows of providers beyond what a plan says, looked up by resource type.
import type { Outcome } from "../model/protection.ts";
import { aws } from "./aws/index.ts";
import { azurerm } from "./azurerm/index.ts";
import { google } from "./google/index.ts";
import { helm } from "./helm.ts";
import type { Lookup, Ownership, Protection, ProviderKnowledge, Stale, Stateful, Trigger } from "./knowledge.ts";
import { kubernetes } from "./kubernetes.ts";
import { local } from "./local.ts";

const PROVIDERS = [aws, azurerm, google, kubernetes, helm, local];

export const knowledge: ProviderKnowledge = {
  ownership: PROVIDERS.flatMap((provider) => provider.ownership),
  stale: PROVIDERS.flatMap((provider) => provider.stale),
  stateful: PROVIDERS.flatMap((provider) => provider.stateful),
  lookups: PROVIDERS.flatMap((provider) => provider.lookups),
};

function indexBy<Row>(rows: readonly Row[], typeOf: (row: Row) => string): (type: string) => readonly Row[] {
  const index = new Map<string, Row[]>();
  for (const row of rows) index.set(typeOf(row), [...(index.get(typeOf(row)) ?? []), row]);
  return (type) => index.get(type) ?? [];
}

/** What a resource of this type owns. */
export const ownedBy: (parentType: string) => readonly Ownership[] = indexBy(knowledge.ownership, (row) => row.parent);

/** The attributes of this type that an update can change unannounced. */
export const staleRows: (type: string) => readonly Stale[] = indexBy(knowledge.stale, (row) => row.type);

/** The ways in which this data source finds a managed object. */
export const lookupRows: (dataType: string) => readonly Lookup[] = indexBy(knowledge.lookups, (row) => row.data);

const statefulRows = indexBy(knowledge.stateful, (row) => row.type);

/** What this type stores, if it stores anything. */
export function statefulRow(type: string): Stateful | undefined {
  return statefulRows(type)[0];
}

/**
 * Whether a change to this argument, given by its dotted name, sets a row off. A block that is added or removed whole
 * counts as a change to all that is in it.
 */
export function setsOff(trigger: Trigger, argument: string): boolean {
  const within = (inner: string, outer: string): boolean => inner === outer || inner.startsWith(`${outer}.`);
  if ("anyOf" in trigger) return trigger.anyOf.some((name) => within(argument, name) || within(name, argument));
  return !trigger.anyExcept.some((name) => within(argument, name));
}

/** What a protection's value means, or nothing if that value is not worth a mention. */
export function outcomeOf(protection: Protection, value: unknown): Outcome | undefined {
  const given = value === undefined || value === "" ? null : value;
  if (protection.whenSet && given !== null) return protection.whenSet;
  return (
    protection.cases.find(({ values }) => values.some((listed) => listed === given))?.outcome ?? protection.otherwise
  );
}
