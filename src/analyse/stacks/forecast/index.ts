import { compareText, unique } from "../../../model/collections.ts";
import type { Forecast } from "../../../model/forecast.ts";
import type { Path } from "../../../model/path.ts";
import type { Plan } from "../../../model/plan.ts";
import { childOf, isFields } from "../../../model/value.ts";
import { Dependencies } from "../../dependencies/index.ts";
import { Evaluator } from "../../evaluate/evaluator.ts";
import { asPlanned } from "../../evaluate/holes.ts";
import { plannedObjects } from "../../evaluate/plan-objects.ts";
import { output } from "../../evaluate/resolve.ts";
import { ModuleTree, type ResourceInstance } from "../../module-tree.ts";
import { DeclaredSecrets } from "../../secrets/declared.ts";
import { Secrets } from "../../secrets/secrets.ts";
import { SourceSecrets } from "../../secrets/source.ts";
import type { Join } from "../join/join.ts";
import type { ExportedObject, Member } from "../member.ts";
import { changedValue, differencesOf, type NextChange } from "./changes.ts";
import { ForecastWriter } from "./describe.ts";
import { InstanceForecast } from "./instances.ts";
import { NextPlan } from "./next-plan.ts";
import type { UnitInputs } from "./unit-inputs.ts";
import { outputAttributesIn, readAhead, secretPathsRead } from "./upstream-values.ts";

export interface Outlook {
  /** Each change of the next plan, raw and as the Review holds it. */
  instances: Map<NextChange, Forecast>;
  outputs: Map<NextChange, Forecast>;
  /** The names of the outputs that each join uses. */
  used: Map<Join, string[]>;
}

function changedOutputs(next: NextPlan, current: Evaluator, { outputs }: Member): NextChange[] {
  return [...current.tree.plan.configuration.outputs.keys()].flatMap((name) => {
    const now = () => ({ term: output(current, current.tree.root, name), planned: childOf(outputs.after, name) });
    const value = changedValue(next, name, output(next.evaluator, next.tree.root, name), now);
    const address = `output.${name}`;
    return value ? [{ address, block: address, action: "update", values: [value], fails: value.fails }] : [];
  });
}

function speculativePaths(change: NextChange): Path[] {
  return differencesOf(change).flatMap(({ path, influence }) => (influence.isSpeculative ? [path] : []));
}

/** The stacks that read this one see its outputs as they will be after its next plan. */
function passOnOutputs({ outputs }: Member, changes: NextChange[]): void {
  for (const change of changes) {
    for (const { name, after, secretPaths } of change.values) {
      outputs.after = { ...outputs.after, [name]: asPlanned(after) };
      outputs.secretPaths.push(...secretPaths.map((path) => [name, ...path]));
    }
    outputs.speculative.push(...speculativePaths(change));
  }
}

function passOnObjects(objects: ExportedObject[], next: NextPlan, secrets: Secrets): void {
  const resources = new Map(
    objects.length > 0 ? next.tree.resources.map((resource) => [resource.instance.address, resource]) : [],
  );
  for (const object of objects) {
    const resource = resources.get(object.address);
    if (!resource) continue;
    object.after = resource.instance.after;
    object.speculative = next
      .differencesOf(resource)
      .flatMap(({ path, influence }) => (influence.isSpeculative ? [path] : []));
    object.secretPaths.push(...secrets.placesOf(resource.block).paths());
  }
}

function outputsUsed(next: NextPlan): Map<Join, string[]> {
  const entries = Array.from(next.reads, ([resource, { join, used }]): [Join, string[]] => {
    const attributes = outputAttributesIn(join);
    const all = attributes.flatMap((attribute) =>
      [resource.instance.before, resource.instance.after]
        .map((side) => childOf(side, attribute))
        .flatMap((outputs) => (isFields(outputs) ? Object.keys(outputs) : [])),
    );
    const paths = used.filter(([attribute]) => attribute === undefined || attributes.includes(String(attribute)));
    return [
      join,
      unique(paths.some((path) => path.length < 2) ? all : paths.map((path) => String(path[1]))).sort(compareText),
    ];
  });
  return new Map(entries);
}

/** A provider's settings change no instance, but they do use outputs. */
function noteProviderSettings(next: NextPlan): void {
  const { root } = next.tree;
  for (const [provider, settings] of root.node.configuration.providers) {
    for (const [name, expression] of settings) {
      const site = {
        role: "argument",
        name: [name],
        block: `provider.${provider}`,
        module: root.node,
        expression,
      } as const;
      next.influencesOn(next.evaluator.evaluateSite(site, root));
    }
  }
}

/** A plan, ready to be evaluated as it is. */
export const currentEvaluator = (plan: Plan): Evaluator => new Evaluator(new ModuleTree(plan), plannedObjects());

/**
 * Evaluates a stack with the values that the stacks it reads will have once they are applied. `objects` are those of
 * its own that other stacks look up.
 */
export function forecast(
  member: Member,
  plan: Plan,
  joins: Join[],
  inputs: UnitInputs | undefined,
  objects: ExportedObject[],
): Outlook {
  const tree = new ModuleTree(plan);
  const dependencies = new Dependencies(tree);
  const secrets = new Secrets(tree);
  new DeclaredSecrets(tree, secrets).collect(dependencies);
  const isSensitive = (resource: ResourceInstance, path: Path): boolean => secrets.touches(resource, path);
  const [current, next] = [new Evaluator(tree, plannedObjects(isSensitive)), new NextPlan(plan, isSensitive)];
  const markSecrets = (resource: ResourceInstance, join: Join): void => {
    for (const path of secretPathsRead(join)) secrets.markValue(resource, path);
  };
  const byAddress = new Map(joins.map((join) => [join.data?.address, join]));
  for (const resource of next.tree.resources) {
    const join = byAddress.get(resource.instance.address);
    if (!join) continue;
    readAhead(next, resource, join);
    markSecrets(resource, join);
  }
  inputs?.applyTo(next, markSecrets);

  const instances = new InstanceForecast(next, current, secrets);
  for (const block of dependencies.inOrder()) {
    const node = next.tree.nodeOfBlock(block);
    if (node) instances.addBlock(node, block.slice(node.address ? node.address.length + 1 : 0));
  }
  const outputs = changedOutputs(next, current, member);
  noteProviderSettings(next);
  passOnOutputs(member, outputs);
  passOnObjects(objects, next, secrets);

  const changes = instances.changes.sort((a, b) => compareText(a.address, b.address));
  const writer = new ForecastWriter(
    secrets,
    new SourceSecrets(tree, secrets),
    member.stack.detail.excerpts,
    instances.secretKeys,
  );
  for (const change of [...changes, ...outputs]) writer.collect(change);
  const described = (all: NextChange[]): Map<NextChange, Forecast> =>
    new Map(all.map((change) => [change, writer.describe(change)]));
  return { instances: described(changes), outputs: described(outputs), used: outputsUsed(next) };
}
