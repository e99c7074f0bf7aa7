import { existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import type { Inputs } from "../open/index.ts";
import { noPlanFound } from "../read/refusals.ts";
import { joinPath } from "../read/source/paths.ts";
import { inputsAt, sourcesIn } from "./files.ts";

/** The plans under `planDir`, as if they lay at the same paths under `checkout`, where their source is. */
export async function inputsInPlanDir(checkout: string, planDir: string): Promise<Inputs> {
  if (!existsSync(planDir)) throw noPlanFound(planDir);
  const inCheckout = (path: string): string => joinPath(relative(".", checkout), relative(planDir, path));
  const { inputs, ...besides } = await inputsAt(planDir);
  const moved = inputs.map(({ file, stackName, ...input }) => {
    const name = inCheckout(file.name);
    const stack = inCheckout(stackName ?? file.name);
    return {
      ...input,
      file: Object.create(file, { name: { value: name } }),
      stackName: stack === "." ? name : stack,
      sources: sourcesIn(dirname(name)),
    };
  });
  return { ...besides, inputs: moved };
}
