import { unique } from "../../model/collections.ts";
import { LIMITS } from "../../model/limits.ts";
import type { EarlierSources, SourceFolder } from "../../model/sources.ts";
import { sameBytes } from "../../read/bytes.ts";
import { sourceTextOf } from "../../read/source/module.ts";

const MAX_FILES = 300;
const CONFIGURATION = /\.(tf|tofu|tfvars|tfplan|tfstate)(\.json)?$|\.md$|(^|\/)\.terraform/;

/** The lines that come or go in files that Terraform does not read as its configuration. */
export function changedOutside(
  { folder: earlier, changedPaths }: EarlierSources,
  folder: SourceFolder | undefined,
): string[] {
  const paths = changedPaths?.() ?? earlier?.paths?.() ?? [];
  return unique(paths.filter((path) => !CONFIGURATION.test(path)).slice(0, MAX_FILES)).flatMap((path) => {
    const sides = [earlier?.read(path), folder?.read(path)];
    if (!folder || sameBytes(sides[0], sides[1]) || sides.some((bytes) => bytes && bytes.length > LIMITS.templateBytes))
      return [];
    const [before = [], after = []] = sides.map((bytes) => (bytes ? sourceTextOf(bytes).split("\n") : []));
    const [had, has] = [new Set(before), new Set(after)];
    return [...before.filter((line) => !has.has(line)), ...after.filter((line) => !had.has(line))];
  });
}
