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
export function stackFolder(path: string): string {
  return splitPath(path).folder.replace(/^\.$|(^|\/)\.terragrunt-cache(\/.*)?$/, "");
}

/** The same for a saved plan and the JSON made from it: `prod.tfplan`, `prod.json`, `prod.tfplan.json`. */
function planKey(path: string): string {
  return `${stackFolder(path)}/${baseName(path).replace(/(\.(tfplan|plan|out|binary|json|txt|log|gz))+$/, "")}`;
}

/** What a file's name says of its stack: `prod` for `prod-plan.txt`, and nothing for `plan.txt` or `tfplan`. */
function stackInName(path: string): string {
  return baseName(planKey(path)).replace(/[-_.]?(tf)?(plan|output|out|log|show|apply|terraform|tofu)[-_.]?/gi, "");
}

/** The printed plans that do not seem to be the text of saved plans or JSON beside them, or below them. */
function printedBeside(exact: string[], printed: string[]): string[] {
  const byFolder = groupBy(exact, stackFolder);
  const hasTwin = (path: string): boolean => {
    // A job's log lies at the top, or in a folder for logs, and covers the stacks below.
    const folder = stackFolder(path).replace(/(^|\/)logs?$/, "");
    const beside = byFolder.get(folder)?.map(stackInName) ?? [];
    if (beside.length === 0)
      return [...byFolder.keys()].some((other) => folder === "" || other.startsWith(`${folder}/`));
    return beside.some((name) => name === "" || [name, ""].includes(stackInName(path)));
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
