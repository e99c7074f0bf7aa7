// The plans of each stack that this browser has seen, so that ticks and notes follow after a reload and across tabs.

import * as v from "valibot";
import { SeenSchema } from "../../model/comparison.ts";
import type { Checklist } from "../../query/ticks.ts";
import type { Version } from "../worker/succession.ts";
import { readSetting } from "./storage.ts";

const PREFIX = "whyplan:history:";
const MAX_PLANS = 30;
/** The storage is small, and the marks themselves must always fit. */
const MAX_LENGTH = 100_000;
const MAX_ADDRESSES = 200;

const texts = v.array(v.string());
const StoredSchema = v.object({
  at: v.number(),
  previous: v.optional(v.string()),
  plannedAt: v.optional(v.number()),
  objectPrints: v.optional(texts),
  addresses: texts,
  seen: SeenSchema,
  causeIds: texts,
  /** For each change in `seen`: positions in `causeIds`. */
  causes: v.array(v.array(v.number())),
});
type Stored = v.InferOutput<typeof StoredSchema>;

function versionIn(
  plan: string,
  { previous, plannedAt, objectPrints, addresses, seen, causeIds, causes }: Stored,
): Version {
  const checklist: Checklist = {
    plan,
    changes: new Map(),
    causes: new Map(causeIds.map((id) => [id, []])),
    positions: new Map(),
    isPart: seen.partial,
  };
  for (const [position, { address, deposed, fingerprint }] of seen.stacks[0]?.changes.entries() ?? []) {
    const own = causes[position]?.flatMap((at) => causeIds[at] ?? []) ?? [];
    checklist.changes.set(position, {
      on: deposed === undefined ? { plan, address } : { plan, address, deposed },
      causes: own,
      fingerprint,
    });
    checklist.positions.set(address, position);
    for (const id of own) checklist.causes.get(id)?.push(position);
  }
  return {
    plan,
    previous,
    outline: { seen, addresses: new Set(addresses), stacks: [{ plannedAt, objectPrints, checklist }] },
  };
}

function entries(): { plan: string; stored: Stored }[] {
  try {
    const plans = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return plans
      .flatMap((plan) => [readSetting(PREFIX + plan, StoredSchema) ?? []].flat().map((stored) => ({ plan, stored })))
      .sort((a, b) => b.stored.at - a.stored.at);
  } catch {
    return [];
  }
}

/** The one seen last comes first. */
export const storedVersions = (): Version[] => entries().map(({ plan, stored }) => versionIn(plan, stored));

/** Keeps a plan's addresses, actions and fingerprints, and no value. Only a plan with ticks or notes is kept. */
export function storeVersion({
  plan,
  previous,
  outline: {
    seen,
    addresses,
    stacks: [stack],
  },
}: Version): void {
  const known = readSetting(PREFIX + plan, StoredSchema);
  // A trimmed copy must not replace the whole.
  if (!stack || (known && (seen.partial || !stack.objectPrints || (known.plannedAt ?? 0) > (stack.plannedAt ?? 0))))
    return;
  const { plannedAt, objectPrints, checklist } = stack;
  const causeIds = [...checklist.causes.keys()];
  const positions = new Map(causeIds.map((id, at) => [id, at]));
  const causes = Array.from(checklist.changes.values(), (change) =>
    change.causes.flatMap((id) => positions.get(id) ?? []),
  );
  const stored: Stored = {
    at: Date.now(),
    previous,
    plannedAt,
    objectPrints,
    addresses: [...addresses].slice(0, MAX_ADDRESSES),
    seen,
    causeIds,
    causes,
  };
  const whole = JSON.stringify(stored);
  // Without its changes, a large plan still hands on its notes.
  const short = {
    ...stored,
    causes: [],
    seen: { stacks: seen.stacks.map(({ name }) => ({ name, changes: [] })), partial: true },
  };
  try {
    for (const old of entries().slice(MAX_PLANS - 1)) localStorage.removeItem(PREFIX + old.plan);
    localStorage.setItem(PREFIX + plan, whole.length <= MAX_LENGTH ? whole : JSON.stringify(short));
  } catch {
    // The marks then follow only within this tab. Saving them says that the storage is full or turned off.
  }
}
