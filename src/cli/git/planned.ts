import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plan } from "../../model/plan.ts";
import { sourceFilesOf } from "../../open/stale.ts";
import { sourceTextOf } from "../../read/source/module.ts";

/** The cache may be a clone of another repository, so git is never asked inside it. */
export function outsideCache(folder: string): string {
  return folder.replace(/(^|[\\/])\.terragrunt-cache([\\/].*)?$/, "") || ".";
}

/** Whether a folder holds the very source that the plan was made from, so that its line numbers hold there. */
export function isSourceIn(folder: string, plan: Plan): boolean {
  return sourceFilesOf(plan).every(({ file, mayBeGenerated }) => {
    try {
      return sourceTextOf(readFileSync(join(folder, file.path))) === file.text;
    } catch {
      return mayBeGenerated;
    }
  });
}
