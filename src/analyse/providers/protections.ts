// The settings that guard stored data, as several providers have them.
import type { Guard } from "../../model/finding.ts";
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
