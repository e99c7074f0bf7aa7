import { within } from "../../model/address.ts";
import { remember } from "../../model/collections.ts";
import type { ModuleCall, ModuleConfiguration } from "../../model/configuration.ts";
import type { Plan } from "../../model/plan.ts";
import { applySourceToPrinted, projectFolder } from "../printed/source.ts";
import { moduleFiles, type SourceFolder } from "./folder.ts";
import { MAX_NESTING } from "./fragment.ts";
import { lockFileIn } from "./lock-file.ts";
import { INSTALLED_MODULES, readManifest } from "./manifest.ts";
import { differences } from "./match.ts";
import { readModule } from "./module.ts";
import { isLocalSource, joinPath } from "./paths.ts";
import { servedFiles } from "./served.ts";
import { loadParser } from "./syntax.ts";

const DIFFERENCES_NAMED = 3;

interface Position {
  /** As `modules.json` names the call. */
  key: string;
  address: string;
  /** Empty for a module that is not installed. */
  folder: string;
  depth: number;
}

/** Gives a plan the source that came with it. Only modules that match the plan are trusted. */
export async function applySources(plan: Plan, given: SourceFolder): Promise<void> {
  const sources = projectFolder(plan, given);
  if (plan.input === "printed-plan") await applySourceToPrinted(plan, sources);
  if (plan.input === "plan-json") {
    await loadParser();
    plan.configuration = withSource(plan, sources);
  } else if (plan.input === "state") {
    const message =
      "A state holds no configuration to check the source against, so the source is used only for predictions.";
    plan.problems.push({ kind: "source-mismatch", message });
  }
  plan.folder = servedFiles(plan.configuration, sources);
  plan.lockFile ??= () => lockFileIn(sources);
}

/** Follows the calls that the plan records, not those in the source, so calls can neither loop nor multiply. */
function withSource(plan: Plan, sources: SourceFolder): ModuleConfiguration {
  const installed = readManifest(sources.read(`${INSTALLED_MODULES}/modules.json`));
  const verdicts = new Map<string, ModuleConfiguration | "missing" | "mismatch">();

  const visit = (planned: ModuleConfiguration, at: Position): ModuleConfiguration => {
    const verdict = remember(verdicts, at.folder || `\n${at.key}`, () => checkedSource(plan, sources, planned, at));
    if (verdict === "missing" || at.depth > MAX_NESTING) return { ...planned, folder: at.folder };
    const module = verdict === "mismatch" ? planned : verdict;
    const calls = new Map<string, ModuleCall>();
    for (const [name, call] of planned.calls) {
      const key = within(at.key, name);
      const folder = isLocalSource(call.source) ? joinPath(at.folder, call.source) : (installed.get(key)?.folder ?? "");
      const child = visit(call.module, {
        key,
        address: within(at.address, `module.${name}`),
        folder,
        depth: at.depth + 1,
      });
      calls.set(name, {
        ...(module.calls.get(name) ?? call),
        installedVersion: installed.get(key)?.version,
        module: child,
      });
    }
    return { ...module, folder: at.folder, calls };
  };
  return visit(plan.configuration, { key: "", address: "", folder: ".", depth: 0 });
}

function checkedSource(
  plan: Plan,
  sources: SourceFolder,
  planned: ModuleConfiguration,
  { address, folder }: Position,
): ModuleConfiguration | "missing" | "mismatch" {
  const name = address || "the root module";
  const files = folder ? moduleFiles(sources, folder, plan.tool === "opentofu") : [];
  if (files.length === 0) {
    const advice = folder
      ? `No source files were found in "${folder}".`
      : "Run init in the source folder to install it.";
    plan.problems.push({ kind: "source-missing", message: `The source of ${name} is missing. ${advice}` });
    return "missing";
  }
  const { module, problems } = readModule(folder, files);
  for (const problem of problems) plan.problems.push(problem);
  const found = differences(module, planned);
  if (found.length === 0) return module;
  const more = found.length > DIFFERENCES_NAMED ? `; and ${found.length - DIFFERENCES_NAMED} more` : "";
  const detail = found.slice(0, DIFFERENCES_NAMED).join("; ") + more;
  const message = `The source of ${name} does not match the plan, so it was not used: ${detail}.`;
  plan.problems.push({ kind: "source-mismatch", message });
  return "mismatch";
}
