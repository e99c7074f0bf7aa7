import { remember } from "../../model/collections.ts";
import { childOf, type Fields, isFields, sameValue, type Value } from "../../model/value.ts";
import type { AttributeFacts, Effect } from "../../providers/facts/types.ts";
import { isZero } from "./likeness.ts";

type Kind = "onChange" | "onAdd" | "onRemove" | "onEmpty" | "onUnknown" | "onAddUnknown";

/** From the least to the most that a difference can do. No answer ranks with `varies`. */
const ORDER: (Effect | undefined)[] = ["ignore", "update", undefined, "varies", "replace"];

const worst = (effects: (Effect | undefined)[]): Effect | undefined =>
  ORDER[Math.max(...effects.map((effect) => ORDER.indexOf(effect)))];

/** What any difference in an attribute does, whatever it is and wherever it lies inside. */
export function effectOfAny(facts: AttributeFacts): Effect | undefined {
  return remember(effectsOfAny, facts, () => [findEffectOfAny(facts)])[0];
}

const effectsOfAny = new WeakMap<AttributeFacts, [Effect | undefined]>();

function findEffectOfAny(facts: AttributeFacts): Effect | undefined {
  const own = [facts.onChange, facts.onAdd, facts.onRemove, facts.onUnknown].filter((one) => one && one !== "ignore");
  const inner = Object.values(facts.nested?.attributes ?? {}).filter(
    (one) => one.required || one.optional || one.nested,
  );
  const all = new Set([...own, ...inner.map(effectOfAny)]);
  return all.size > 1 ? "varies" : [...all][0];
}

export function effectOf(facts: AttributeFacts, kind: Kind): Effect | undefined {
  if (kind === "onAddUnknown") return facts.onAddUnknown ?? effectOf(facts, "onUnknown");
  if (kind === "onEmpty") return facts.onEmpty ?? effectOf(facts, "onRemove");
  return facts[kind] ?? (facts.nested ? effectOfAny(facts) : facts.onChange);
}

/** An attribute's facts for one resource, some of whose other arguments settle an effect that varies. */
export function settledBy(config: Fields, facts: AttributeFacts): AttributeFacts {
  const { provided, replacesOnlyIf } = facts;
  const given = provided && (childOf(config, provided.argument) ?? null);
  if (provided?.values.some((value) => sameValue(value, given))) {
    // A default that holds only beside that argument is in no fact, so what looks like a removal may be none.
    const onRemove = facts.default === undefined ? facts.onRemove : (provided.effects.onRemove ?? facts.onRemove);
    return { ...facts, ...provided.effects, onRemove };
  }
  const decider = replacesOnlyIf === undefined ? undefined : (childOf(config, replacesOnlyIf) ?? false);
  if (typeof decider !== "boolean") return facts;
  const kinds = (["onChange", "onAdd", "onRemove", "onUnknown"] as const).filter((kind) => facts[kind] === "varies");
  return { ...facts, ...Object.fromEntries(kinds.map((kind) => [kind, decider ? "replace" : "update"])) };
}

/** A nested object that comes or goes does so with each attribute that it has. */
export function effectOfObject(facts: AttributeFacts, kind: Kind, object: Value): Effect | undefined {
  const own = effectOf(facts, kind);
  const inner = Object.entries(facts.nested?.attributes ?? {}).flatMap(([name, attribute]) => {
    const value = childOf(object, name);
    if (isZero(value) || (attribute.computed && kind !== "onAdd")) return [];
    const objects = attribute.nested ? [value ?? null].flat().filter(isFields) : [];
    return attribute.nested ? objects.map((one) => effectOfObject(attribute, kind, one)) : [attribute.onChange];
  });
  if (own === "replace" || (own === "ignore" && inner.every((effect) => !effect || effect === "ignore"))) return own;
  // The answer for the object came from one that had only some of these attributes.
  const mayReplace = inner.some((effect) => effect === "replace" || effect === "varies");
  return worst([own === "ignore" ? "varies" : own, mayReplace ? "varies" : "update"]);
}
