import type { InputFile } from "../../model/plan.ts";
import { joinPath, splitPath } from "../../read/source/paths.ts";
import { decodeText } from "../../read/text.ts";
import { isSkipped } from "../search.ts";
import type { TeamSettings } from "./apply.ts";
import { misnamed, parseSettings } from "./parse.ts";
import { MISNAMED_FILE, SETTINGS_FILE, type Settings } from "./schema.ts";

export { applySettings, type TeamSettings } from "./apply.ts";
export { misnamed } from "./parse.ts";
export { MISNAMED_FILE, NO_SETTINGS, SETTINGS_FILE, type Settings } from "./schema.ts";

export const readSettings = ({ name, bytes }: InputFile): Settings => parseSettings(decodeText(bytes), name);

export const isSettingsFile = ({ name }: InputFile): boolean =>
  [SETTINGS_FILE, MISNAMED_FILE].includes(splitPath(name).name);

/** The settings among dropped files: those nearest to the top of the folder. */
export function settingsAmong(files: InputFile[]): TeamSettings | undefined {
  const stepsOf = ({ name }: InputFile): string[] => joinPath(name).split("/");
  const [file] = files
    .filter((one) => isSettingsFile(one) && !isSkipped(joinPath(one.name)))
    .sort((a, b) => stepsOf(a).length - stepsOf(b).length);
  if (!file) return undefined;
  if (file.name.endsWith(MISNAMED_FILE)) throw misnamed(file.name);
  const folder = `${splitPath(joinPath(file.name)).folder}/`;
  const pathOf = (name: string): string => (name.startsWith(folder) ? name.slice(folder.length) : name);
  return { file: SETTINGS_FILE, settings: readSettings(file), pathOf };
}
