import { existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import { noPlanFound } from "../open/folder.ts";
import type { Input } from "../open/index.ts";
import { joinPath } from "../read/source/paths.ts";
import { inputsAt, sourcesIn } from "./files.ts";

/** The plans under `planDir`, as if they lay at the same paths under `checkout`, where their source is. */
export async function inputsInPlanDir(checkout: string, planDir: string): Promise<Input[]> {
  if (!existsSync(planDir)) throw noPlanFound(planDir);
  const inCheckout = (path: string): string => joinPath(relative(".", checkout), relative(planDir, path));
  return (await inputsAt(planDir)).map(({ file, stackName }) => {
    const name = inCheckout(file.name);
    const stack = inCheckout(stackName ?? file.name);
    return {
      file: Object.create(file, { name: { value: name } }),
      stackName: stack === "." ? name : stack,
      sources: sourcesIn(dirname(name)),
    };
  });
}
