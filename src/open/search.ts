import { compareText, groupBy } from "../model/collections.ts";
import type { InputFile } from "../model/plan.ts";
import { splitPath } from "../read/source/paths.ts";
import { plainName, type Verdict, verdictOn } from "./survey.ts";

/** Folders that hold other people's files, test plans among them. Some people save their plan in `.terraform` itself. */
export const isSkipped = (path: string): boolean =>
  /(^|\/)(\.git|node_modules|\.terraform\/(modules|providers|plugins))(\/|$)/.test(path);

/** Terragrunt plans in a cache below the folder that people know the stack by. */
export function stackFolder(path: string): string {
  return splitPath(path).folder.replace(/^\.$|(^|\/)\.(terragrunt-cache|terraform)(\/.*)?$/, "");
}

export interface Surveyed {
  file: InputFile;
  verdict: Verdict;
}

const extensionOf = (path: string): string => /\.[^.]+$/.exec(plainName(path))?.[0] ?? "";
const parentOf = (path: string): string => splitPath(stackFolder(path)).folder;

/** A file that shows no plan, but lies where one would if its stack had been planned as the others were. */
function standInTest(plans: string[]): (one: Surveyed) => boolean {
  const places = new Set(plans.map((path) => `${parentOf(path)}/${plainName(path)}`));
  const [folders, parents] = [new Set(plans.map(stackFolder)), new Set(plans.map(parentOf))];
  const kinds = new Set(plans.map((path) => stackFolder(path) + extensionOf(path)));
  return ({ file: { name }, verdict }) => {
    const folder = stackFolder(name);
    const isBare = !!folder && !folders.has(folder);
    if (verdict !== "blank") return verdict === "other" && isBare && places.has(`${parentOf(name)}/${plainName(name)}`);
    if (/err|warn|requirements/i.test(plainName(name))) return false;
    return kinds.has(folder + extensionOf(name)) || (isBare && parents.has(parentOf(name)) && !!extensionOf(name));
  };
}

/** Gives a verdict on every file of a folder, in the order of their paths. Paths have forward slashes. */
export function survey(files: InputFile[]): Surveyed[] {
  const all = files.toSorted((a, b) => compareText(a.name, b.name)).map((file) => ({ file, verdict: verdictOn(file) }));
  const standsIn = standInTest(all.flatMap(({ file, verdict }) => (/plan|suspect/.test(verdict) ? file.name : [])));
  return all.map((one) => (standsIn(one) ? { ...one, verdict: "suspect" } : one));
}

/** Names each plan after its folder, and after its file too where a folder has several. */
export function stackNames(paths: string[]): Map<string, string> {
  const nameOf = (folder: string, path: string, together: string[]): string => {
    if (folder && together.length === 1) return folder;
    const { name } = splitPath(path);
    const namesakes = together.filter((other) => splitPath(other).name === name);
    return namesakes.length > 1 ? path : [folder, name].filter(Boolean).join("/");
  };
  return new Map(
    [...groupBy(paths, stackFolder)].flatMap(([folder, together]) =>
      together.map((path) => [path, nameOf(folder, path, together)] as const),
    ),
  );
}
