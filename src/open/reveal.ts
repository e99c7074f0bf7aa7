import type { Path } from "../model/path.ts";
import type { Plan } from "../model/plan.ts";
import type { Instance } from "../model/review.ts";
import { UNKNOWN_TEXT } from "../model/shown.ts";
import { ExactNumber, scalarText, Unknown, type Value, valueAt } from "../model/value.ts";

export interface Revealed {
  before?: string;
  after?: string;
}

/** A path that leads on into a string of JSON or YAML gives that whole string. */
function textAt(whole: Value, path: Path): string | undefined {
  const end = path.findIndex((_, length) => typeof valueAt(whole, path.slice(0, length)) === "string");
  const value = valueAt(whole, end < 0 ? path : path.slice(0, end));
  if (value === undefined || value === null) return undefined;
  if (value instanceof Unknown) return UNKNOWN_TEXT;
  return scalarText(value) ?? JSON.stringify(value, plainPart, 2);
}

function plainPart(_key: string, part: unknown): unknown {
  if (part instanceof Unknown) return UNKNOWN_TEXT;
  return part instanceof ExactNumber ? part.text : part;
}

export function revealValue(plan: Plan | undefined, shown: Instance | undefined, path: Path): Revealed | undefined {
  const raw = plan?.instances.find(({ address, deposed }) => address === shown?.address && deposed === shown.deposed);
  return raw && { before: textAt(raw.before, path), after: textAt(raw.after, path) };
}
