import { HOLE } from "../language/evaluate/term.ts";
import { compareText } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import { escapeKey, SENSITIVE, SENSITIVE_TEXT, type Shown, UNKNOWN_TEXT } from "../model/shown.ts";
import { ExactNumber, type Fields, isEmpty, Unknown, type Value } from "../model/value.ts";
import { credentialsIn, isSecretName, mayBeSecret } from "./credentials.ts";
import type { Places } from "./places.ts";
import type { Scrubber } from "./scrubber.ts";
import { nameForAll, nameOfField } from "./secrets.ts";

/** The one way from a raw value to one that a Review may hold. A value with nothing to mask is not copied. */
export class Masker {
  /** How many values have been masked. */
  count = 0;
  /** Where the last value was masked. */
  maskedPaths: Path[] = [];
  private readonly scrubber: Scrubber;
  private readonly path: (string | number)[] = [];

  constructor(scrubber: Scrubber) {
    this.scrubber = scrubber;
  }

  mask(value: Value, places: Places | undefined, name = ""): Shown {
    this.maskedPaths = [];
    return this.visit(value, places, name);
  }

  /** For text that is no value of the plan, and so was not searched for credentials with the rest. */
  text(text: string): string {
    return credentialsIn(text).reduce(
      (rest, secret) => rest.replaceAll(secret, SENSITIVE_TEXT),
      this.scrubber.scrub(text),
    );
  }

  /** Stops at a secret, whose keys are secret too. */
  safePath(path: Path, places: Places): Path {
    const visible = path.slice(0, places.reach(path));
    return visible.map((step) => (typeof step === "string" ? this.scrubber.scrub(step, true) : step));
  }

  private masked(shown: Shown): Shown {
    this.count++;
    this.maskedPaths.push([...this.path]);
    return shown;
  }

  private visit(value: Value, places: Places | undefined, name: string): Shown {
    if (typeof value === "string" && !places?.whole) return this.string(value, name);
    if (value instanceof Unknown) return this.unknown(value, !!places?.whole || isSecretName(name));
    if (places?.whole && !isEmpty(value)) return this.masked(SENSITIVE);
    if (value === null || typeof value === "boolean" || typeof value === "string") return value;
    if (typeof value === "number" || value instanceof ExactNumber) {
      const text = typeof value === "number" ? String(value) : value.text;
      if (this.scrubber.scrub(text) !== text) return this.masked(SENSITIVE);
      return typeof value === "number" ? value : { $: "number", text };
    }
    return Array.isArray(value) ? this.items(value, places, name) : this.fields(value, places, name);
  }

  private unknown({ hints }: Unknown, isSecret: boolean): Shown {
    if (isSecret) return { $: "unknown" };
    return hints.prefix ? { $: "unknown", ...hints, prefix: this.text(hints.prefix) } : { $: "unknown", ...hints };
  }

  private string(value: string, name: string): Shown {
    if (isSecretName(name) && mayBeSecret(value)) return this.masked(SENSITIVE);
    const text = this.scrubber.scrub(value);
    if (text !== value) return this.masked(text === SENSITIVE_TEXT ? SENSITIVE : text.replaceAll(HOLE, UNKNOWN_TEXT));
    return text.includes(HOLE) ? text.replaceAll(HOLE, UNKNOWN_TEXT) : text;
  }

  private part(step: string | number, value: Value, places: Places | undefined, name: string): Shown {
    this.path.push(step);
    const shown = this.visit(value, places, name);
    this.path.pop();
    return shown;
  }

  private items(items: Value[], places: Places | undefined, name: string): Shown {
    const shown = items.map((item, index) => this.part(index, item, places?.child(index), name));
    return shown.every((item, index) => item === items[index]) ? (items as Shown) : shown;
  }

  private fields(fields: Fields, places: Places | undefined, name: string): Shown {
    let replaced: Map<string, [string, Shown]> | undefined;
    let previous = "";
    let isSorted = true;
    const outerName = nameForAll(name);
    for (const key in fields) {
      const value = fields[key] ?? null;
      const shown = this.part(key, value, places?.inner.get(key), nameOfField(fields, key, outerName));
      const shownKey = escapeKey(this.scrubber.scrub(key, true));
      if (shown !== value || shownKey !== key) {
        replaced ??= new Map();
        replaced.set(key, [shownKey, shown]);
      }
      isSorted &&= previous <= key;
      previous = key;
    }
    if (!replaced && isSorted) return fields as Shown;
    // Sorted, so that the order of keys in the input does not show in the Review.
    return Object.fromEntries(
      Object.keys(fields)
        .sort(compareText)
        .map((key) => replaced?.get(key) ?? [key, fields[key] as Shown]),
    );
  }
}
