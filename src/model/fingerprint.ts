/** A change's fingerprint is these three digests, joined with dots. A missing one is empty. */
export interface FingerprintParts {
  /** What format 1 gave the change. It is the whole fingerprint in reviews, ticks and comments of that format, and is worked out only to meet those. */
  format1: string;
  /** What the plan says. It is the same for a saved plan and its JSON. */
  planned: string;
  /** What whyplan worked out behind unknown values, which needs the source. */
  workedOut: string;
}

export function joinFingerprint({ format1, planned, workedOut }: FingerprintParts): string {
  return [format1, planned, workedOut].join(".").replace(/\.+$/, "");
}

export function splitFingerprint(fingerprint: string): FingerprintParts {
  const [format1 = "", planned = "", workedOut = ""] = fingerprint.split(".");
  return { format1, planned, workedOut };
}

/** Whether two fingerprints are of the same change. Undefined when they cannot tell. */
export function isSameChange(one: string, other: string): boolean | undefined {
  const [a, b] = [splitFingerprint(one), splitFingerprint(other)];
  if (a.planned && b.planned) {
    return a.planned === b.planned && (!a.workedOut || !b.workedOut || a.workedOut === b.workedOut);
  }
  if (!a.format1 || !b.format1) return undefined;
  // Format 1 included what was worked out, and one version of whyplan works out more than another.
  return a.format1 === b.format1 || (a.workedOut || b.workedOut ? undefined : false);
}
