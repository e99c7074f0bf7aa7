// What a plan grants and takes away, over all its changes: a grant that only moves to another resource is neither.

import { attributesOf } from "../../language/attributes.ts";
import { hasMark, Mark } from "../../language/evaluate/term.ts";
import { isArriving, isPending, type ResourceInstance } from "../../language/module-tree.ts";
import { append, lazy, remember, unique } from "../../model/collections.ts";
import { childOf, sameValue } from "../../model/value.ts";
import { ATTACHMENTS, GRANTS } from "../../providers/grants.ts";
import type { Inspection } from "../inspection.ts";
import { type Grant, Grantor, POLICY, UNSEEN } from "./grants.ts";
import { FIREWALLS } from "./ingress.ts";
import { Names, type Side } from "./names.ts";
import { policyHoldersOf } from "./policies.ts";

/** One `who`, one `what` and one `on`. The last two are empty where the grant has none. */
export interface Fact extends Pick<Grant, "kind" | "condition"> {
  who: string;
  what: string;
  on: string;
  resource: ResourceInstance;
}

export interface Difference {
  names: Names;
  gained: Fact[];
  lost: Fact[];
  /** What these grant is unknown or sensitive, or too much to compare. */
  unseen: ResourceInstance[];
  /** What a resource grants once the plan is applied, whether it changes or not. */
  standingOf(resource: ResourceInstance): Grant[];
}

const MAX_FACTS = 50_000;
const SIDES = ["before", "after"] as const;

export function mayGrant(resource: ResourceInstance): boolean {
  const { type } = resource.instance;
  if (GRANTS.has(type) || ATTACHMENTS.has(type) || FIREWALLS.has(type) || type === "azurerm_key_vault_access_policy")
    return true;
  return policyHoldersOf(type, type.startsWith("aws_") ? attributesOf(resource) : []).length > 0;
}

const sizeOf = ({ who, what, on }: Grant): number => who.length * (what.length || 1) * (on.length || 1);
const keyOf = ({ kind, who, what, on, condition }: Fact): string => [kind, who, what, on, condition].join("\0");

function factsOf({ kind, who, what, on, condition }: Grant, resource: ResourceInstance): Fact[] {
  const orNone = (texts: string[]): string[] => (texts.length > 0 ? texts : [""]);
  return who.flatMap((one) =>
    orNone(what).flatMap((action) =>
      orNone(on).map((object) => ({ kind, who: one, what: action, on: object, condition, resource })),
    ),
  );
}

function compare(inspection: Inspection): Difference {
  const { tracing } = inspection;
  const names = new Names(inspection);
  const changing = inspection.planned("create", "update", "replace", "delete").filter(mayGrant);
  const policies = changing.filter(({ instance }) => instance.type === POLICY);
  const attachments = lazy(() => [...ATTACHMENTS.keys()].flatMap((type) => inspection.ofType(type)));
  const attached = new Map<ResourceInstance, ResourceInstance[]>();

  const isSecret = (resource: ResourceInstance, used: Set<string>): boolean =>
    [...used].some((name) => {
      const term = tracing.after.argument(resource, name);
      return tracing.isSensitive(resource, [name]) || (!!term && hasMark(term, Mark.sensitive));
    });
  const read = (resource: ResourceInstance, side: Side, grantsOf: (grantor: Grantor) => Grant[]): Grant[] => {
    if (!resource.instance[side]) return [];
    const grantor = new Grantor(names, resource, side);
    const grants = grantsOf(grantor);
    return grants.length > 0 && isSecret(resource, grantor.used) ? [UNSEEN] : grants;
  };
  const grantsOn = (resource: ResourceInstance, side: Side): Grant[] =>
    read(resource, side, (grantor) =>
      grantor.grants((arn, holders) => {
        const policy = names.resourceAt(arn, resource);
        // Terraform prints nothing of a policy that does not change, so that one goes by its name.
        if (policy?.instance.type !== POLICY || !isPending(policy) || !policy.instance[side]) return undefined;
        append(attached, policy, resource);
        return read(policy, side, (own) => own.ofPolicies(holders));
      }),
    );

  const all = unique([
    ...changing.filter(({ instance }) => instance.type !== POLICY),
    ...(policies.length > 0 ? attachments() : []),
  ]);
  const sides = all.map((resource) => ({ resource, grants: SIDES.map((side) => grantsOn(resource, side)) }));
  // Something that the plan does not hold may have a policy that exists.
  for (const policy of policies.filter((one) => !attached.has(one) && !isArriving(one) && one.instance.after)) {
    const holders = [`whoever has ${names.nameOf(policy, "after")}`];
    sides.push({ resource: policy, grants: SIDES.map((side) => read(policy, side, (own) => own.ofPolicies(holders))) });
  }

  const facts = [new Map<string, Fact>(), new Map<string, Fact>()] as const;
  const unseen: ResourceInstance[] = [];
  let size = 0;
  for (const { resource, grants } of sides) {
    size += grants.flat().reduce((sum, grant) => sum + sizeOf(grant), 0);
    if (size > MAX_FACTS || grants.flat().includes(UNSEEN)) unseen.push(resource);
    else
      grants.forEach((own, at) => {
        for (const fact of own.flatMap((grant) => factsOf(grant, resource))) facts[at]?.set(keyOf(fact), fact);
      });
  }
  const only = (own: Map<string, Fact>, other: Map<string, Fact>): Fact[] =>
    [...own].flatMap(([key, fact]) => (other.has(key) ? [] : fact));
  return {
    names,
    gained: only(facts[1], facts[0]),
    lost: only(facts[0], facts[1]),
    unseen: unseen.flatMap((resource) => {
      const through = policies.filter((policy) => attached.get(policy)?.includes(resource));
      return through.length > 0 ? through : mayDiffer(resource) ? resource : [];
    }),
    standingOf: (resource) => grantsOn(resource, "after"),
  };
}

/** A sensitive policy on a resource that changes elsewhere is no change of access. */
function mayDiffer({ instance: { type, action, before, after } }: ResourceInstance): boolean {
  const holders = policyHoldersOf(type, Object.keys(after ?? {}));
  if (action === "no-op" || (action === "update" && sameValue(before, after))) return false;
  return (
    action !== "update" ||
    holders.length === 0 ||
    holders.some(({ argument }) => !sameValue(childOf(before, argument), childOf(after, argument)))
  );
}

const differences = new WeakMap<Inspection, Difference>();

export const accessDifference = (inspection: Inspection): Difference =>
  remember(differences, inspection, () => compare(inspection));
