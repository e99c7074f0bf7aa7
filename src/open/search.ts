import { compareText, groupBy } from "../model/collections.ts";
import type { FileKind } from "../read/kinds.ts";
import { splitPath } from "../read/source/paths.ts";

export interface Found {
  path: string;
  stackName: string;
}

/** Folders that hold other people's files, test plans among them. */
export const SKIPPED_FOLDERS: ReadonlySet<string> = new Set([".git", ".terraform", "node_modules"]);

/** Such a file is opened whatever it holds, so that an empty or encrypted plan is reported and not passed over. */
const NAMED_AS_PLAN = /(^|\/)(tfplan|plan\.json|tfplan\.json|[^/]*\.tfplan(\.json)?)(\.gz)?$/;

/** A README or a test may quote a plan too. */
const NAMED_AS_LOG = /(^|\/)[^./]+$|\.(txt|log|out|plan|tfplan|ansi|stdout)(\.gz)?$/;

function baseName(path: string): string {
  return splitPath(path).name;
}

/** Terragrunt plans in a cache below the folder that people know the stack by. */
function stackFolder(path: string): string {
  return splitPath(path).folder.replace(/^\.$|(^|\/)\.terragrunt-cache(\/.*)?$/, "");
}

/** The same for a saved plan and the JSON made from it: `prod.tfplan`, `prod.json`, `prod.tfplan.json`. */
function planKey(path: string): string {
  return `${stackFolder(path)}/${baseName(path).replace(/(\.(tfplan|plan|out|binary|json|txt|log|gz))+$/, "")}`;
}

/** The printed plans that are not just the text of a saved plan or JSON beside them. */
function printedBeside(exact: string[], printed: string[]): string[] {
  const keys = new Set(exact.map(planKey));
  const byFolder = groupBy(exact, stackFolder);
  // `plan.txt` and `output.log` say nothing of their stack, as `prod.txt` does.
  const isGeneric = (path: string): boolean => /plan|out|log|show|apply|terraform|tofu/i.test(baseName(planKey(path)));
  const hasTwin = (path: string): boolean => {
    const beside = byFolder.get(stackFolder(path)) ?? [];
    const stem = (other: string): string =>
      baseName(planKey(other)).replace(/[-_.]?(tf)?(plan|output|out|log|show)[-_.]?/gi, "");
    return (
      keys.has(planKey(path)) ||
      beside.some((other) => stem(other) === stem(path) || (stem(other) === "" && isGeneric(path)))
    );
  };
  return printed.filter((path) => NAMED_AS_LOG.test(path) && !hasTwin(path));
}

/**
 * Picks the plans among a folder's files, or its states if it has no plan, and names each after its folder.
 * Paths have forward slashes.
 */
export function choosePlans(paths: string[], kindOf: (path: string) => FileKind | undefined): Found[] {
  const files = paths.toSorted(compareText).map((path) => ({ path, kind: kindOf(path) }));
  const saved = new Set(files.filter(({ kind }) => kind === "saved-plan").map(({ path }) => planKey(path)));
  const ofKind = (wanted: FileKind): string[] => files.flatMap(({ path, kind }) => (kind === wanted ? path : []));
  const exact = files.flatMap(({ path, kind }) => {
    if (kind === "plan-json") return saved.has(planKey(path)) ? [] : path;
    return kind === "saved-plan" || NAMED_AS_PLAN.test(path) ? path : [];
  });
  const plans = [...exact, ...printedBeside(exact, ofKind("printed-plan"))].sort(compareText);
  const chosen = plans.length > 0 ? plans : ofKind("state");
  return [...groupBy(chosen, stackFolder)].flatMap(([folder, together]) =>
    together.map((path) => ({ path, stackName: stackName(folder, path, together) })),
  );
}

function stackName(folder: string, path: string, together: string[]): string {
  if (folder && together.length === 1) return folder;
  const namesakes = together.filter((other) => baseName(other) === baseName(path));
  return namesakes.length > 1 ? path : [folder, baseName(path)].filter(Boolean).join("/");
}
