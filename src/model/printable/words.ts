import { lazy, remember } from "../collections.ts";
import {
  isMarker,
  isShownFields,
  SENSITIVE_TEXT,
  type Shown,
  type ShownFields,
  UNKNOWN_TEXT,
  unescapeKey,
} from "../shown.ts";
import type { Side } from "../shown-shape.ts";

/** Stands for words that are left out. */
export const ELIDED = "…";

/** An escape such as `\n` parts words, and is none itself. */
const WORD = /\\[\\nrt]|([\p{L}\p{N}]+)/gu;
/** The same for plain ASCII, and several times as fast. */
const ASCII_WORD = /\\[\\nrt]|[A-Za-z\d]+/g;
const STAND_IN = new RegExp(`(${[SENSITIVE_TEXT, UNKNOWN_TEXT].join("|").replace(/[()]/g, "\\$&")})`);
const TOKEN = /[^\s"'`,;=()[\]{}<>]+/g;
const ELIDED_RUN = /…(?:[^\p{L}\p{N}\n"'()[\]{}…]{0,20}…)+/gu;
/** Words that tell nothing: short numbers and versions, single letters, and what any configuration says. */
const PLAIN_WORD =
  /^(v?\d{1,5}|[a-z]|true|false|null|none|yes|no|on|off|default|dev|development|test|stage|staging|prod|production|enabled|disabled)$/i;
/** Among words that are left out, a shorter one may be a piece of them that is printed elsewhere by chance. */
const SHORTEST_LONE_WORD = 4;

export function wordsIn(text: string): string[] {
  return text.match(/\P{ASCII}/u.test(text) ? WORD : ASCII_WORD)?.filter((word) => word[0] !== "\\") ?? [];
}

/** Calls `visit` with each key and each scalar. */
function eachText(value: Side, visit: (text: string) => void): void {
  if (typeof value === "string" || typeof value === "number") visit(String(value));
  else if (Array.isArray(value)) for (const item of value) eachText(item, visit);
  else if (isMarker(value))
    eachText(value.$ === "number" ? value.text : value.$ === "unknown" ? value.workedOut : null, visit);
  else if (isShownFields(value))
    for (const key in value as ShownFields) {
      visit(unescapeKey(key));
      eachText(value[key], visit);
    }
}

export function wordsOf(value: Side): Set<string> {
  const words = new Set<string>();
  eachText(value, (text) => {
    for (const word of wordsIn(
      text
        .split(STAND_IN)
        .filter((_, at) => at % 2 === 0)
        .join(" "),
    ))
      words.add(word);
  });
  return words;
}

/** As a password, token or key does, and a name seldom. */
export const looksGenerated = (word: string): boolean =>
  word.length >= 20 ? /\d/.test(word) : word.length >= 8 && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(word));

/** The words that one side has and the other lacks, but for those that look generated. */
export function changedWords(before: ReadonlySet<string>, after: ReadonlySet<string>): Set<string> {
  return new Set([...before, ...after].filter((word) => before.has(word) !== after.has(word) && !looksGenerated(word)));
}

/** Whether `after` is `before` with a part changed, and not another text altogether. */
export function isRewording(before: ReadonlySet<string>, after: ReadonlySet<string>): boolean {
  return [...after].filter((word) => before.has(word)).length * 2 >= after.size;
}

const NO_WORDS: ReadonlySet<string> = new Set();
/** Searching a text for a word is about this many times as fast as splitting it into words. */
const SEARCHES_PER_SPLIT = 100;

const joinedTexts = new WeakMap<object, string>();

/** A value's keys and scalars, each followed by a zero. Further predictions share most of their values. */
function joinedTextOf(value: Side): string {
  const join = (): string => {
    const texts: string[] = [];
    eachText(value, (text) => texts.push(text));
    return `${texts.join("\0")}\0`;
  };
  return value && typeof value === "object" ? remember(joinedTexts, value, join) : value == null ? "" : join();
}

/** The words that may be shown. Every other word of a text is left out. */
export class Vocabulary {
  private readonly joined: () => string;
  private readonly texts = lazy(() => new Set(this.joined().split("\0")));
  /** Most runs ask for few words, so a text is split only once a word may be in it. */
  private readonly words = new Set<string>();
  private readonly sought = new Set<string>();
  /** In characters split. Past the length of all texts, it is cheaper to split them all. */
  private spent = 0;
  private isWhole = false;

  /** `values` is called when a word is first looked up, which for many plans is never. */
  constructor(values: () => Side[]) {
    this.joined = lazy(() => values().map(joinedTextOf).join(""));
  }

  /** Whether the text stands, as a whole, in one of the values. */
  quotes(text: string): boolean {
    return this.texts().has(text) || this.joined().includes(text);
  }

  /** `also` holds more words to show, such as those that an edit changes. */
  text(text: string, also = NO_WORDS): string {
    const cut = text
      .split(STAND_IN)
      .map((part, at) => (at % 2 === 1 ? part : part.replace(TOKEN, (token) => this.token(token, also))))
      .join("");
    return cut === text ? text : cut.replace(ELIDED_RUN, ELIDED);
  }

  /** An entry whose key is left out goes with it. */
  value(value: Shown, also = NO_WORDS): Shown {
    if (typeof value === "string") return this.text(value, also);
    if (typeof value === "number") return this.text(String(value), also) === String(value) ? value : ELIDED;
    if (Array.isArray(value)) return value.map((item) => this.value(item, also));
    if (isMarker(value)) {
      if (value.$ === "number") return this.text(value.text, also) === value.text ? value : ELIDED;
      return value.$ === "unknown" ? { $: "unknown" } : value;
    }
    if (isShownFields(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, part]) =>
          this.text(key, also) === key ? [key, this.value(part, also)] : [ELIDED, ELIDED],
        ),
      );
    return value;
  }

  private has(word: string): boolean {
    if (!this.isWhole && !this.words.has(word) && !this.sought.has(word)) this.seek(word);
    return this.words.has(word);
  }

  private seek(word: string): void {
    const { words } = this;
    const joined = this.joined();
    const split = (text: string): void => {
      for (const one of wordsIn(text)) words.add(one);
      this.spent += text.length;
    };
    this.sought.add(word);
    this.spent += joined.length / SEARCHES_PER_SPLIT;
    this.isWhole = this.spent > joined.length;
    if (this.isWhole) this.texts().forEach(split);
    for (let at = this.isWhole ? -1 : joined.indexOf(word); at >= 0; ) {
      const end = joined.indexOf("\0", at);
      split(joined.slice(joined.lastIndexOf("\0", at) + 1, end));
      at = words.has(word) ? -1 : joined.indexOf(word, end);
    }
  }

  private token(token: string, also: ReadonlySet<string>): string {
    if (wordsIn(token).every((word) => PLAIN_WORD.test(word) || also.has(word) || this.has(word))) return token;
    const stays = (word: string): boolean => also.has(word) || (word.length >= SHORTEST_LONE_WORD && this.has(word));
    return token.replace(WORD, (whole, word?: string) => (word === undefined || stays(word) ? whole : ELIDED));
  }
}
