// Finds the team's settings on disk and, with --base, in git.

import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { InputFile } from "../model/plan.ts";
import type { Review } from "../model/review.ts";
import {
  applySettings,
  MISNAMED_FILE,
  misnamed,
  NO_SETTINGS,
  readSettings,
  SETTINGS_FILE,
  settingsAmong,
  type TeamSettings,
  tightenedBy,
} from "../open/settings/index.ts";
import { baseSettings, isInside, pathFrom } from "./git/base-settings.ts";
import { gitLine } from "./git/repository.ts";
import { systemRefusal } from "./output.ts";

export interface SettingsOptions {
  config?: string;
  base?: string;
  source?: string;
}

function candidatesFrom(folder: string): string[] {
  return [join(folder, SETTINGS_FILE), ...(dirname(folder) === folder ? [] : candidatesFrom(dirname(folder)))];
}

const isLink = (path: string): boolean => !!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();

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
    const found = gitLine(folder, "rev-parse", "--show-toplevel");
    const top = found && realpathSync.native(found);
    if (top) return { top, start: isInside(top, here) ? here : folder };
  }
  return undefined;
}

export function findSettings(
  files: string[],
  { config, base: ref, source }: SettingsOptions,
): TeamSettings | undefined {
  const checkout = ref === undefined || ref.startsWith("-") ? undefined : checkoutOf(source ? [source] : files);
  const upward = candidatesFrom(checkout?.start ?? process.cwd());
  const named = config === undefined ? undefined : resolve(config);
  const misspelt = (path: string): string => join(dirname(path), MISNAMED_FILE);
  const own =
    named ?? upward.flatMap((path) => [misspelt(path), path]).find((path) => existsSync(path) || isLink(path));
  if (own && !named && basename(own) === MISNAMED_FILE) throw misnamed(pathFrom(process.cwd(), own));
  const settings = own ? read(own) : NO_SETTINGS;
  const realName = named && join(realpathSync.native(dirname(named)), basename(named));
  const found = checkout && ref !== undefined ? baseSettings(checkout.top, ref, realName, upward) : undefined;
  const isUnreadable = found?.base && "unreadable" in found.base;
  const path = own ?? found?.path ?? (isUnreadable ? join(checkout?.top ?? ".", SETTINGS_FILE) : undefined);
  if (!path) return undefined;
  return {
    file: pathFrom(checkout?.top ?? process.cwd(), path),
    settings,
    base: found?.base,
    // Patterns count from the base's file, so that moving the file does not make them miss.
    pathOf: (name) => pathFrom(dirname(found?.path ?? path), resolve(name)),
  };
}

/** An archive may bring settings. It comes from the pull request, so beside the checkout's or a base it can only tighten. */
export function withPacked(
  team: TeamSettings | undefined,
  files: InputFile[],
  { base }: SettingsOptions,
): TeamSettings | undefined {
  const packed = settingsAmong(files);
  if (!packed) return team;
  if (!team && base === undefined) return packed;
  return { ...(team ?? packed), settings: tightenedBy(team?.settings ?? NO_SETTINGS, [packed.settings]) };
}

/** A stored Review remembers the gate of the run that made it, which must not fail this run. */
export function underSettings(review: Review, team: TeamSettings | undefined): Review {
  if (team) return applySettings(review, team);
  const { gate } = review.detail;
  const remarks = gate?.remarks.filter(({ kind }) => kind !== "base-unreadable") ?? [];
  return gate ? { ...review, detail: { ...review.detail, gate: { ...gate, failOn: undefined, remarks } } } : review;
}
