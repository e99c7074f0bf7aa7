import { uniqueBy } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Output, Stack } from "../../model/review.ts";
import { holdsUnknown } from "../../model/shown-shape.ts";
import type { Diff, DiffEntry } from "../../query/diff.ts";
import { holesIn, type UnknownOrigin, unknownOriginsOf } from "../../query/lenses/unknown-origins.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase } from "../answers.ts";
import { code, plainText, say } from "../phrase.ts";
import { attribute, nameOf } from "../sentences/names.ts";
import { withFate } from "./lens-report.ts";

const MOST_OUTPUT_ORIGINS = 3;

/** Where a "(known after apply)" comes from. */
export interface OriginNote {
  text: Phrase;
  /** Missing when it starts in the instance that shows it. */
  instance?: number;
}

export function originText(stack: Stack, { instance, path, call }: UnknownOrigin): Phrase {
  if (call) return say`${code(call)} in ${nameOf(stack, instance)} (it runs at apply)`;
  return say`${path.length > 0 && say`${attribute(path)} of `}${withFate(stack, instance)}`;
}

const OCCASIONS = new Map([
  ["create", "creates this object"],
  ["replace", "creates the new object"],
  ["update", "updates this object"],
  ["read", "reads this data source"],
]);

function startsHere(stack: Stack, { instance, call }: UnknownOrigin): Phrase {
  if (call) return say`It starts here: ${code(call)} runs at apply.`;
  const occasion = OCCASIONS.get(stack.instances[instance]?.action ?? "") ?? "applies this change";
  const { configuration } = stack.detail;
  const isBlind =
    configuration !== "source" && indexOf(stack).dependenciesOf(indexOf(stack).blockOf(instance)).length > 0;
  return isBlind || configuration === "none"
    ? say`It probably starts here, when the provider ${occasion}. Without source, an argument that sets it could be hidden.`
    : say`It starts here: the provider sets it when it ${occasion}.`;
}

function holesOf({ path, after }: DiffEntry): Path[] {
  return [...holesIn(after, path)];
}

/** For each entry of a diff that holds an unknown, by its label. */
export function originNotesOf(stack: Stack, instance: number, diff: Diff): Map<string, OriginNote[]> {
  const noteOf = (origin: UnknownOrigin): OriginNote =>
    origin.instance === instance
      ? { text: startsHere(stack, origin) }
      : {
          text: say`${origin.inferred ? "Probably from" : "From"} ${originText(stack, origin)}.`,
          instance: origin.instance,
        };
  const unknown = [...diff.changes, ...diff.computed].filter((entry) => entry.unknown);
  return new Map(unknown.map((entry) => [entry.label, unknownOriginsOf(stack, instance, holesOf(entry)).map(noteOf)]));
}

/** Where an unknown output comes from, when that lies further back than what it reads. */
export function outputOrigins(stack: Stack, { after, sources = [] }: Output): Phrase[] {
  if (!holdsUnknown(after)) return [];
  const origins = sources.slice(0, MOST_OUTPUT_ORIGINS).flatMap((source) => {
    const { instances: [from = -1] = [], path = [] } = stack.detail.sources[source] ?? {};
    return unknownOriginsOf(stack, from, [path]).filter(({ instance, call }) => call || instance !== from);
  });
  const texts = origins.map(
    (origin) => say`${origin.inferred && "probably "}unknown because of ${originText(stack, origin)}`,
  );
  return uniqueBy(texts, plainText).slice(0, MOST_OUTPUT_ORIGINS);
}
