// The settings that guard stored data, as several providers have them.
import type { Guard, Outcome } from "../model/protection.ts";
import type { Protection, Scalar } from "./knowledge.ts";

export function deletionProtection(attribute = "deletion_protection", on: Scalar = true): Protection {
  const cases = [{ values: [on], outcome: "refused" }] as const;
  return { attribute, guard: "deletion-protection", cases, otherwise: "unprotected" };
}

export function forceDestroy(attribute = "force_destroy"): Protection {
  const cases = [{ values: [true], outcome: "unprotected" }] as const;
  return { attribute, guard: "force-destroy", cases, otherwise: "refused-unless-empty" };
}

/** A final copy that is asked for (`taken` is true) or opted out of (`taken` is false). */
export function finalCopy(attribute: string, taken: boolean, copy: "snapshot" | "backup" = "snapshot"): Protection {
  return {
    attribute,
    guard: `final-${copy}`,
    cases: [
      { values: [taken], outcome: "recoverable" },
      { values: [!taken], outcome: "unprotected" },
    ],
  };
}

/** A final snapshot that is taken only if it has been given a name. */
export function namedFinalSnapshot(attribute: string): Protection {
  const cases = [{ values: [null], outcome: "unprotected" }] as const;
  return { attribute, guard: "final-snapshot", cases, otherwise: "recoverable" };
}

/** A value with which a delete leaves the real object alone. */
export function keptWhen(attribute: string, value: Scalar): Protection {
  return { attribute, guard: "policy", cases: [{ values: [value], outcome: "kept" }] };
}

/** A switch with which the data can be brought back. */
export function recoverableWith(attribute: string, guard: Guard): Protection {
  return { attribute, guard, cases: [{ values: [true], outcome: "recoverable" }], otherwise: "unprotected" };
}

/** With this attribute set, or set to one of `values`, the data is held elsewhere. The refresh must keep it current. */
export function copyWhen(attribute: string, ...values: Scalar[]): Protection {
  return values.length > 0
    ? { attribute, guard: "copy", cases: [{ values, outcome: "kept" }] }
    : { attribute, guard: "copy", cases: [], whenSet: "kept" };
}

/** A switch in the provider's `features` block, which protects unless it is set to `off`. */
export function providerFeature(feature: string, attribute: string, off: boolean, otherwise: Outcome): Protection {
  return {
    attribute,
    feature,
    guard: "provider-feature",
    cases: [{ values: [off], outcome: "unprotected" }],
    otherwise,
  };
}
