import { allForecasts, type Forecast } from "../model/forecast.ts";
import { overlaps, type Path } from "../model/path.ts";
import type { Stack } from "../model/review.ts";
import { matchesAddress } from "./glob.ts";

/** Rewrites each change of a stack's forecast, wherever it is listed. */
export function withForecasts(stack: Stack, rewrite: (forecast: Forecast) => Forecast): Stack {
  const { forecast, detail } = stack;
  if (!detail.joined) return stack;
  const { mayFollow, outputs } = detail.joined;
  const joined = { ...detail.joined, mayFollow: mayFollow.map(rewrite), outputs: outputs.map(rewrite) };
  return { ...stack, ...(forecast && { forecast: forecast.map(rewrite) }), detail: { ...detail, joined } };
}

/** Each source line that a stack's forecast or the origin of an output points at, with the value that it is behind. */
export function forecastLines(stack: Stack): { address: string; path: Path; excerpt?: number }[] {
  const hops = allForecasts(stack).flatMap(({ address, detail }) =>
    detail.reasons.flatMap(({ into, route }) => route.map(({ excerpt }) => ({ address, path: into, excerpt }))),
  );
  const origins = (stack.detail.joined?.outputOrigins ?? []).flatMap(({ path: [name, ...path], lines }) =>
    lines.map(({ excerpt }) => ({ address: `output.${name}`, path, excerpt })),
  );
  return [...hops, ...origins];
}

/** Those that may contain pieces of a hidden value. */
export function linesBehindChoices(stack: Stack, choices: { address: string; path: Path }[]): (number | undefined)[] {
  return forecastLines(stack)
    .filter(({ address, path }) =>
      choices.some((one) => matchesAddress(one.address, address) && overlaps(one.path, path)),
    )
    .map(({ excerpt }) => excerpt);
}
