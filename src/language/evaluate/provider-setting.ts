import type { Path } from "../../model/path.ts";
import { isFields } from "../../model/value.ts";
import type { ResourceInstance } from "../module-tree.ts";
import { findChild } from "./access.ts";
import type { Evaluator } from "./evaluator.ts";
import { providerConfigurationOf } from "./provider-configuration.ts";
import type { Term } from "./term.ts";

/** A setting of the provider block that an instance uses. */
export function providerSetting(
  evaluator: Evaluator,
  resource: ResourceInstance,
  [name, ...steps]: Path,
): Term | undefined {
  const provider = evaluator.blockAt(resource.module, resource.localBlock)?.declaration;
  const used = provider && "provider" in provider ? String(provider.provider) : resource.instance.provider;
  const found = providerConfigurationOf(resource.module.node, used, (node) => evaluator.revision.configurationOf(node));
  const expression = found?.settings.get(String(name));
  let module = resource.module;
  while (module.parent && module.node !== found?.node) module = module.parent;
  if (!found || !expression) return undefined;
  const site = {
    role: "argument",
    name: [String(name)],
    block: `provider.${found.name}`,
    module: found.node,
    expression,
  } as const;
  // Plan JSON may give a block that occurs once as an object.
  const step = (term: Term | undefined, key: string | number): Term | undefined =>
    term && (typeof key === "number" && isFields(term.value) ? term : findChild(term, key));
  return steps.reduce(step, evaluator.evaluateSite(site, module));
}
