import type { ProviderKnowledge } from "../knowledge.ts";
import { awsLookups } from "./lookups.ts";
import { computeOwnership } from "./ownership-compute.ts";
import { dataOwnership } from "./ownership-data.ts";
import { identityOwnership } from "./ownership-identity.ts";
import { messagingOwnership } from "./ownership-messaging.ts";
import { awsStale } from "./stale.ts";
import { awsStateful } from "./stateful.ts";

export const aws: ProviderKnowledge = {
  ownership: [...identityOwnership, ...computeOwnership, ...dataOwnership, ...messagingOwnership],
  stale: awsStale,
  stateful: awsStateful,
  lookups: awsLookups,
};
