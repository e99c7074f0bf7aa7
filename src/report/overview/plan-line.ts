import type { Instance, Stack } from "../../model/review.ts";
import type { Phrase } from "../answers.ts";
import { listOf, plural, say } from "../phrase.ts";

const having = (stacks: Stack[], test: (instance: Instance) => unknown): number =>
  stacks.reduce((sum, { instances }) => sum + instances.filter(test).length, 0);

const ifAny = (count: number, words: string): string[] => (count > 0 ? [`${count} ${words}`] : []);

/** As Terraform prints it, summed over the stacks. */
export function planLine(...stacks: Stack[]): string {
  const total = (verb: keyof Stack["summary"]): string =>
    `${stacks.reduce((sum, { summary }) => sum + summary[verb], 0)} to ${verb}`;
  const imports = having(stacks, ({ imported }) => imported);
  const forgets = having(stacks, ({ action }) => action.includes("forget"));
  const parts = [
    ...ifAny(imports, "to import"),
    total("add"),
    total("change"),
    total("destroy"),
    ...ifAny(forgets, "to forget"),
  ];
  return `${stacks.some(({ predicted }) => predicted) ? "Predicted plan" : "Plan"}: ${parts.join(", ")}.`;
}

/** That line, and then what it does not show. */
export function planPhrase(stacks: Stack[]): Phrase {
  const replaced = having(stacks, ({ action }) => action === "replace");
  const reads = having(stacks, ({ action }) => action === "read");
  const moves = having(stacks, ({ movedFrom }) => movedFrom);
  const apart = [...ifAny(reads, "to read during apply"), ...ifAny(moves, "to move")];
  const replacements = replaced > 0 && ` That includes ${plural(replaced, "replacement")}.`;
  return say`${{ strong: planLine(...stacks) }}${replacements}${apart.length > 0 && say` Also ${listOf(apart)}.`}`;
}
