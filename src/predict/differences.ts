// Compares an instance's arguments with its prior object, and says how far each difference can be trusted.

import { agrees } from "../language/agreement.ts";
import { hasMark, Mark, type Term } from "../language/evaluate/term.ts";
import { lazy } from "../model/collections.ts";
import { ignoredPart, type ResourceBlock } from "../model/configuration.ts";
import { childOf, type Fields, isEmpty, sameValue, UNKNOWN, type Value } from "../model/value.ts";
import { factsOf } from "../providers/facts/index.ts";
import type { Attributes, TypeFacts } from "../providers/facts/types.ts";
import { providerSettingFor } from "../providers/settings.ts";
import { doubtOf, type Given, partAt } from "./given.ts";
import type { Identity } from "./instance.ts";
import { conform } from "./provider/conform.ts";
import { effectOf, effectOfAny } from "./provider/effects.ts";
import { withIgnored } from "./provider/ignored.ts";
import { type Inheriting, inherited, ownArgument } from "./provider/inherited.ts";
import { type Difference, Proposal } from "./provider/propose.ts";

export const NO_FACTS: TypeFacts = {
  attributes: Object.create(null) as Attributes,
  answered: false,
  legacy: false,
  unknownOnUpdate: [],
  nullOnCreate: [],
};

export interface Subject {
  identity: Identity;
  declaration: ResourceBlock;
  facts: TypeFacts;
  given: Given;
  /** The given values, in the types of the schema. */
  config(): Fields;
}

export function subjectOf(identity: Identity, declaration: ResourceBlock, given: Given): Subject {
  const facts = factsOf(declaration.mode, declaration.type) ?? NO_FACTS;
  return { identity, declaration, facts, given, config: lazy(() => conform(facts.attributes, given.values)) };
}

export interface Compared {
  /** The object if it is updated, before the provider makes anything unknown. */
  proposed: Fields;
  differences: Difference[];
}

export const inheritingOf = ({ identity, facts, given }: Subject): Inheriting => ({
  provider: identity.provider,
  facts,
  setting: (name) => given.setting(name)?.value,
});

/** A value that whyplan alone cannot work out is taken to stay, unless what it is made from changes or its known parts do. */
function doubted(difference: Difference, term: Term | undefined, prior: Value): Difference {
  const doubt = doubtOf(term);
  if (!doubt || !term || difference.doubt) return difference;
  const mayStay = agrees(difference.value, difference.path.reduce<Value | undefined>(childOf, prior)) !== "no";
  return { ...difference, doubt, isUnlikely: mayStay && !term.known && !hasMark(term, Mark.pending | Mark.unsure) };
}

function fromSettings(subject: Subject, proposed: Fields, config: Fields, prior: Value): Difference[] {
  const { identity, facts, given, declaration } = subject;
  return Object.entries(inherited(inheritingOf(subject), proposed, config, prior)).flatMap(([name, value]) => {
    const [stored, setting] = [childOf(prior, name), providerSettingFor(identity.provider, name)];
    const isIgnored = facts.legacy && ignoredPart(declaration, [name]) === "all";
    if (isIgnored || stored === undefined || (isEmpty(stored) && (isEmpty(value) || (setting && !setting.mergedWith))))
      return [];
    const argument = ownArgument(identity.provider, facts, name);
    const terms = [given.setting(name), given.terms.get(argument ?? "")];
    const own = facts.attributes[argument ?? name] ?? {};
    const difference = { path: [name], value, facts: own, effect: effectOf(own, "onChange") };
    if (sameValue(stored, value))
      return doubtOf(terms[0]) && setting ? [{ ...difference, doubt: doubtOf(terms[0]), isUnlikely: true }] : [];
    if (setting && !setting.mergedWith)
      return [{ ...difference, doubt: { kind: "provider" }, isUnlikely: !terms[0]?.known }];
    proposed[name] = value;
    return setting ? [doubted(difference, terms.find(doubtOf), prior)] : [];
  });
}

export function compareWithPrior(subject: Subject, prior: Value): Compared {
  const { identity, facts, given, declaration } = subject;
  const config = withIgnored(subject.config(), prior, declaration);
  const proposal = new Proposal(identity.type, facts, config);
  const proposed = proposal.object(facts.attributes, prior, config);
  const differences = proposal.differences.map((difference) => {
    const [name, ...steps] = difference.path;
    const whole = given.terms.get(String(name));
    // Where an argument of no fixed type holds an object, naming one key in brackets ignores all of it.
    if (difference.facts?.type === "dynamic" && ignoredPart(declaration, [String(name)]) === "some")
      return { ...difference, doubt: { kind: "alike" } as const, isUnlikely: true };
    return doubted(difference, whole && partAt(whole, steps), prior);
  });
  const doubtful = new Set(differences.flatMap(({ doubt, path }) => (doubt ? path[0] : [])));
  for (const [name, term] of given.terms) {
    const [doubt, attribute] = [doubtOf(term), facts.attributes[name]];
    if (!doubt || doubtful.has(name) || attribute?.writeOnly || ignoredPart(declaration, [name]) === "all") continue;
    const effect = attribute && effectOfAny(attribute);
    differences.push({ path: [name], value: UNKNOWN, facts: attribute, effect, doubt, isUnlikely: true });
  }
  return {
    proposed,
    differences: [...differences, ...fromSettings(subject, proposed, subject.config(), prior)],
  };
}
