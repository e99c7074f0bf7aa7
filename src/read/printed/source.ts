import { localBlockAddress, parseAddress } from "../../model/address.ts";
import { unique } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import type { Plan, PlannedInstance } from "../../model/plan.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { readEarlierFolder } from "../source/earlier.ts";
import { isRelativePath, isSourceFile, joinPath } from "../source/paths.ts";

const NAMED = 3;

const someOf = (names: string[]): string =>
  names.slice(0, NAMED).join(", ") + (names.length > NAMED ? ` and ${names.length - NAMED} more` : "");

/** The module that should declare an instance. Undefined if a call on the way is missing. */
function moduleOf(root: ModuleConfiguration, { module }: PlannedInstance): ModuleConfiguration | undefined {
  let found: ModuleConfiguration | undefined = root;
  for (const { name } of parseAddress(module)?.modules ?? [])
    found = found?.fromSource ? found.calls.get(name)?.module : found;
  return found;
}

function contradicts(root: ModuleConfiguration, instance: PlannedInstance): boolean {
  const { action, reason, mode, type, name } = instance;
  const module = moduleOf(root, instance);
  if (module && !module.fromSource) return false;
  const isDeclared = !!module?.resources.has(localBlockAddress(mode, type, name));
  if (action === "delete") return isDeclared && reason === "delete_because_no_resource_config";
  return !isDeclared && action !== "forget" && (action !== "no-op" || !!instance.movedFrom);
}

/** A comment names each project's folder, so the repository's root serves for all of them. */
export function projectFolder({ workingDirectory: home }: Plan, sources: SourceFolder): SourceFolder {
  if (
    !home ||
    !isRelativePath(home) ||
    joinPath(home).startsWith("..") ||
    !sources.list(joinPath(home)).some(isSourceFile)
  )
    return sources;
  return { list: (folder) => sources.list(joinPath(home, folder)), read: (path) => sources.read(joinPath(home, path)) };
}

/** A printed plan holds nothing of its configuration, so the source is trusted if it declares what the plan changes. */
export async function applySourceToPrinted(plan: Plan, sources: SourceFolder): Promise<void> {
  const { configuration } = await readEarlierFolder(plan, sources);
  const strangers = plan.instances.filter((instance) => contradicts(configuration, instance));
  if (strangers.length > 0) {
    const message = `The source does not match the plan, so it was not used. They disagree on whether it declares ${someOf(strangers.map(({ address }) => address))}.`;
    plan.problems.push({ kind: "source-mismatch", message });
    return;
  }
  plan.configuration = configuration;
  const missing = plan.instances.filter(
    (instance) => instance.action !== "no-op" && moduleOf(configuration, instance)?.fromSource === false,
  );
  if (missing.length === 0) return;
  const message = `The source of ${someOf(unique(missing.map(({ module }) => module)))} is missing. Run init in the source folder to install it.`;
  plan.problems.push({ kind: "source-missing", message });
}
