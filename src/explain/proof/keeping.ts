// Looks for inputs of an upgraded module that keep what the upgrade would destroy, by predicting the plan with each.

import type { ModuleUpgrade } from "../../language/edits/edit.ts";
import type { Term } from "../../language/evaluate/term.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import { plannedRevision } from "../../language/revision/index.ts";
import { sumOf, uniqueBy } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import { constantExpression, constantValue } from "../../model/constants.ts";
import type { Path } from "../../model/path.ts";
import type { PlannedInstance } from "../../model/plan.ts";
import { childOf, isEmpty, sameValue, scalarText, type Value } from "../../model/value.ts";
import { type Prediction, Predictor } from "../../predict/index.ts";
import { instancesIn } from "../../predict/run.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { levelsOf, type Proof } from "../trials/proof.ts";

const MAX_PREDICTIONS = 40;
const MAX_LOOKED_AT = 50;

interface Input {
  name: string;
  value: Value;
}

export interface Keeping {
  inputs: Input[];
  /** What is then neither destroyed nor replaced. */
  kept: ResourceInstance[];
  /** All the instances of the plan that is left. */
  left: PlannedInstance[];
}

const isDestroyed = ({ action, deposed }: PlannedInstance): boolean =>
  (action === "delete" || action === "replace") && !deposed;

interface Tried extends Keeping {
  harm: number;
}

/** Each instance counts, and so does each argument that forces its replacement. */
const harmOf = (destroyed: Pick<PlannedInstance, "replacePaths">[]): number =>
  sumOf(destroyed, ({ replacePaths }) => 1 + new Set(replacePaths.map(([name]) => name)).size);

function withInputs(module: ModuleConfiguration, [name, ...deeper]: string[], inputs: Input[]): ModuleConfiguration {
  const call = module.calls.get(name ?? "");
  if (!call) return module;
  const given = inputs.map(({ name: input, value }) => [input, constantExpression(value)] as const);
  const own =
    deeper.length > 0
      ? { module: withInputs(call.module, deeper, inputs) }
      : { arguments: new Map([...call.arguments, ...given]) };
  return { ...module, calls: new Map([...module.calls, [call.name, { ...call, ...own }]]) };
}

class KeepingSearch {
  private readonly tracing: Tracing;
  private readonly proof: Proof;
  private readonly upgrade: ModuleUpgrade;
  private readonly predictor: Predictor;
  private budget: number;

  constructor(tracing: Tracing, proof: Proof, upgrade: ModuleUpgrade) {
    this.tracing = tracing;
    this.proof = proof;
    this.upgrade = upgrade;
    this.predictor = new Predictor(tracing.tree.plan);
    this.budget = Math.min(MAX_PREDICTIONS, proof.claims.budget);
  }

  /** Takes the input that removes the most reasons to destroy, then the next. One resource may need several. */
  search(lost: ResourceInstance[]): Keeping | undefined {
    let best: Tried = { inputs: [], kept: [], left: [], harm: harmOf(lost.map(({ instance }) => instance)) };
    let offered: Keeping | undefined;
    for (let earlier: Tried | undefined; earlier !== best; ) {
      earlier = best;
      const { inputs, kept } = earlier;
      const open = this.candidates(lost.filter((one) => !kept.includes(one)));
      for (const input of open.filter(({ name }) => !inputs.some((one) => one.name === name))) {
        if (best.harm === 0 || this.budget-- <= 0) break;
        const tried = this.tried([...inputs, input], lost);
        if (tried && tried.harm < best.harm) best = tried;
      }
      if (best.kept.length > (offered?.kept.length ?? 0)) offered = best;
    }
    return offered;
  }

  /** What decides that an instance is replaced or destroyed, with the value that it has there. */
  private deciders(resource: ResourceInstance): { term: Term; old?: Value }[] {
    const { after } = this.tracing;
    const forcing = resource.instance.replacePaths.flatMap(([name]) => {
      const term = after.argument(resource, String(name));
      return term ? [{ term, old: childOf(resource.instance.before, String(name)) }] : [];
    });
    const keys = levelsOf(resource).flatMap(({ module, block }) => {
      const declared = after.blockAt(module, block);
      return (declared && after.repetition(declared)) ?? [];
    });
    const isSecret = resource.instance.replacePaths.some((path) => this.tracing.isSensitive(resource, path));
    return [
      ...forcing.map(({ term, old }) => ({ term, old: isSecret ? undefined : old })),
      ...keys.map((term) => ({ term })),
    ];
  }

  /** Of the inputs that take their default: the old default, the other boolean, and the old value. New and changed inputs come first. */
  private candidates(lost: ResourceInstance[]): Input[] {
    const { module } = this.upgrade;
    const { earlier, current } = this.proof.edits.modules.get(module)?.edits ?? {};
    const valuesFor = (name: string, old?: Value): Input[] => {
      const declared = current?.variables.get(name);
      const [then, now] = [earlier, current].map((side) => constantValue(side?.variables.get(name)?.default));
      if (!declared || declared.sensitive || now === undefined || this.isGiven(name)) return [];
      const values =
        typeof now === "boolean" ? [!now] : [then, typeof old === "boolean" && now !== null ? undefined : old];
      const fits = (value: Value | undefined): value is Value =>
        value !== undefined && !sameValue(value, now) && (scalarText(value) !== undefined || isEmpty(value));
      return values.filter(fits).map((value) => ({ name, value }));
    };
    const read = lost
      .slice(0, MAX_LOOKED_AT)
      .flatMap((resource) =>
        this.deciders(resource).flatMap(({ term, old }) =>
          this.tracing.everything
            .walk(term)
            .origins.flatMap(({ origin: { site }, role }) =>
              site.module.address === module && site.name[0] === "var"
                ? valuesFor(String(site.name[1]), role === "content" ? old : undefined)
                : [],
            ),
        ),
      );
    const isChanged = (name: string): boolean =>
      !earlier?.variables.has(name) ||
      !sameValue(
        ...([earlier, current].map((side) => constantValue(side?.variables.get(name)?.default)) as [Value, Value]),
      );
    const changed = [...(current?.variables.keys() ?? [])].filter(isChanged).flatMap((name) => valuesFor(name));
    const all = [...read.filter(({ name }) => isChanged(name)), ...read, ...changed];
    return uniqueBy(all);
  }

  private isGiven(name: string): boolean {
    const { tree } = this.tracing;
    const call = tree.nodes.get(this.upgrade.module)?.call;
    return call ? call.arguments.has(name) : !!plannedRevision(tree.plan).assignmentOf(name);
  }

  private predict(inputs: Input[]): Prediction {
    const { plan } = this.tracing.tree;
    const calls = this.upgrade.module.split(".").filter((_, at) => at % 2 === 1);
    const given = new Map(calls.length > 0 ? [] : inputs.map(({ name, value }) => [name, constantExpression(value)]));
    return this.predictor.predict({
      ...this.predictor.baseline.scenario,
      configuration: withInputs(plan.configuration, calls, inputs),
      assignmentOf: (name) => given.get(name) ?? plannedRevision(plan).assignmentOf(name),
      targets: plan.targets,
    });
  }

  /** Undefined if the plan would fail, or destroy something else. */
  private tried(inputs: Input[], lost: ResourceInstance[]): Tried | undefined {
    const prediction = this.predict(inputs);
    const left = [...prediction.outcomes.values()].flatMap((modules) => [...modules.values()].flatMap(instancesIn));
    const planned = new Set(this.tracing.tree.plan.instances.filter(isDestroyed).map(({ address }) => address));
    if (prediction.allFailures().length > 0 || left.some((one) => isDestroyed(one) && !planned.has(one.address)))
      return undefined;
    // Its `id` is in doubt exactly when it may be replaced after all.
    const isSafe = (one: PlannedInstance): boolean =>
      /^(no-op|update)$/.test(one.action) &&
      (!one.doubt || (!/^(keys|module|fails)$/.test(one.doubt.kind) && one.unsure !== "all" && !one.unsure?.has("id")));
    const safe = new Set(left.filter(isSafe).map(({ address }) => address));
    const kept = lost.filter(({ instance }) => safe.has(instance.address));
    const byAddress = new Map(left.map((one) => [one.address, one]));
    const still = lost
      .filter((one) => !kept.includes(one))
      .map(({ instance }) => {
        const predicted = byAddress.get(instance.address);
        if (predicted?.action !== "replace") return instance;
        const stillForces = ([name]: Path): boolean => predicted.replacePaths.some(([other]) => other === name);
        return { replacePaths: instance.replacePaths.filter(stillForces) };
      });
    return { inputs, kept, left, harm: harmOf(still) };
  }
}

/** `reached` are the instances that the upgrade changes. */
export function keepingOf(tracing: Tracing, upgrade: ModuleUpgrade, reached: ResourceInstance[]): Keeping | undefined {
  const { proof, tree } = tracing;
  const lost = reached.filter(({ instance }) => isDestroyed(instance));
  // A printed plan hides the objects that do not change, and nobody edits the calls in an installed module.
  const canPredict = tree.plan.input !== "printed-plan" && !tree.nodes.get(upgrade.module)?.parent?.installed;
  return proof && canPredict && lost.length > 0 ? new KeepingSearch(tracing, proof, upgrade).search(lost) : undefined;
}
