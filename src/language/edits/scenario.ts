import { within } from "../../model/address.ts";
import { emptyModule, type ModuleConfiguration } from "../../model/configuration.ts";
import type { IsApplied } from "./edit.ts";
import type { ComparedModule } from "./modules.ts";

/** The whole tree of modules with only some of the edits made. A module that is not at hand in that form is left empty. */
export function configurationWith(
  modules: Map<string, ComparedModule>,
  isApplied: IsApplied,
  address = "",
): ModuleConfiguration {
  const { edits, upgrade } = modules.get(address) ?? {};
  const isOld = !!upgrade && !upgrade.edits.every(isApplied);
  if (!edits?.current.fromSource || (isOld && !upgrade.isCompared)) return emptyModule();
  const module = edits.written(isApplied, isOld);
  const calls = Array.from(module.calls, ([name, call]) => {
    const inner = configurationWith(modules, isApplied, within(address, `module.${name}`));
    return [name, { ...call, module: inner }] as const;
  });
  return { ...module, calls: new Map(calls) };
}
