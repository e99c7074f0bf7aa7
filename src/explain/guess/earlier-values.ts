import { everyPart } from "../../language/evaluate/names.ts";
import type { FoundOrigin } from "../../language/walk.ts";
import { unique } from "../../model/collections.ts";
import { constantKey } from "../../model/constants.ts";
import { eachLeaf, scalarText, type Value, valueAt } from "../../model/value.ts";
import { textOf } from "../trace/matching.ts";

// Which values a literal may have had, judging by how a value that is made from it has changed.

/** A value as it was, and as today's configuration gives it. */
export interface Transition {
  old: Value | undefined;
  now: Value | undefined;
}

const MAX_TEXT_LENGTH = 20_000;
const MAX_CHOICES = 6;
const WORD = /[a-z\d]+/gi;

/** The first number that differs. */
export function numberTransition({ old, now }: Transition): [old: number, now: number] | undefined {
  let found: [number, number] | undefined;
  eachLeaf(now, (leaf, path) => {
    const [a, b] = [valueAt(old, path), leaf].map((side) => Number(scalarText(side) || Number.NaN)) as [number, number];
    if (a !== b && Number.isFinite(a + b)) found ??= [a, b];
  });
  return found;
}

/** The words that only the old text has, each with the word that only the new one has in its place. */
function replacedWords({ old, now }: Transition): [old: string, now: string][] {
  const [before = [], after = []] = [old, now].map((side) => textOf(side).slice(0, MAX_TEXT_LENGTH).match(WORD) ?? []);
  const inPlace = before.length === after.length;
  const [known, kept] = [new Set(before), new Set(after)];
  const [gone, come] = inPlace
    ? [before, after]
    : [before.filter((word) => !kept.has(word)), after.filter((word) => !known.has(word))];
  const pairs = come.flatMap((word, at): [string, string][] =>
    gone[at] && gone[at] !== word ? [[gone[at], word]] : [],
  );
  return pairs.slice(0, MAX_CHOICES);
}

export function earlierNumbers(value: number, transition: Transition): number[] {
  const [old, now] = numberTransition(transition) ?? [];
  const solved =
    old === undefined || now === undefined ? [] : [value + old - now, (value * old) / now, (value * now) / old];
  const written = replacedWords(transition).flatMap(([word, other]) => (Number(other) === value ? Number(word) : []));
  return [...solved, ...written];
}

const sharedStart = (a: string, b: string): number => [...a].findIndex((char, at) => char !== b[at]) >>> 0;

/** What stood in the literal's place: where the old text has the rest of the new one around it, or all its copies. */
function inItsPlace(value: string, transition: Transition): string[] {
  const [old, now] = [textOf(transition.old), textOf(transition.now)];
  const at = value && now.length < MAX_TEXT_LENGTH ? now.lastIndexOf(value, sharedStart(now, old)) : -1;
  if (at < 0) return [];
  const copies = now.slice(at).split(value).length - 1;
  const lengths = [1, copies].map((count) => value.length + (old.length - now.length) / count);
  return lengths
    .filter((length) => Number.isInteger(length) && length >= 0)
    .map((length) => old.slice(at, at + length));
}

export function earlierTexts(value: string, transition: Transition): string[] {
  const replaced = replacedWords(transition).map(([old, now]) =>
    value.replace(WORD, (word) => (word.toLowerCase() === now.toLowerCase() ? old : word)),
  );
  return [...inItsPlace(value, transition), ...replaced];
}

/** For a key or a condition: the other keys of the maps that it picks from, and what it is compared with. */
export function otherChoices(value: string, origins: FoundOrigin[], instanceKeys: unknown[]): string[] {
  const objects = everyPart(unique(origins.map(({ origin }) => origin.site.expression))).filter(
    (part) => part.kind === "object",
  );
  const siblings = objects.map(({ entries }) => entries.map(constantKey)).filter((keys) => keys.includes(value));
  const compared = origins.filter(({ role }) => role !== "position").map((found) => found.value);
  const choices = [...siblings.flat(), ...compared, ...instanceKeys].filter((choice) => typeof choice === "string");
  const others = unique(choices).filter((choice) => choice !== value);
  const likeness = (choice: string): number => Math.min(choice.length, sharedStart(choice, value));
  return others.sort((a, b) => likeness(b) - likeness(a)).slice(0, MAX_CHOICES);
}
