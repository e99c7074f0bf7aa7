import { compareText, groupBy } from "../model/collections.ts";
import type { InputKind } from "../model/plan.ts";
import { splitPath } from "../read/source/paths.ts";

export interface Found {
  path: string;
  stackName: string;
}

/** Folders that hold other people's files, test plans among them. */
export const SKIPPED_FOLDERS: ReadonlySet<string> = new Set([".git", ".terraform", "node_modules"]);

/** Such a file is opened whatever it holds, so that an empty or encrypted plan is reported and not passed over. */
const NAMED_AS_PLAN = /(^|\/)(tfplan|plan\.json|tfplan\.json|[^/]*\.tfplan(\.json)?)(\.gz)?$/;

function baseName(path: string): string {
  return splitPath(path).name;
}

/** Terragrunt plans in a cache below the folder that people know the stack by. */
function stackFolder(path: string): string {
  return splitPath(path).folder.replace(/^\.$|(^|\/)\.terragrunt-cache(\/.*)?$/, "");
}

/** The same for a saved plan and the JSON made from it: `prod.tfplan`, `prod.json`, `prod.tfplan.json`. */
function planKey(path: string): string {
  return `${stackFolder(path)}/${baseName(path).replace(/(\.(tfplan|plan|out|binary|json|gz))+$/, "")}`;
}

/**
 * Picks the plans among a folder's files, or its states if it has no plan, and names each after its folder.
 * Paths have forward slashes.
 */
export function choosePlans(paths: string[], kindOf: (path: string) => InputKind | undefined): Found[] {
  const files = paths.toSorted(compareText).map((path) => ({ path, kind: kindOf(path) }));
  const saved = new Set(files.filter(({ kind }) => kind === "saved-plan").map(({ path }) => planKey(path)));
  const plans = files.filter(({ path, kind }) => {
    if (kind === "plan-json") return !saved.has(planKey(path));
    return kind === "saved-plan" || NAMED_AS_PLAN.test(path);
  });
  const chosen = (plans.length > 0 ? plans : files.filter(({ kind }) => kind === "state")).map(({ path }) => path);
  return [...groupBy(chosen, stackFolder)].flatMap(([folder, together]) =>
    together.map((path) => ({ path, stackName: stackName(folder, path, together) })),
  );
}

function stackName(folder: string, path: string, together: string[]): string {
  if (folder && together.length === 1) return folder;
  const namesakes = together.filter((other) => baseName(other) === baseName(path));
  return namesakes.length > 1 ? path : [folder, baseName(path)].filter(Boolean).join("/");
}
