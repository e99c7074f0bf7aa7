// Finds the team's settings on disk and, with --base, in git.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { Refusal } from "../model/refusal.ts";
import type { Review } from "../model/review.ts";
import { applySettings, NO_SETTINGS, readSettings, SETTINGS_FILE, type TeamSettings } from "../open/settings/index.ts";
import { systemRefusal } from "./output.ts";

export interface SettingsOptions {
  config?: string;
  base?: string;
  source?: string;
}

const pathFrom = (folder: string, path: string): string => relative(folder, path).split(sep).join("/");
const isInside = (folder: string, path: string): boolean =>
  !/^\.\.(?:\/|$)/.test(pathFrom(folder, path)) && !isAbsolute(pathFrom(folder, path));

function git(folder: string, ...args: string[]): Buffer | undefined {
  const { status, stdout } = spawnSync("git", args, { cwd: folder });
  return status === 0 ? stdout : undefined;
}

function candidatesFrom(folder: string): string[] {
  return [join(folder, SETTINGS_FILE), ...(dirname(folder) === folder ? [] : candidatesFrom(dirname(folder)))];
}

function read(path: string): TeamSettings["settings"] {
  const name = pathFrom(process.cwd(), path);
  try {
    return readSettings({ name, bytes: readFileSync(path) });
  } catch (error) {
    throw systemRefusal(`read ${name}`, error);
  }
}

/** The repository that holds the plan's source, and a folder in it to search upward from. */
function checkoutOf(inputs: string[]): { top: string; start: string } | undefined {
  const folders = inputs.filter(existsSync).map((path) => (statSync(path).isDirectory() ? path : dirname(path)));
  const here = realpathSync.native(".");
  for (const folder of [...folders.slice(0, 1), "."].map((one) => realpathSync.native(one))) {
    const found = git(folder, "rev-parse", "--show-toplevel")?.toString().trimEnd();
    const top = found && realpathSync.native(found);
    if (top) return { top, start: isInside(top, here) ? here : folder };
  }
  return undefined;
}

/**
 * The base is searched by itself, so that deleting the file or adding a nearer one changes nothing. Its newest commit
 * counts, so that an old branch does not escape a newer rule.
 */
function baseSettings(top: string, ref: string, candidates: string[]): { path?: string; base: TeamSettings["base"] } {
  if (!git(top, "rev-parse", "--verify", "--quiet", `${ref}^{commit}`))
    return { base: { unreadable: "The clone does not have the base. Fetch it first." } };
  for (const path of candidates) {
    // What lies outside the repository is the same on every branch.
    const bytes = isInside(top, path)
      ? git(top, "cat-file", "blob", `${ref}:${pathFrom(top, path)}`)
      : existsSync(path) && readFileSync(path);
    try {
      if (bytes) return { path, base: readSettings({ name: SETTINGS_FILE, bytes }) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { path, base: { unreadable: "It has a mistake." } };
    }
  }
  return { base: NO_SETTINGS };
}

export function findSettings(
  files: string[],
  { config, base: ref, source }: SettingsOptions,
): TeamSettings | undefined {
  const checkout = ref === undefined || ref.startsWith("-") ? undefined : checkoutOf(source ? [source] : files);
  const upward = candidatesFrom(checkout?.start ?? process.cwd());
  const named = config === undefined ? undefined : resolve(config);
  const own = named ?? upward.find((path) => existsSync(path));
  const settings = own ? read(own) : NO_SETTINGS;
  const candidates = named ? [join(realpathSync.native(dirname(named)), basename(named)), ...upward] : upward;
  const found = checkout && ref !== undefined ? baseSettings(checkout.top, ref, candidates) : undefined;
  const path = own ?? found?.path;
  if (!path) return undefined;
  return {
    file: pathFrom(checkout?.top ?? process.cwd(), path),
    settings,
    base: found?.base,
    // Patterns count from the base's file, so that moving the file does not make them miss.
    pathOf: (name) => pathFrom(dirname(found?.path ?? path), resolve(name)),
  };
}

/** A stored Review remembers the gate of the run that made it, which must not fail this run. */
export function underSettings(review: Review, team: TeamSettings | undefined): Review {
  if (team) return applySettings(review, team);
  const { gate } = review.detail;
  return gate ? { ...review, detail: { ...review.detail, gate: { ...gate, failOn: undefined } } } : review;
}
