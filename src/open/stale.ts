import { allModules } from "../model/configuration.ts";
import type { SourceFile } from "../model/expression.ts";
import type { Plan } from "../model/plan.ts";
import type { SourceFolder } from "../model/sources.ts";
import { sourceTextOf } from "../read/source/module.ts";

/** The user's own files that a plan was read with. Terragrunt generates those that hold only providers and backends. */
export function sourceFilesOf({ configuration }: Plan): { file: SourceFile; mayBeGenerated: boolean }[] {
  const blocks = allModules(configuration).flatMap((module) => module.blocks);
  const written = new Set(
    blocks.filter(({ type }) => type !== "provider" && type !== "terraform").map(({ place }) => place.file),
  );
  return [...new Set(blocks.map(({ place }) => place.file))]
    .filter(({ path }) => !path.split("/").includes(".terraform"))
    .map((file) => ({ file, mayBeGenerated: !written.has(file) }));
}

/** Whether the source that came with a plan says something else than the source that it was made from. */
export function isStale(plan: Plan, sources: SourceFolder | undefined): boolean {
  if (plan.input === "state") return false;
  if (plan.earlier === "stale-source" || plan.problems.some(({ kind }) => kind === "source-mismatch")) return true;
  if (plan.input !== "saved-plan" || !sources) return false;
  return sourceFilesOf(plan).some(({ file }) => {
    const bytes = sources.read(file.path);
    return !!bytes && sourceTextOf(bytes) !== file.text;
  });
}
