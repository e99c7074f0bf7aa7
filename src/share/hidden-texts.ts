import { remember } from "../model/collections.ts";
import { isMarker, type Marker, type Shown } from "../model/shown.ts";
import { escapedForms, maskBase64 } from "../model/spellings.ts";

export const HIDDEN: Marker = { $: "hidden" };
const HIDDEN_TEXT = "(hidden)";

/** A shorter text is not hidden inside longer text. Otherwise hiding `1` would change `eu-west-1`. */
const SHORTEST_PART = 4;
const SHORTEST_LINE = 12;

function spellingsOf(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  return [text, ...escapedForms(text), ...lines.filter((line) => line.length >= SHORTEST_LINE)];
}

/** Learns the texts of hidden values, and then takes them out of other values and of source. */
export class HiddenTexts {
  /** As they were given, without their other spellings. */
  readonly learned: string[] = [];
  readonly #texts = new Set<string>();
  /** The lengths of the texts, by their first characters: a scan then costs the same for one text or thousands. */
  readonly #lengths = new Map<string, Set<number>>();

  learn(value: Shown | undefined): void {
    if (value === HIDDEN_TEXT) return;
    if (typeof value === "string" || typeof value === "number") this.#add(String(value));
    else if (isMarker(value)) {
      if (value.$ === "number") this.#add(value.text);
      if (value.$ === "unknown") this.learn([value.workedOut ?? null, value.prefix ?? null]);
    } else if (typeof value === "object" && value !== null) for (const part of Object.values(value)) this.learn(part);
  }

  #add(text: string): void {
    if (text === "" || this.#texts.has(text)) return;
    this.learned.push(text);
    for (const spelling of spellingsOf(text)) {
      this.#texts.add(spelling);
      if (spelling.length < SHORTEST_PART) continue;
      remember(this.#lengths, spelling.slice(0, SHORTEST_PART), () => new Set<number>()).add(spelling.length);
    }
  }

  #matchAt(text: string, at: number): number {
    let longest = 0;
    for (const length of this.#lengths.get(text.slice(at, at + SHORTEST_PART)) ?? []) {
      if (length > longest && at + length <= text.length && this.#texts.has(text.slice(at, at + length)))
        longest = length;
    }
    return longest;
  }

  text(text: string): string {
    let scrubbed = "";
    let hiddenTo = 0;
    for (let at = 0; at + SHORTEST_PART <= text.length; at++) {
      const length = this.#matchAt(text, at);
      if (length === 0) continue;
      if (at >= hiddenTo) scrubbed += text.slice(hiddenTo, at) + HIDDEN_TEXT;
      hiddenTo = Math.max(hiddenTo, at + length);
    }
    return maskBase64(scrubbed + text.slice(hiddenTo), (decoded) => this.text(decoded), HIDDEN_TEXT);
  }

  /** In source and messages, a short text is also hidden where it is a whole word. */
  prose(text: string): string {
    return this.text(text).replace(/[\w.-]+/g, (word) => (this.#texts.has(word) ? HIDDEN_TEXT : word));
  }

  value(value: Shown): Shown {
    if (typeof value === "boolean" || value === null) return value;
    if (typeof value === "number") return this.#texts.has(String(value)) ? HIDDEN : value;
    if (typeof value === "string") return this.#texts.has(value) ? HIDDEN : this.text(value);
    if (Array.isArray(value)) return value.map((item) => this.value(item));
    if (isMarker(value)) return this.#marker(value);
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, this.value(part)]));
  }

  #marker(marker: Marker): Marker {
    if (marker.$ === "number") return this.#texts.has(marker.text) ? HIDDEN : marker;
    if (marker.$ !== "unknown") return marker;
    const hints = [marker.prefix, marker.min, marker.max].filter((hint) => hint !== undefined);
    const safe: Marker = hints.some((hint) => this.value(hint) !== hint) ? { $: "unknown" } : marker;
    return marker.workedOut === undefined ? safe : { ...safe, workedOut: this.value(marker.workedOut) };
  }
}
