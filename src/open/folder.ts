import { groupBy, lazy } from "../model/collections.ts";
import type { InputFile } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import type { ReadOptions } from "../read/options.ts";
import { configurationAlone } from "../read/other-inputs.ts";
import { isSourceFile, sourceFolderOf } from "../read/source/index.ts";
import { joinPath, splitPath } from "../read/source/paths.ts";
import { UNIT_FILE } from "../read/source/terragrunt.ts";
import { accountFor, type Found } from "./account.ts";
import type { Input, Inputs, OpenOptions } from "./input.ts";
import { isSkipped } from "./search.ts";

const NO_PLAN = /\.(tf|tofu|tfvars)(\.json)?$|\.hcl$/;

function isOneFolder(files: InputFile[]): boolean {
  const tops = new Set(files.map(({ name }) => name.slice(0, name.indexOf("/") + 1)));
  return files.length > 1 && tops.size === 1 && !tops.has("");
}

/** Loose files are each an input. A folder is searched for plans, and the rest of it serves as their source. */
export async function inputsAmong(files: InputFile[], options: OpenOptions): Promise<Inputs> {
  const hasSource = !options.sources && files.some(({ name }) => isSourceFile(name));
  const hasUnits = files.some(({ name }) => splitPath(name).name === UNIT_FILE);
  if (hasSource || hasUnits || isOneFolder(files)) return plansAmong(files, options, hasSource);
  return { inputs: files.map((file) => ({ file })), passedOver: [] };
}

/** The plans in a folder or an archive, each with its source. */
async function plansAmong(
  files: InputFile[],
  options: ReadOptions,
  hasSource = files.some(({ name }) => isSourceFile(name)),
): Promise<Inputs> {
  const own = files.map(({ name, bytes }) => ({ name: joinPath(name), bytes })).filter(({ name }) => !isSkipped(name));
  const byFolder = groupBy(own, ({ name }) => splitPath(name).folder);
  const { found: searched, passedOver } = await accountFor(own, options);
  // A file that was picked by itself, or is all that an archive holds, is opened whatever it seems to be.
  const isPicked = ({ name }: InputFile): boolean => (own.length === 1 || !name.includes("/")) && !NO_PLAN.test(name);
  const picked = own.filter(isPicked).map((file): Found => ({ file, stackName: file.name }));
  const found = searched.length > 0 ? searched : picked;
  if (found.length === 0) throw hasSource ? configurationAlone() : noPlanFound();

  // A lone plan may lie anywhere. Among several, each has only the source that lies beside it.
  const anywhere = lazy(() => (hasSource && found.length === 1 ? sourceFolderOf(files) : undefined));
  const folderAt: Input["folderAt"] = (folder) => sourceFolderOf(files, folder);
  const inputs = found.map((one) => {
    const { folder } = splitPath(one.file.name);
    const isBeside = byFolder.get(folder)?.some(({ name }) => isSourceFile(name));
    const sources = isBeside ? sourceFolderOf(files, folder) : anywhere();
    return { ...one, sources, folderAt, stackName: found.length > 1 ? one.stackName : undefined };
  });
  return { inputs, passedOver };
}

/** A lone plan takes the name of its archive. Beside other inputs, each plan's name starts with it. */
export async function inputsInArchive(
  archive: Input,
  files: InputFile[],
  hasSiblings: boolean,
  options: ReadOptions,
): Promise<Inputs> {
  const outer = archive.stackName ?? archive.file.name;
  const { inputs, passedOver } = await plansAmong(files, options);
  return {
    passedOver,
    inputs: inputs.map(({ sources, stackName, ...input }) => ({
      ...input,
      sources: sources ?? archive.sources,
      stackName: stackName === undefined ? outer : hasSiblings ? `${outer}/${stackName}` : stackName,
    })),
  };
}

export function noPlanFound(where = "these files"): Refusal {
  return new Refusal(`There is no plan or state in ${where}.`, "Save a plan first, and open that:", [
    "terraform plan -out=plan.tfplan",
  ]);
}
