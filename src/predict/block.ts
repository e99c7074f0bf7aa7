// Predicts one block in one module instance.

import { FUEL_PER_INSTANCE } from "../language/evaluate/evaluator.ts";
import type { ModuleInstance, ResourceInstance } from "../language/module-tree.ts";
import { type InstanceKey, within } from "../model/address.ts";
import { sameJson } from "../model/collections.ts";
import type { ResourceBlock } from "../model/configuration.ts";
import type { PlannedInstance } from "../model/plan.ts";
import type { Failure } from "../model/prediction.ts";
import type { Unknown } from "../model/value.ts";
import { predictRead } from "./data.ts";
import { NO_FACTS, type Subject, subjectOf } from "./differences.ts";
import { failureAt, preconditionFailures } from "./failures.ts";
import { Given, isFailing, sameGiven } from "./given.ts";
import { copyOf, identityOf, instanceOf } from "./instance.ts";
import { leaving, leftOut, reasonToLeave, undecided } from "./leaving.ts";
import { predictManaged } from "./managed.ts";
import { expand } from "./modules.ts";
import type { Prediction } from "./prediction.ts";
import type { PriorObject } from "./prior.ts";
import { instancesIn, type Outcome } from "./run.ts";

export interface BlockInModule {
  declaration: ResourceBlock;
  /** Its address inside the module. */
  block: string;
  module: ModuleInstance;
}

/** Terraform itself moves an object between no key and index 0, unless a `moved` block names the resource. */
function withImpliedMove(priors: PriorObject[], { count, forEach }: ResourceBlock): PriorObject[] {
  const [from, to] = count ? [undefined, 0] : [0, undefined];
  if (forEach || priors.some(({ key }) => key === to)) return priors;
  return priors.map((prior) => (prior.key === from ? { ...prior, ...identityOf(prior.module, prior, to) } : prior));
}

/** The schema is that of one version of the provider, so only that version's word counts. */
function schemaFailures(prediction: Prediction, { facts, identity, declaration }: Subject, address: string): Failure[] {
  if (facts === NO_FACTS || !prediction.providers.isAsInFacts(identity.provider)) return [];
  const unsupported = [...declaration.arguments].filter(([name]) => !facts.attributes[name]);
  const missing = Object.keys(facts.attributes).filter(
    (name) => facts.attributes[name]?.required && !declaration.arguments.has(name),
  );
  return [
    ...unsupported.map(([name, { place }]) => failureAt("unsupported-argument", address, place, name)),
    ...missing.map((name) => failureAt("missing-argument", address, declaration.place, name)),
  ];
}

/** What was known of an earlier unknown, such as how it starts, may not hold after an edit. */
const hasSameHints = (a: Unknown, b: Unknown): boolean => sameJson(a.hints, b.hints);

/** Keeping the earlier object, where it says the same, spares all that reads it. */
function isSameChange(a: PlannedInstance, b: PlannedInstance): boolean {
  const outline = ({
    action,
    reason,
    movedFrom,
    imported,
    createsFirst,
    doubt,
    unsure,
    sensitiveAfter,
  }: PlannedInstance): string =>
    JSON.stringify([action, reason, movedFrom, imported, createsFirst, doubt, [...(unsure ?? [])], sensitiveAfter]);
  return a.planned === b.planned && outline(a) === outline(b) && sameGiven(a.after, b.after, hasSameHints);
}

function predictInstance(
  prediction: Prediction,
  site: BlockInModule,
  key: InstanceKey,
  prior: PriorObject | undefined,
  failures: Failure[],
): ResourceInstance {
  const { declaration, module, block: localBlock } = site;
  const { evaluator } = prediction;
  const block = within(module.node.address, localBlock);
  const identity = identityOf(module.address, prior ? { ...declaration, provider: prior.provider } : declaration, key);
  const resource = { index: -1, instance: instanceOf(identity), module, block, localBlock, declaration };
  evaluator.fuel += FUEL_PER_INSTANCE;
  const given = new Given(evaluator, resource);
  const subject = subjectOf(identity, declaration, given);
  const failing = [
    ...[...given.terms].flatMap(([name, term]) =>
      isFailing(term) ? [failureAt("expression", block, declaration.arguments.get(name)?.place, name)] : [],
    ),
    ...(declaration.conditions.length > 0 ? preconditionFailures(evaluator, site, key) : []),
    ...schemaFailures(prediction, subject, block),
  ];
  failures.push(...failing);
  const instance =
    declaration.mode === "managed"
      ? predictManaged(prediction, resource, subject, prior)
      : predictRead(prediction, resource, subject);
  return { ...resource, instance: failing.length > 0 ? copyOf(instance, { doubt: { kind: "fails" } }) : instance };
}

export function predictBlock(prediction: Prediction, site: BlockInModule): Outcome {
  const { declaration, module } = site;
  const address = within(module.node.address, site.block);
  const real = prediction.sinceBaseline.outcomeThen(module, site.block);
  const expansion = expand(prediction, site, () => real && [...real.current.keys()]);
  const { keys, failure } = expansion;
  const doubt = expansion.doubt ?? prediction.modules.doubtOf(module);
  const stored = prediction.priors.of(address).get(module.address) ?? [];
  const priors = prediction.priors.moves.named.has(address) ? stored : withImpliedMove(stored, declaration);
  const failures = failure ? [failure] : [];
  if (!keys)
    return { current: new Map(), others: priors.map((one) => undecided(one, doubt)), doubt, isListed: false, failures };
  const live = new Map(priors.filter(({ source }) => !source.instance.deposed).map((prior) => [prior.key, prior]));
  const earlier = [real, prediction.keptFrom.at(-1)?.outcomeThen(module, site.block)];
  const isLeftOut = (key: InstanceKey): boolean =>
    prediction.scope?.has(identityOf(module.address, declaration, key).address) === false;
  const current = new Map(
    keys
      .filter((key) => !isLeftOut(key) || live.has(key))
      .map((key) => {
        const prior = live.get(key);
        if (prior && isLeftOut(key)) return [key, { ...prior.source, instance: leftOut(prior) }];
        const resource = predictInstance(prediction, site, key, prior, failures);
        if (doubt) resource.instance = copyOf(resource.instance, { doubt: resource.instance.doubt ?? doubt });
        const [planned, predicted] = earlier.map((outcome) => outcome?.current.get(key)?.instance);
        // Terraform may spell the paths that force a replacement otherwise, but a prediction's must be the same.
        const twins = [planned, sameJson(predicted?.replacePaths, resource.instance.replacePaths) && predicted];
        resource.instance =
          twins.find((twin) => twin && (twin === resource.instance || isSameChange(twin, resource.instance))) ||
          resource.instance;
        return [key, resource];
      }),
  );
  const others = priors
    .filter(({ key, source }) => source.instance.deposed || !current.has(key))
    .map((prior) =>
      isLeftOut(prior.key)
        ? leftOut(prior)
        : leaving(prior, prediction.forgotten, reasonToLeave(prior, true, declaration), doubt),
    );
  const outcome = { current, others, doubt, isListed: true, failures };
  failures.push(...preventedDestroys(outcome, declaration, address));
  return outcome;
}

export function preventedDestroys(
  outcome: Outcome,
  declaration: ResourceBlock | undefined,
  address: string,
): Failure[] {
  const isDestroyed = ({ action, deposed, doubt }: PlannedInstance): boolean =>
    (action === "delete" || action === "replace") && !deposed && !doubt;
  const isPrevented = declaration?.preventDestroy && instancesIn(outcome).some(isDestroyed);
  return isPrevented ? [failureAt("prevent-destroy", address, declaration.place)] : [];
}
