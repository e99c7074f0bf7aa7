// The value that Terraform proposes for an object, and where that differs from the prior one.

import { agrees } from "../../language/agreement.ts";
import { asPlanned, isOpen } from "../../language/evaluate/holes.ts";
import { unique } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Doubt } from "../../model/prediction.ts";
import { childOf, type Fields, hasUnknown, isEmpty, isFields, sameValue, type Value } from "../../model/value.ts";
import { storedDocument } from "../../providers/documents.ts";
import type { AttributeFacts, Attributes, Effect, TypeFacts } from "../../providers/facts/types.ts";
import { withZeros } from "./conform.ts";
import { plannedCreate } from "./create.ts";
import { effectOf, effectOfObject, settledBy } from "./effects.ts";
import { isZero, type Likeness, likeness } from "./likeness.ts";

/** A place where the configuration asks for something else than the object has, or may. */
export interface Difference {
  path: Path;
  /** As configured, with holes. */
  value: Value;
  facts?: AttributeFacts;
  effect: Effect | undefined;
  /** Why it may not be a difference at all. */
  doubt?: Doubt;
  /** With a doubt: the prediction takes it for no difference. */
  isUnlikely?: boolean;
}

const MAX_PAIRED_OBJECTS = 300;

const objectsIn = (value: Value | undefined): Value[] =>
  Array.isArray(value) ? value : isFields(value) ? [value] : [];

/** Whether an object has nothing but empty values, defaults and what the provider computes. */
function isBlank(attributes: Attributes, object: Value): boolean {
  return Object.entries(attributes).every(([name, facts]) => {
    const value = childOf(object, name);
    if (facts.nested) return objectsIn(value).every((inner) => isBlank(facts.nested?.attributes ?? {}, inner));
    return isZero(value) || !!facts.computed || sameValue(value, facts.default);
  });
}

export class Proposal {
  readonly differences: Difference[] = [];
  private readonly type: string;
  private readonly facts: TypeFacts;

  /** The whole resource's arguments. */
  private readonly config: Fields;

  constructor(type: string, facts: TypeFacts, config: Fields) {
    this.config = config;
    this.type = type;
    this.facts = facts;
  }

  /** `config` conforms to the attributes. What does not differ keeps its prior spelling. */
  object(attributes: Attributes, prior: Value | undefined, config: Fields, path: Path = []): Fields {
    const after: Fields = { ...(isFields(prior) ? prior : {}) };
    for (const name in config) {
      const value = config[name] ?? null;
      const facts = attributes[name];
      const stored = childOf(prior, name);
      // Most attributes are neither set nor stored, or are the provider's to compute.
      const isLeftAlone = value === null && facts?.default === undefined && (facts?.computed || stored === null);
      if (isLeftAlone && facts && !facts.writeOnly && (facts.computed || !facts.nested)) {
        after[name] = stored ?? null;
        continue;
      }
      const at = [...path, name];
      if (facts) after[name] = this.attribute(settledBy(this.config, facts), stored, value, at);
      else if (value !== null && agrees(value, stored) !== "yes") after[name] = this.note({}, "onChange", value, at);
    }
    return after;
  }

  private note(facts: AttributeFacts, kind: Parameters<typeof effectOf>[1], value: Value, path: Path): Value {
    this.differences.push({ path, value, facts, effect: effectOf(facts, kind) });
    return value;
  }

  private attribute(facts: AttributeFacts, stored: Value | undefined, given: Value, path: Path): Value {
    const kept = stored ?? null;
    if (facts.writeOnly) return null;
    if (isOpen(given)) return this.note(facts, kept === null ? "onAddUnknown" : "onUnknown", given, path);
    // The older SDK has no default for what it computes: such a value was chosen for a new object only.
    const hasDefault = facts.default !== undefined && !(facts.computed && this.facts.legacy);
    if (given === null && facts.computed && !hasDefault) return kept;
    if (facts.nested && !(given === null && hasDefault)) return this.nested(facts, stored, given, path);
    const value = given ?? facts.default ?? null;
    if (hasUnknown(asPlanned(value))) return this.note(facts, "onUnknown", value, path);
    const isEntries = facts.type?.[0] === "map" && facts.type[1] === "string" && isFields(value) && isFields(stored);
    if (isEntries && !isEmpty(stored) && !isEmpty(value)) return this.entries(facts, stored, value, path);
    const found = this.likeness(facts, stored, value, given === null, path);
    const kind = isZero(stored) && !facts.required ? "onAdd" : given === null ? "onRemove" : "onChange";
    const effect = effectOf(
      facts,
      isEmpty(value) && !facts.required ? "onRemove" : stored === false ? "onChange" : kind,
    );
    if (found === "same" || effect === "ignore") return kept;
    const doubt = found === "alike" ? ({ kind: "alike" } as const) : undefined;
    this.differences.push({ path, value, facts, effect, doubt, isUnlikely: !!doubt });
    return doubt ? kept : this.facts.legacy ? withZeros(facts, value) : value;
  }

  private likeness(
    facts: AttributeFacts,
    stored: Value | undefined,
    value: Value,
    isUnset: boolean,
    path: Path,
  ): Likeness {
    const { legacy, answered } = this.facts;
    // A state from another version of the provider lacks the attribute, and gets its default when it is upgraded.
    if (isUnset && (stored === undefined || facts.ignoredWhenUnset?.some((one) => sameValue(one, stored))))
      return "same";
    const document = storedDocument(this.type, path[0]);
    const found = likeness({ facts, legacy, document }, facts.type ?? "dynamic", stored, value);
    // The cloud often returns a value for what is not set, and providers are written to overlook that.
    const removal = facts.onRemove ?? (facts.default === undefined ? undefined : facts.onChange);
    const mayBeDefault = isUnset && (stored === null || !answered || !removal || removal === "varies");
    // Or the provider stores nothing for one value, which is what it does anyway.
    // Google's APIs call that value `…UNSPECIFIED`, and no probe tries it.
    const isNamedZero = typeof value === "string" && value.endsWith("UNSPECIFIED");
    const mayBeImplied = isEmpty(stored) && (isNamedZero || (facts.onAdd === "varies" && facts.onChange !== "varies"));
    return found === "different" && (mayBeDefault || mayBeImplied) ? "alike" : found;
  }

  /** A map of strings differs entry by entry, so that one unsure tag leaves the others sure. */
  private entries(facts: AttributeFacts, stored: Fields, given: Fields, path: Path): Value {
    const differing = unique([...Object.keys(stored), ...Object.keys(given)]).filter((key) => {
      const [had, has] = [childOf(stored, key), childOf(given, key)];
      return !sameValue(had, has) && !(this.facts.legacy && isEmpty(had) && (has ?? null) === null);
    });
    if (differing.length === 0 || effectOf(facts, "onChange") === "ignore") return stored;
    for (const key of differing) this.note(facts, "onChange", childOf(given, key) ?? null, [...path, key]);
    return given;
  }

  private nested(facts: AttributeFacts, stored: Value | undefined, given: Value, path: Path): Value {
    const { nesting = "list", attributes = {} } = facts.nested ?? {};
    if (nesting === "map") return sameValue(stored, given) ? given : this.note(facts, "onChange", given, path);
    const [had, has] = [objectsIn(stored), objectsIn(given)];
    const keepsBlocks =
      (facts.onEmpty ?? (facts.computed && facts.nested?.isBlock ? "ignore" : facts.onRemove)) === "ignore";
    if (has.length === 0 && (had.length === 0 || keepsBlocks)) return stored ?? given;
    const partners = nesting === "set" ? this.partners(attributes, had, has) : has.map((_, at) => had[at]);
    const noted = this.differences.length;
    const items = has.map((item, at) => {
      const [partner, inner] = [partners[at], [...path, at]];
      if (!isFields(item)) return this.note(facts, "onUnknown", item, inner);
      if (partner !== undefined) return this.object(attributes, partner, item, inner);
      this.differences.push({ path: inner, value: item, facts, effect: effectOfObject(facts, "onAdd", item) });
      return plannedCreate(attributes, item);
    });
    const paired = new Set(partners);
    for (const item of had.filter((one) => !paired.has(one))) {
      const effect = effectOfObject(facts, has.length === 0 ? "onEmpty" : "onRemove", item);
      // The cloud often returns a block of defaults for one that is left out, and providers overlook that.
      const mayBeKept = isBlank(attributes, item) || (facts.onEmpty ?? facts.onRemove ?? "varies") === "varies";
      const doubt = has.length === 0 && mayBeKept ? ({ kind: "alike" } as const) : undefined;
      this.differences.push({ path, value: given, facts, effect, doubt, isUnlikely: !!doubt });
    }
    if (this.differences.slice(noted).every(({ isUnlikely, effect }) => isUnlikely || effect === "ignore"))
      return stored ?? given;
    return Array.isArray(given) ? items : (items[0] ?? null);
  }

  /** For each object of a set, the prior one that it is most like. Those that do not differ are paired first. */
  private partners(attributes: Attributes, had: Value[], has: Value[]): (Value | undefined)[] {
    const distance = (prior: Value, item: Value): number => {
      const trial = new Proposal(this.type, this.facts, this.config);
      if (isFields(item)) trial.object(attributes, prior, item);
      return isFields(item) ? trial.differences.reduce((sum, { isUnlikely }) => sum + (isUnlikely ? 0.01 : 1), 0) : 1e6;
    };
    const left = new Set(had);
    const take = (item: Value, isGoodEnough: (found: number) => boolean): Value | undefined => {
      let best: { prior: Value; found: number } | undefined;
      for (const prior of left) {
        const found = distance(prior, item);
        if (!best || found < best.found) best = { prior, found };
        if (found === 0) break;
      }
      return best && isGoodEnough(best.found) && left.delete(best.prior) ? best.prior : undefined;
    };
    const same = has.map((item) => take(item, (found) => found < 1));
    return has.map((item, at) => same[at] ?? (left.size > MAX_PAIRED_OBJECTS ? undefined : take(item, () => true)));
  }
}
