import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reachable } from "../../model/collections.ts";
import type { SourceFile } from "../../model/expression.ts";
import type { Plan } from "../../model/plan.ts";
import { sourceTextOf } from "../../read/source/module.ts";

/** The cache may be a clone of another repository, so git is never asked inside it. */
export function outsideCache(folder: string): string {
  return folder.replace(/(^|[\\/])\.terragrunt-cache([\\/].*)?$/, "") || ".";
}

/** The user's own files that a plan was read with. Terragrunt generates those that hold only providers and backends. */
export function sourceFilesOf({ configuration }: Plan): { file: SourceFile; mayBeGenerated: boolean }[] {
  const modules = reachable([configuration], ({ calls }) => [...calls.values()].map(({ module }) => module));
  const blocks = [...modules.keys()].flatMap((module) => module.blocks);
  const written = new Set(
    blocks.filter(({ type }) => type !== "provider" && type !== "terraform").map(({ place }) => place.file),
  );
  return [...new Set(blocks.map(({ place }) => place.file))]
    .filter(({ path }) => !path.split("/").includes(".terraform"))
    .map((file) => ({ file, mayBeGenerated: !written.has(file) }));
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
