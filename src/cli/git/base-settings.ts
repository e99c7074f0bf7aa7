// The settings on the branch that a pull request goes into, wherever the pull request has moved them.

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { Refusal } from "../../model/refusal.ts";
import { NO_SETTINGS, readSettings, SETTINGS_FILE, type TeamSettings } from "../../open/settings/index.ts";
import { joinPath, splitPath } from "../../read/source/paths.ts";
import { gitLine, Repository } from "./repository.ts";

export interface BaseSettings {
  /** Where the file would be in the working tree. */
  path?: string;
  base: TeamSettings["base"];
}

const MAX_LINKS = 8;

export const pathFrom = (folder: string, path: string): string => relative(folder, path).split(sep).join("/");
export const isInside = (folder: string, path: string): boolean =>
  !/^\.\.(?:\/|$)/.test(pathFrom(folder, path)) && !isAbsolute(pathFrom(folder, path));

/** Follows links to files and to folders. Throws if one leads nowhere. */
function bytesAt(repository: Repository, path: string, links = 0): Uint8Array | undefined {
  const steps = path.split("/");
  const link = steps
    .map((_, at) => steps.slice(0, at + 1).join("/"))
    .find((one) => repository.atBase().get(one)?.isLink);
  if (link === undefined) return repository.atBase().has(path) ? repository.bytesThen(path) : undefined;
  const target = joinPath(splitPath(link).folder, repository.bytesThen(link).toString(), path.slice(link.length));
  const bytes = links < MAX_LINKS ? bytesAt(repository, target, links + 1) : undefined;
  if (bytes || link !== path) return bytes;
  throw new Refusal("It is a link to a file that the base does not hold.");
}

/** Where a file was, if the branch renames it or one of the folders above it. */
function formerPaths(repository: Repository, path: string): string[] {
  const { folder, name } = splitPath(path);
  const isNewFolder = folder !== "." && ![...repository.atBase().keys()].some((one) => one.startsWith(`${folder}/`));
  return repository.changes().flatMap(({ from, to }) => {
    if (!from || !to) return [];
    if (to === path) return [from];
    const below = to.slice(folder.length);
    return isNewFolder && to.startsWith(`${folder}/`) && from.endsWith(below)
      ? [joinPath(from.slice(0, -below.length), name)]
      : [];
  });
}

/** A file that is renamed and rewritten at once shows only as deleted. */
function deletedSettings(repository: Repository, isNamed: boolean): string[] {
  return repository.changes().flatMap(({ from }) => {
    if (!from || existsSync(join(repository.top, from))) return [];
    if (basename(from) === SETTINGS_FILE)
      return existsSync(join(repository.top, dirname(from))) && !isNamed ? [] : [from];
    const bytes = isNamed && /\.ya?ml$/.test(from) ? repository.bytesThen(from) : "";
    return /^(fail-on|protect):/m.test(bytes.toString()) ? [from] : [];
  });
}

function search(
  repository: Repository,
  named: string | undefined,
  upward: string[],
): { path?: string; bytes?: Uint8Array } {
  const firstOf = (paths: string[]): Uint8Array | undefined =>
    paths.map((one) => bytesAt(repository, one)).find(Boolean);
  for (const path of named ? [named, ...upward] : upward) {
    const inner = pathFrom(repository.top, path);
    // What lies outside the repository is the same on every branch.
    const bytes = isInside(repository.top, path)
      ? (bytesAt(repository, inner) ??
        firstOf([
          ...new Set(formerPaths(repository, inner)),
          ...(path === named ? deletedSettings(repository, true) : []),
        ]))
      : existsSync(path) && readFileSync(path);
    if (bytes) return { path, bytes };
  }
  const [nearest = ""] = upward;
  const folder = pathFrom(repository.top, dirname(nearest));
  const isNew = folder !== "" && ![...repository.atBase().keys()].some((one) => one.startsWith(`${folder}/`));
  const bytes = isNew ? firstOf(deletedSettings(repository, false)) : undefined;
  return bytes ? { path: nearest, bytes } : {};
}

/** GitLab names the merge base, whose settings lack the rules that the target branch has gained since. */
function newestOf(ref: string, env: NodeJS.ProcessEnv): string {
  const target = env.CI_MERGE_REQUEST_TARGET_BRANCH_NAME;
  const isMergeBase = ref === env.CI_MERGE_REQUEST_DIFF_BASE_SHA && ref !== env.CI_MERGE_REQUEST_TARGET_BRANCH_SHA;
  return target && isMergeBase ? `origin/${target}` : ref;
}

/**
 * The base is searched by itself, so that deleting the file or adding a nearer one changes nothing. Its newest commit
 * counts, so that an old branch does not escape a newer rule.
 */
export function baseSettings(top: string, given: string, named: string | undefined, upward: string[]): BaseSettings {
  const ref = newestOf(given, process.env);
  const commit = gitLine(top, "rev-parse", "--verify", "--quiet", `${ref}^{commit}`);
  if (!commit) return { base: { unreadable: "The clone does not have the base branch. Fetch it first." } };
  let found: ReturnType<typeof search> | undefined;
  try {
    found = search(new Repository(top, commit), named, upward);
    const { path, bytes } = found;
    return { path, base: bytes ? readSettings({ name: SETTINGS_FILE, bytes }) : NO_SETTINGS };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { path: found?.path, base: { unreadable: found ? "It has a mistake." : error.message } };
  }
}
