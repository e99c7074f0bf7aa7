import { remember } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import type { Step } from "../answers.ts";
import { plainText, say } from "../phrase.ts";

/** Remembers the steps that a comment or a page has shown, so that each chain is shown once. */
export class ToldSteps {
  private readonly told = new Map<Stack, Set<string>>();

  /** The steps that are new to the reader. A first step says so where the start is left out. */
  untold(stack: Stack, steps: Step[]): Step[] {
    const told = remember(this.told, stack, () => new Set<string>());
    // A finding and a cause word the same step differently, but arrive at the same instance by the same line.
    const keyOf = ({ text, instance, excerpt }: Step, at: number): string =>
      instance !== undefined && excerpt && at < steps.length - 1
        ? `${instance} ${excerpt.file}:${excerpt.line}`
        : plainText(text);
    const start = steps.findIndex((step, at) => !told.has(keyOf(step, at)) && !told.has(plainText(step.text)));
    for (const step of steps) told.add(keyOf(step, 0)).add(plainText(step.text));
    const rest = start < 0 ? [] : steps.slice(start);
    // If a chain was already shown, only its conclusion is repeated.
    if (start > 0 && rest.length === 1 && !rest[0]?.excerpt) return [];
    return start > 0 ? [{ text: say`The first steps are shown above.`, evidence: "stated" }, ...rest] : rest;
  }
}
