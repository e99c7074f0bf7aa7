import { groupBy, lazy } from "../model/collections.ts";
import type { InputFile } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import { type FileKind, kindOf } from "../read/kinds.ts";
import { configurationAlone } from "../read/other-inputs.ts";
import { isSourceFile, sourceFolderOf } from "../read/source/index.ts";
import { joinPath, splitPath } from "../read/source/paths.ts";
import { UNIT_FILE } from "../read/source/terragrunt.ts";
import type { Input, OpenOptions } from "./input.ts";
import { choosePlans, SKIPPED_FOLDERS } from "./search.ts";

const NO_PLAN = /\.(tf|tofu|tfvars)(\.json)?$|\.hcl$/;

function isOneFolder(files: InputFile[]): boolean {
  const tops = new Set(files.map(({ name }) => name.slice(0, name.indexOf("/") + 1)));
  return files.length > 1 && tops.size === 1 && !tops.has("");
}

/** Loose files are each an input. A folder is searched for plans, and the rest of it serves as their source. */
export function inputsAmong(files: InputFile[], options: OpenOptions): Input[] {
  const hasSource = !options.sources && files.some(({ name }) => isSourceFile(name));
  const hasUnits = files.some(({ name }) => splitPath(name).name === UNIT_FILE);
  return hasSource || hasUnits || isOneFolder(files) ? plansAmong(files, hasSource) : files.map((file) => ({ file }));
}

/** The plans in a folder or an archive, each with its source. */
function plansAmong(files: InputFile[], hasSource = files.some(({ name }) => isSourceFile(name))): Input[] {
  const byPath = new Map(files.map((file) => [joinPath(file.name), file]));
  const byFolder = groupBy(byPath.keys(), (path) => splitPath(path).folder);
  const own = [...byPath.keys()].filter((path) => !path.split("/").some((step) => SKIPPED_FOLDERS.has(step)));
  const kindAt = (path: string): FileKind | undefined => kindOf(byPath.get(path)?.bytes ?? new Uint8Array());
  const searched = choosePlans(own, kindAt);
  // A file that was picked by itself, or is all that an archive holds, is read to its end before it is given up.
  const isPicked = (path: string): boolean => (own.length === 1 || !path.includes("/")) && !NO_PLAN.test(path);
  const picked = own.filter(isPicked).map((path) => ({ path, stackName: path }));
  const archives = own
    .filter((path) => /^(zip|tar)$/.test(kindAt(path) ?? ""))
    .map((path) => ({ path, stackName: path }));
  const found = [searched, picked, archives].find(({ length }) => length > 0) ?? [];
  if (found.length === 0) throw hasSource ? configurationAlone() : noPlanFound();

  // A lone plan may lie anywhere. Among several, each has only the source that lies beside it.
  const anywhere = lazy(() => (hasSource && found.length === 1 ? sourceFolderOf(files) : undefined));
  const folderAt: Input["folderAt"] = (folder) => sourceFolderOf(files, folder);
  return found.flatMap(({ path, stackName }) => {
    const file = byPath.get(path);
    const { folder } = splitPath(path);
    const sources = byFolder.get(folder)?.some(isSourceFile) ? sourceFolderOf(files, folder) : anywhere();
    return file ? [{ file, sources, folderAt, stackName: found.length > 1 ? stackName : undefined }] : [];
  });
}

/** A lone plan takes the name of its archive. Beside other inputs, each plan's name starts with it. */
export function inputsInArchive(archive: Input, files: InputFile[], hasSiblings: boolean): Input[] {
  const outer = archive.stackName ?? archive.file.name;
  return plansAmong(files).map(({ file, sources, folderAt, stackName }) => ({
    file,
    folderAt,
    sources: sources ?? archive.sources,
    stackName: stackName === undefined ? outer : hasSiblings ? `${outer}/${stackName}` : stackName,
  }));
}

export function noPlanFound(where = "these files"): Refusal {
  return new Refusal(`There is no plan or state in ${where}.`, "Save a plan first, and open that:", [
    "terraform plan -out=plan.tfplan",
  ]);
}
