import { dirname, join, relative, resolve } from "node:path";
import { unique } from "../model/collections.ts";
import type { InputFile, Plan } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import { type Before, earlierOf, earlierPlan } from "../open/earlier.ts";
import type { Input, OpenOptions } from "../open/index.ts";
import { stackFolder } from "../open/search.ts";
import { isDiff } from "../read/kinds.ts";
import { joinPath } from "../read/source/paths.ts";
import { configurationIn, isFolder, sourcesIn, wholeFile } from "./files.ts";

export interface EarlierOptions {
  source?: string;
  base?: string;
  before?: string;
  fetchModules?: boolean;
}

/** Where an input's root module may be: `--source`, else beside the file, else the working directory. */
export function rootFolders({ file }: Input, source: string | undefined): string[] {
  return source === undefined ? unique([dirname(file.name), "."]).filter(sourcesIn) : [source];
}

/** A folder may hold the earlier configurations of several stacks, laid out as the current ones are. */
function folderBefore(path: string): (plan: Plan, input: Input) => Before {
  return (plan, { file, stackName, foundIn = "." }) => {
    const own = [".", foundIn].map((from) => relative(from, stackFolder(file.name)));
    const inner = [plan.workingDirectory, stackName, ...own].flatMap((folder) =>
      folder && !folder.startsWith("..") ? folder : [],
    );
    const found = [...inner.map((folder) => join(path, folder)), path].map(configurationIn).find((sources) => sources);
    if (found) return found;
    throw new Refusal(
      `--before ${path} holds no .tf files.`,
      "Name the root module's folder as it was, or an earlier saved plan.",
    );
  };
}

async function diffReader(diff: InputFile, source: string | undefined): Promise<OpenOptions["earlierOf"]> {
  const { earlierByDiff, touchesNothing } = await import("../open/set/diff.ts");
  return async (plan, input) => {
    const [folder] = rootFolders(input, source);
    const root =
      folder === undefined
        ? undefined
        : resolve(
            folder,
            plan.workingDirectory && sourcesIn(join(folder, plan.workingDirectory)) ? plan.workingDirectory : ".",
          );
    const earlier = await earlierByDiff(plan, diff, { sources: plan.folder, path: root && joinPath(root) });
    if (earlier) return earlier;
    // One stack of several may well be untouched.
    if (input.stackName === undefined && !plan.workingDirectory) throw touchesNothing(diff);
    return root && plan.folder ? earlierOf(plan, plan.folder) : "untracked";
  };
}

/**
 * Gives each plan its earlier configuration. With both options, `--before` supplies the modules that git does not hold.
 * `roots` gains the folders in which git places each plan's source.
 */
export async function earlierReader(
  { source, base, before, fetchModules }: EarlierOptions,
  roots: Map<Input, string[]>,
): Promise<OpenOptions["earlierOf"]> {
  const file = before === undefined || isFolder(before) ? undefined : await wholeFile(before);
  if (file && isDiff(file)) {
    if (base !== undefined)
      throw new Refusal("--before with a diff and --base both say what changed.", "Give one of them.");
    return diffReader(file, source);
  }
  const saved = file && (await earlierPlan(file));
  const beforeOf = saved ? (): Before => saved : before === undefined ? undefined : folderBefore(before);
  if (base === undefined) return beforeOf && ((plan, input) => earlierOf(plan, beforeOf(plan, input)));
  const mergeBase = new (await import("./git/index.ts")).MergeBase(base, fetchModules);
  return (plan, input) =>
    mergeBase.earlierOf(
      plan,
      { file: input.file.name, folders: rootFolders(input, source), onRoots: (found) => roots.set(input, found) },
      beforeOf?.(plan, input),
    );
}
