import { declaredBlockOf } from "../../language/evaluate/declared-block.ts";
import { isManaged, type ResourceInstance } from "../../language/module-tree.ts";
import { remember } from "../../model/collections.ts";
import { changeKind, type Reason, reasonFrom } from "../reasons/reason.ts";
import type { Tracing } from "../reasons/tracing.ts";

const fires = (resource: ResourceInstance): boolean =>
  isManaged(resource) && /^(update|replace)$/.test(resource.instance.action);
const firing = new WeakMap<ResourceInstance[], ResourceInstance[]>();
const firingOf = (resources: ResourceInstance[]): ResourceInstance[] =>
  remember(firing, resources, () => resources.filter(fires));

/** Plan JSON says that a trigger fired but not which. It is a dependency in the same module, most likely an unseen one. */
function guessTriggers({ dependencies, tree }: Tracing, resource: ResourceInstance): Reason[] {
  const changedIn = (block: string): ResourceInstance[] => {
    const [sample] = tree.byBlock.get(block) ?? [];
    return sample?.module.node === resource.module.node
      ? firingOf(resource.module.blocks.get(sample.localBlock) ?? [])
      : [];
  };
  const tiers = [dependencies.recovered, dependencies.direct, dependencies.stored].map((blocks) =>
    (blocks.get(resource.block) ?? []).map(changedIn).filter((resources) => resources.length > 0),
  );
  return (tiers.find((tier) => tier.length > 0) ?? []).map((resources) => {
    const source = { resources, path: [] };
    return { kind: "trigger", to: resource, into: [], source, route: [], evidence: "inferred", hiddenBy: "lifecycle" };
  });
}

/** Which entries of `replace_triggered_by` fired. */
export function traceTriggers(tracing: Tracing, resource: ResourceInstance): Reason[] {
  const declaredBlock = declaredBlockOf(resource);
  const { instance, declaration, module } = resource;
  if (!declaredBlock || instance.action !== "replace") return [];
  if (!module.node.configuration.fromSource)
    return instance.reason === "replace_by_triggers" ? guessTriggers(tracing, resource) : [];
  return (declaration?.replaceTriggeredBy ?? []).flatMap((entry) => {
    const term = tracing.after.evaluateIn(declaredBlock, instance.key, "replace_triggered_by", entry);
    return tracing.pending.walk(term).reaches.flatMap((reach) => {
      const resources = reach.path.length === 0 || changeKind(reach) ? firingOf(reach.resources) : [];
      return resources.length > 0 ? [reasonFrom({ ...reach, resources }, "trigger", resource, [])] : [];
    });
  });
}
