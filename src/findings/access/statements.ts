// What a new version of a policy allows that the old one did not. A part that is not known is taken to be unchanged.

import { HOLE } from "../../language/evaluate/term.ts";
import type { Statement } from "../../language/policies/policy.ts";
import { unique } from "../../model/collections.ts";
import { sameValue } from "../../model/value.ts";
import { fitsPieces } from "../../model/wildcards.ts";
import type { Widening } from "./widening.ts";

/** A statement as three lists of patterns and the keys of its conditions. */
interface Grant {
  isAllow: boolean;
  actions: string[];
  resources: string[];
  principals: string[];
  conditions: string[];
}

type Gain = Omit<Widening, "argument">;

/** Every resource of a service or kind: `*`, `arn:aws:s3:::*` or `arn:aws:iam::123456789012:role/*`. */
const EVERY_RESOURCE = /^\*$|^arn:(?:[^:]*:){4}\*$|^arn:[^:]*:(?!s3:)(?:[^:]*:){3}[\w-]+[:/]\*$|^arn:[^/]*:\*:\*$/;
/** Every action, or every action of a service. */
const EVERY_ACTION = /^(?:[\w.-]+[:/])?\*$/;
/** Every request meets these, or can choose to. */
const NO_LIMIT = /^(?:aws:securetransport|s3:tlsversion)$/;

function grantsOf(statement: Statement): Grant[] {
  const principalsIn = (kinds: Statement["Principal"]): string[] => Object.values(kinds).flat();
  const orAll = (patterns: string[]): string[] => (patterns.length > 0 ? patterns : ["*"]);
  const { Effect, Action, NotAction, Resource, NotResource, Principal, NotPrincipal, Condition } = statement;
  const grant = {
    isAllow: Effect !== "Deny",
    actions: orAll(Action),
    resources: orAll(Resource),
    // A policy that is attached to someone names no principal.
    principals: principalsIn(NotPrincipal).length > 0 ? ["*"] : principalsIn(Principal),
    conditions: unique(Object.values(Condition).flatMap((keys) => Object.keys(keys).map((key) => key.toLowerCase()))),
  };
  if (!grant.isAllow) return [grant];
  // To allow all but some is to allow all, and deny those.
  const exceptions = [
    ...(NotAction.length > 0 ? [{ actions: NotAction }] : []),
    ...(NotResource.length > 0 ? [{ resources: NotResource }] : []),
  ];
  return [grant, ...exceptions.map((exception) => ({ ...grant, ...exception, isAllow: false }))];
}

function fits(pattern: string, text: string): boolean {
  const [lower, other] = [pattern.toLowerCase(), text.toLowerCase()];
  if (other.includes(HOLE)) return fitsPieces(other.split(HOLE), lower) || fitsPieces(lower.split("*"), other);
  return fitsPieces(lower.replaceAll(HOLE, "*").split("*"), other);
}

const covers = (patterns: string[], text: string): boolean => patterns.some((pattern) => fits(pattern, text));
const coversAll = (patterns: string[], texts: string[]): boolean => texts.every((text) => covers(patterns, text));
const isPublic = ({ principals }: Grant): boolean => principals.includes("*");
const isUnlimited = ({ conditions }: Grant): boolean => conditions.every((key) => NO_LIMIT.test(key));
const lacking = (conditions: string[], other: Grant): string[] =>
  other.conditions.includes(HOLE) ? [] : conditions.filter((key) => !other.conditions.includes(key));

function gainsIn(grant: Grant, action: string, allowed: Grant[]): Gain[] {
  const earlier = allowed.filter(({ actions }) => covers(actions, action));
  const isDanger = isPublic(grant) && isUnlimited(grant);
  const wasPublic = (old: Grant): boolean => isPublic(old) && (!isDanger || coversAll(old.resources, grant.resources));
  // Where a condition already narrows "anyone", one more action is an ordinary edit.
  if (isPublic(grant) && !(isDanger ? earlier : allowed).some(wasPublic))
    return [{ kind: "principal", isDanger, clues: ["*"] }];
  if (action.includes("*") && earlier.length === 0)
    return [
      { kind: "action", isDanger: action === "*" && grant.resources.includes("*"), what: [action], clues: [action] },
    ];
  const resources = grant.resources.filter((resource) => {
    if (!resource.includes("*") || resource.includes(HOLE) || earlier.some((old) => covers(old.resources, resource)))
      return false;
    const replacesNarrower = earlier.some((old) => old.resources.some((narrow) => fits(resource, narrow)));
    return (
      replacesNarrower || (EVERY_RESOURCE.test(resource) && !allowed.some((old) => covers(old.resources, resource)))
    );
  });
  if (resources.length > 0) return [{ kind: "resource", isDanger: false, clues: resources }];
  const same = earlier.filter(
    (old) => grant.resources.some((one) => covers(old.resources, one)) && coversAll(old.principals, grant.principals),
  );
  const lost = same.map((old) => lacking(old.conditions, grant));
  if (lost.length === 0 || lost.some((keys) => keys.length === 0)) return [];
  return [isDanger ? { kind: "principal", isDanger, clues: ["*"] } : { kind: "condition", isDanger, what: lost[0] }];
}

/** A deny that only moves to another resource, as when a bucket is renamed, is not lost. */
function isLost(deny: Grant, denies: Grant[]): boolean {
  return deny.actions.some((action) => {
    const kept = denies.filter(
      (now) =>
        covers(now.actions, action) &&
        lacking(
          now.conditions.filter((key) => key !== HOLE),
          deny,
        ).length === 0,
    );
    const resources = kept.flatMap((now) => now.resources);
    return kept.length === 0 || (!coversAll(resources, deny.resources) && coversAll(deny.resources, resources));
  });
}

/** A new policy has nothing to be compared with, so only the widest grants count. */
function gainsOfNew(grant: Grant): Gain[] {
  if (isPublic(grant)) return isUnlimited(grant) ? [{ kind: "principal", isDanger: true, clues: ["*"] }] : [];
  const actions = grant.principals.length > 0 ? [] : grant.actions.filter((action) => EVERY_ACTION.test(action));
  const isDanger = actions.includes("*") && grant.resources.includes("*");
  return actions.length > 0 ? [{ kind: "action", isDanger, what: actions, clues: actions }] : [];
}

/** `before` is undefined for a policy that is new. */
export function widenedPolicy(before: Statement[] | undefined, after: Statement[]): Gain[] {
  const isIn = (statements: Statement[], one: Statement): boolean => statements.some((other) => sameValue(one, other));
  const known = after.filter(({ Effect }) => !Effect.includes(HOLE));
  const added = known
    .filter((one) => !isIn(before ?? [], one))
    .flatMap(grantsOf)
    .filter(({ isAllow }) => isAllow);
  if (!before) return added.flatMap(gainsOfNew);
  const [old, now] = [before.flatMap(grantsOf), known.flatMap(grantsOf)];
  const allowed = old.filter(({ isAllow }) => isAllow);
  const gains = added.flatMap((grant) => grant.actions.flatMap((action) => gainsIn(grant, action, allowed)));
  const denies = now.filter(({ isAllow }) => !isAllow);
  // An exception that goes with the statement it limited is no loss.
  const stillAllowsAll = now.some(
    ({ isAllow, actions, resources }) => isAllow && [...actions, ...resources].includes("*"),
  );
  const removed = before.filter((one) => !isIn(after, one) && (one.Effect === "Deny" || stillAllowsAll));
  const losesDeny =
    known.length === after.length && removed.flatMap(grantsOf).some((one) => !one.isAllow && isLost(one, denies));
  return losesDeny ? [...gains, { kind: "deny", isDanger: false }] : gains;
}
