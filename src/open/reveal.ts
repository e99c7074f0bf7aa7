import { unique } from "../model/collections.ts";
import { digest } from "../model/digest.ts";
import { isUnprintedSecret, NOT_SHOWN } from "../model/not-shown.ts";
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
  if (isUnprintedSecret(value)) return NOT_SHOWN;
  return scalarText(value) ?? JSON.stringify(value, plainPart, 2);
}

function plainPart(_key: string, part: unknown): unknown {
  if (part instanceof Unknown) return UNKNOWN_TEXT;
  if (isUnprintedSecret(part)) return NOT_SHOWN;
  return part instanceof ExactNumber ? part.text : part;
}

export function revealValue(plan: Plan | undefined, shown: Instance | undefined, path: Path): Revealed | undefined {
  const raw = plan?.instances.find(({ address, deposed }) => address === shown?.address && deposed === shown.deposed);
  return raw && { before: textAt(raw.before, path), after: textAt(raw.after, path) };
}

/** Four digits that differ when a changed secret does. They stay in the browser of someone who has the plan itself. */
export function secretPrintOf(
  plan: Plan | undefined,
  shown: Instance | undefined,
  position: number,
): string | undefined {
  const raw = plan?.instances[position];
  const names = unique(shown?.detail.secretChanges?.map((path) => path.slice(0, 1).join()) ?? []).sort();
  if (!raw || names.length === 0) return undefined;
  return digest(
    names.map((name) => [textAt(raw.before, [name]), textAt(raw.after, [name])]),
    4,
  );
}
