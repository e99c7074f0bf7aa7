const MEGABYTE = 1_000_000;

/** What whyplan reads at most. docs/limits.md states each of these. */
export const LIMITS = {
  /** The longest possible JavaScript string is a little longer than this. */
  fileBytes: 500 * MEGABYTE,
  /** A gzipped file, or one entry of a saved plan other than a state. */
  unpackedBytes: 500 * MEGABYTE,
  /** A state inside a saved plan. A browser's largest byte array is a little above this. */
  stateBytes: 2_000 * MEGABYTE,
  /** All the source files of a saved plan together. */
  snapshotBytes: 100 * MEGABYTE,
  /** One `.tf` file. A larger one is reported and skipped. */
  sourceFileBytes: 8 * MEGABYTE,
  /** A file that `templatefile` or `file` reads. The result of a larger one is not worked out. */
  templateBytes: MEGABYTE,
  /** A file that `filesha256` or the like reads. */
  hashedFileBytes: 50 * MEGABYTE,
  zipEntries: 50_000,
  plansPerFile: 1_000,
  instances: 200_000,
  /** Module calls in one address. */
  moduleDepth: 300,
  /** Characters in one address or reference. */
  addressLength: 100_000,
  /** Lists, objects and their items, in one JSON document or one packed value. */
  parts: 25_000_000,
  /** Levels inside one value. Code that takes a `Value` may recurse this deep. */
  nesting: 200,
  /** Levels of a whole JSON document, where each nested module takes three. */
  documentNesting: 1_000,
} as const;

export function formatMegabytes(bytes: number): string {
  return `${Math.round(bytes / MEGABYTE).toLocaleString("en-US")} MB`;
}
