import { groupBy, lazy } from "../model/collections.ts";
import type { InputFile } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import { isSourceFile, type SourceFolder, sourceFolderOf } from "../read/source/index.ts";
import { joinPath, splitPath } from "../read/source/paths.ts";
import type { Input, OpenOptions } from "./input.ts";
import { choosePlans, SKIPPED_FOLDERS } from "./search.ts";
import { planKind } from "./sniff.ts";

function isOneFolder(files: InputFile[]): boolean {
  const tops = new Set(files.map(({ name }) => name.slice(0, name.indexOf("/") + 1)));
  return files.length > 1 && tops.size === 1 && !tops.has("");
}

/** Loose files are each an input. A folder is searched for plans, and the rest of it serves as their source. */
export function inputsAmong(files: InputFile[], options: OpenOptions): Input[] {
  const hasSource = !options.sources && files.some(({ name }) => isSourceFile(name));
  if (!hasSource && !isOneFolder(files)) return files.map((file) => ({ file }));
  const byPath = new Map(files.map((file) => [joinPath(file.name), file]));
  const byFolder = groupBy(byPath.keys(), (path) => splitPath(path).folder);
  const own = [...byPath.keys()].filter((path) => !path.split("/").some((step) => SKIPPED_FOLDERS.has(step)));
  const found = choosePlans(own, (path) => planKind(byPath.get(path)?.bytes ?? new Uint8Array()));
  if (found.length === 0) throw noPlanFound();

  const sourcesAt = (root: string): SourceFolder => ({
    list: (folder) => (byFolder.get(joinPath(root, folder)) ?? []).map((path) => splitPath(path).name),
    read: (path) => byPath.get(joinPath(root, path))?.bytes,
  });
  // A lone plan may lie anywhere. Among several, each has only the source that lies beside it.
  const anywhere = lazy(() => (hasSource && found.length === 1 ? sourceFolderOf(files) : undefined));
  return found.flatMap(({ path, stackName }) => {
    const file = byPath.get(path);
    const { folder } = splitPath(path);
    const sources = byFolder.get(folder)?.some(isSourceFile) ? sourcesAt(folder) : anywhere();
    return file ? [{ file, sources, stackName: found.length > 1 ? stackName : undefined }] : [];
  });
}

export function noPlanFound(where = "these files"): Refusal {
  return new Refusal(`There is no plan or state in ${where}.`, "Save a plan first, and open that:", [
    "terraform plan -out=plan.tfplan",
  ]);
}
