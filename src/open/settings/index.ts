import { compareText } from "../../model/collections.ts";
import type { InputFile } from "../../model/plan.ts";
import { joinPath, splitPath } from "../../read/source/paths.ts";
import { decodeText } from "../../read/text.ts";
import type { TeamSettings } from "./apply.ts";
import { misnamed, parseSettings } from "./parse.ts";
import { MISNAMED_FILE, SETTINGS_FILE, type Settings } from "./schema.ts";

export { applySettings, type TeamSettings } from "./apply.ts";
export { misnamed } from "./parse.ts";
export { MISNAMED_FILE, NO_SETTINGS, SETTINGS_FILE, type Settings } from "./schema.ts";

export const readSettings = ({ name, bytes }: InputFile): Settings => parseSettings(decodeText(bytes), name);

export const isSettingsFile = ({ name }: InputFile): boolean =>
  [SETTINGS_FILE, MISNAMED_FILE].includes(splitPath(name).name);

/** Adds to `settings` only what makes the gate stricter. */
export function tightenedBy(settings: Settings, others: Settings[]): Settings {
  const levels = [settings, ...others].map((one) => one["fail-on"]);
  return {
    ...settings,
    "fail-on": levels.includes("warning") ? "warning" : levels.find(Boolean),
    protect: [settings, ...others].flatMap(({ protect }) => protect),
    severity: [
      ...settings.severity,
      ...others.flatMap(({ severity }) => severity.filter(({ level }) => level === "danger")),
    ],
  };
}

/** The file nearest to the top holds the settings, and any other can only tighten them. The earlier ones are the base's. */
export function settingsAmong(
  files: InputFile[],
  earlier: InputFile[] = [],
): (TeamSettings & { from: InputFile }) | undefined {
  const depthOf = ({ name }: InputFile): number => joinPath(name).split("/").length;
  const nearestFirst = (some: InputFile[]): InputFile[] =>
    some.toSorted(
      (a, b) =>
        depthOf(a) - depthOf(b) || compareText(a.name, b.name) || compareText(decodeText(a.bytes), decodeText(b.bytes)),
    );
  const [from, ...others] = nearestFirst(files.length > 0 ? files : earlier);
  if (!from) return undefined;
  const wrong = [...files, ...earlier].find(({ name }) => name.endsWith(MISNAMED_FILE));
  if (wrong) throw misnamed(wrong.name);
  const folder = `${splitPath(joinPath(from.name)).folder}/`;
  const pathOf = (name: string): string => (name.startsWith(folder) ? name.slice(folder.length) : name);
  const [base] = nearestFirst(earlier).map(readSettings);
  return {
    file: SETTINGS_FILE,
    from,
    settings: tightenedBy(readSettings(from), others.map(readSettings)),
    base,
    pathOf,
  };
}
