import { aws } from "./aws.ts";
import { azurerm } from "./azurerm.ts";
import { google } from "./google.ts";
import { kubernetes } from "./kubernetes.ts";
import type { ConflictTables, Identity } from "./rows.ts";

const PROVIDERS = [aws, azurerm, google, kubernetes];

export const conflicts: ConflictTables = {
  identities: PROVIDERS.flatMap((provider) => provider.identities),
  claims: PROVIDERS.flatMap((provider) => provider.claims),
  inUse: PROVIDERS.flatMap((provider) => provider.inUse),
};

const identities = new Map(conflicts.identities.flatMap((row) => row.types.map((type) => [type, row] as const)));

export const identityRow = (type: string): Identity | undefined => identities.get(type);

/** Whether a row's list of types names this one. */
export function namesType(types: readonly string[], type: string): boolean {
  return types.some((listed) => (listed.endsWith("*") ? type.startsWith(listed.slice(0, -1)) : listed === type));
}
