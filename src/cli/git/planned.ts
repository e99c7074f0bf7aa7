import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { reachable } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import type { SourceFile } from "../../model/expression.ts";
import type { Plan } from "../../model/plan.ts";
import type { Value } from "../../model/value.ts";
import { sourceTextOf } from "../../read/source/module.ts";

/** What tying needs of a plan beyond its Review. It holds raw values, and never leaves the process. */
export interface Planned {
  /** Where its root module may be, the likeliest first. */
  folders: string[];
  /** The folder of the plan's file, or the one above Terragrunt's cache. */
  home: string;
  /** The source that the plan was read with, by path from the root module's folder. */
  sources: Map<string, string>;
  variables: Map<string, Value>;
}

function filesOf({ resources, calls, variables, locals, outputs, refactorings }: ModuleConfiguration): SourceFile[] {
  const parts = [resources, calls, variables, locals, outputs, refactorings].flatMap((list) => [...list.values()]);
  return parts.flatMap(({ place }) => place?.file ?? []);
}

/** The cache may be a clone of another repository, so git is never asked inside it. */
export function outsideCache(folder: string): string {
  return folder.replace(/(^|[\\/])\.terragrunt-cache([\\/].*)?$/, "") || ".";
}

export function plannedFrom(plan: Plan, file: string, folders: string[]): Planned {
  const modules = reachable([plan.configuration], ({ calls }) => [...calls.values()].map(({ module }) => module));
  const own = [...modules.keys()].flatMap(filesOf).filter(({ path }) => !path.split("/").includes(".terraform"));
  return {
    folders,
    home: outsideCache(dirname(file)),
    sources: new Map(own.map(({ path, text }) => [path, text])),
    variables: plan.variables,
  };
}

/** Whether a folder holds the very source that the plan was made from, so that its line numbers hold there. */
export function isSourceIn(folder: string, { sources }: Planned): boolean {
  try {
    return [...sources].every(([path, text]) => sourceTextOf(readFileSync(join(folder, path))) === text);
  } catch {
    return false;
  }
}
