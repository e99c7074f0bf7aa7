// The settings that guard stored data, as several providers have them.
import type { Protection, Scalar } from "./knowledge.ts";

export function deletionProtection(attribute = "deletion_protection", on: Scalar = true): Protection {
  return {
    attribute,
    cases: [{ values: [on], outcome: "refused", says: "deletion protection is on, so the delete will fail" }],
    otherwise: { outcome: "unprotected", says: "deletion protection is off" },
  };
}

export function forceDestroy(attribute = "force_destroy"): Protection {
  return {
    attribute,
    cases: [{ values: [true], outcome: "unprotected", says: `${attribute} is on, so its contents are deleted too` }],
    otherwise: { outcome: "refused-unless-empty", says: `${attribute} is off, so the delete fails unless it is empty` },
  };
}

/** A final copy that is asked for (`taken` is true) or opted out of (`taken` is false). */
export function finalCopy(attribute: string, taken: boolean, copy: "snapshot" | "backup" = "snapshot"): Protection {
  return {
    attribute,
    cases: [
      { values: [taken], outcome: "recoverable", says: `a final ${copy} is taken` },
      { values: [!taken], outcome: "unprotected", says: `no final ${copy} is taken` },
    ],
  };
}

/** A final snapshot that is taken only if it has been given a name. */
export function namedFinalSnapshot(attribute: string): Protection {
  return {
    attribute,
    cases: [{ values: [null], outcome: "unprotected", says: "no final snapshot is taken" }],
    otherwise: { outcome: "recoverable", says: "a final snapshot is taken" },
  };
}

/** A value with which a delete leaves the real object alone. */
export function keptWhen(attribute: string, value: Scalar): Protection {
  const says = `${attribute} is ${value}, so Terraform only forgets it`;
  return { attribute, cases: [{ values: [value], outcome: "kept", says }] };
}

/** A value with which the data can be brought back. */
export function recoverableWhen(attribute: string, value: Scalar, says: string, otherwise: string): Protection {
  return {
    attribute,
    cases: [{ values: [value], outcome: "recoverable", says }],
    otherwise: { outcome: "unprotected", says: otherwise },
  };
}
