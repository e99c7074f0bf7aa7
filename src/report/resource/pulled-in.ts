import type { Stack } from "../../model/review.ts";
import { targetedOf } from "../../query/lenses/targeted.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase } from "../answers.ts";
import { blockName, wayText } from "../lenses/lens-report.ts";
import { code, say } from "../phrase.ts";

/** Why a targeted plan holds a resource that no target names. */
export function pulledInText(stack: Stack, instance: number): Phrase | undefined {
  const scope = targetedOf(stack);
  if (scope?.roles[instance] !== "pulled") return undefined;
  const isGuess = stack.targeting?.detail.inferred;
  const start = say`It is ${isGuess && "probably "}not a target: ${code("-target")} pulled it in`;
  const [target, ...between] = scope.wayTo(indexOf(stack).blockOf(instance)).slice(0, -1);
  if (target === undefined) return say`${start}, through a dependency that this input does not show.`;
  const through = between.length > 0 && say`, through ${wayText(stack, between)}`;
  return say`${start}, because ${blockName(stack, target)} depends on it${through}.`;
}
