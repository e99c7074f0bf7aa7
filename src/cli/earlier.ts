import { dirname, join, relative } from "node:path";
import { unique } from "../model/collections.ts";
import { Refusal } from "../model/refusal.ts";
import { type Before, earlierOf, earlierPlan } from "../open/earlier.ts";
import type { Input, OpenOptions } from "../open/index.ts";
import { isFolder, sourcesIn, wholeFile } from "./files.ts";
import { nodeZlib } from "./zlib.ts";

export interface EarlierOptions {
  source?: string;
  base?: string;
  before?: string;
}

/** Where an input's root module may be: `--source`, else beside the file, else the working directory. */
export function rootFolders({ file }: Input, source: string | undefined): string[] {
  return source === undefined ? unique([dirname(file.name), "."]).filter(sourcesIn) : [source];
}

/** A folder may hold the earlier configurations of several stacks, laid out as the current ones are. */
async function readBefore(path: string): Promise<(input: Input) => Before> {
  if (!isFolder(path)) {
    const plan = await earlierPlan(await wholeFile(path), nodeZlib);
    return () => plan;
  }
  return ({ file, stackName }) => {
    const inner = [stackName, relative(".", dirname(file.name))].flatMap((folder) =>
      folder && !folder.startsWith("..") ? folder : [],
    );
    const found = [...inner.map((folder) => join(path, folder)), path].map(sourcesIn).find((sources) => sources);
    if (found) return found;
    throw new Refusal(
      `--before ${path} holds no .tf files.`,
      "Name the root module's folder as it was, or an earlier saved plan.",
    );
  };
}

/**
 * Gives each plan its earlier configuration. With both options, `--before` supplies the modules that git does not hold.
 * `roots` gains the folders in which git places each plan's source.
 */
export async function earlierReader(
  { source, base, before }: EarlierOptions,
  roots: Map<Input, string[]>,
): Promise<OpenOptions["earlierOf"]> {
  const beforeOf = before === undefined ? undefined : await readBefore(before);
  if (base === undefined) return beforeOf && ((plan, input) => earlierOf(plan, beforeOf(input)));
  const mergeBase = new (await import("./git/index.ts")).MergeBase(base);
  return (plan, input) =>
    mergeBase.earlierOf(
      plan,
      { file: input.file.name, folders: rootFolders(input, source), onRoots: (found) => roots.set(input, found) },
      beforeOf?.(input),
    );
}
