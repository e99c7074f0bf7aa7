// The values that an instance has after its change, and which of them are only a guess.

import { asPlanned, isOpen } from "../language/evaluate/holes.ts";
import { type Path, startsWith } from "../model/path.ts";
import type { PlannedInstance } from "../model/plan.ts";
import { childOf, type Fields, isFields, UNKNOWN, Unknown, type Value } from "../model/value.ts";
import { providerSettings } from "../providers/settings.ts";
import { type Compared, inheritingOf, NO_FACTS, type Subject } from "./differences.ts";
import { doubtOf, sensitivePaths } from "./given.ts";
import { plannedCreate } from "./provider/create.ts";
import { inherited } from "./provider/inherited.ts";
import { inSetOrder } from "./provider/order.ts";
import type { Verdict } from "./verdict.ts";

export type Values = Pick<PlannedInstance, "after" | "unsure" | "sensitiveAfter">;

const some = (names: Iterable<string>): Values["unsure"] => {
  const all = new Set(names);
  return all.size > 0 ? all : undefined;
};

function marks({ given }: Subject, before: Path[], isChanged: (name: string) => boolean): Path[] {
  const own = [...given.terms].flatMap(([name, term]) => (isChanged(name) ? sensitivePaths(term, [name]) : []));
  return [...before, ...own.filter((path) => !before.some((other) => startsWith(path, other)))];
}

/** Of a create, a deferred read, or the new half of a replacement. `ignore_changes` has no say in these. */
export function newValues(subject: Subject, prior?: PlannedInstance): Values {
  const { facts, given, identity } = subject;
  const config = subject.config();
  const created = plannedCreate(facts.attributes, config, facts.nullOnCreate);
  const settings = identity.mode === "managed" ? inherited(inheritingOf(subject), created, config) : {};
  const isDerived = (name: string): boolean =>
    !!facts.attributes[name]?.derived && created[name] instanceof Unknown && !(name in settings);
  const isGuess = (name: string): boolean =>
    !!doubtOf(given.terms.get(name)) ||
    (name in settings && !!doubtOf(given.setting(name))) ||
    (!!facts.attributes[name]?.rewritten && config[name] !== null) ||
    isDerived(name) ||
    (identity.mode === "managed" && !facts.answered && (childOf(given.values, name) ?? null) === null && name !== "id");
  // What the provider derives from the arguments is most likely as it was.
  const derived = Object.keys(created).flatMap((name) =>
    prior && isDerived(name) ? [[name, childOf(prior.before, name) ?? UNKNOWN]] : [],
  );
  const after = { ...(facts === NO_FACTS && { id: UNKNOWN }), ...created, ...Object.fromEntries(derived), ...settings };
  const mirrors = [...providerSettings(identity.provider)].filter(
    ([name, { mergedWith }]) => name in settings && mergedWith && isGuess(mergedWith),
  );
  return {
    after: inSetOrder(facts.attributes, asPlanned(after)),
    unsure: some([...Object.keys(after).filter(isGuess), ...mirrors.map(([name]) => name)]),
    sensitiveAfter: marks(subject, prior?.sensitiveBefore ?? [], () => true),
  };
}

/** Of an update or a no-op. `planned` gives the real plan's value for an argument that is as it was there. */
export function updatedValues(
  subject: Subject,
  prior: PlannedInstance,
  { proposed, differences }: Compared,
  { action, least, most }: Verdict,
  planned: (name: string) => Value | undefined,
): Values {
  const { facts, given, identity } = subject;
  const likely = differences.filter(({ isUnlikely }) => !isUnlikely);
  const changed = new Set(likely.flatMap(({ path }) => path.slice(0, 1).map(String)));
  for (const [name, { mirror }] of providerSettings(identity.provider))
    if (mirror && changed.has(name)) changed.add(mirror);
  const inherits = new Set(
    [...providerSettings(identity.provider)].flatMap(([name, { mirror = name }]) => [name, mirror]),
  );
  const isSet = (name: string): boolean => (childOf(given.values, name) ?? null) !== null;
  const applies = (name: string): boolean => {
    const condition = facts.unknownOnlyIf?.[name];
    return !isSet(name) && !changed.has(name) && (!condition || !!proposed[condition]);
  };
  const renewedBy = (all: typeof differences, isCertain: boolean): string[] =>
    [
      ...(all.length > 0 && isCertain ? facts.unknownOnUpdate : []),
      ...all.flatMap(({ facts: one, value }) => [
        ...(isCertain && isOpen(value) ? (one?.unknownWithIt ?? []) : []),
        ...(isCertain ? [] : (one?.recomputes ?? []).filter((name) => !inherits.has(name))),
        ...(isCertain ? (one?.makesUnknown ?? []) : []),
        ...(one?.mayMakeUnknown ?? []).filter((name) => isCertain === !!facts.unknownOnlyIf?.[name]),
      ]),
    ].filter(applies);
  const renewed = action === "update" ? renewedBy(likely, true) : [];
  const settled = new Set(
    least === "update"
      ? renewedBy(
          likely.filter(({ doubt }) => !doubt),
          true,
        )
      : [],
  );
  const computed = Object.keys(isFields(prior.before) ? prior.before : {}).filter((name) => !isSet(name));
  const doubtful = differences.filter(({ doubt, facts: one }) => doubt || one?.rewritten);
  const unsure = [
    ...doubtful.flatMap(({ path }) =>
      path[0] === undefined || planned(String(path[0])) !== undefined ? [] : String(path[0]),
    ),
    ...[...renewedBy(differences, true), ...renewedBy(differences, false)].filter((name) => !settled.has(name)),
    ...(most === "replace" ? computed : []),
  ];
  const values: Fields = {};
  for (const name of changed) values[name] = planned(name) ?? asPlanned(proposed[name] ?? null);
  const after = {
    ...(prior.before as Fields),
    ...(inSetOrder(facts.attributes, values) as Fields),
    ...Object.fromEntries(renewed.map((name) => [name, UNKNOWN])),
  };
  return {
    after: action === "no-op" ? prior.before : after,
    unsure: some(unsure),
    sensitiveAfter: marks(subject, prior.sensitiveBefore, (name) => changed.has(name)),
  };
}
