import { sumOf } from "../../model/collections.ts";
import type { Instance, Stack } from "../../model/review.ts";
import type { Phrase } from "../answers.ts";
import { listOf, plural, say } from "../phrase.ts";

const having = (stacks: Stack[], test: (instance: Instance) => unknown): number =>
  sumOf(stacks, ({ instances }) => instances.filter(test).length);

const ifAny = (count: number, words: string): string[] => (count > 0 ? [`${count} ${words}`] : []);

/** Only Terraform's own count of a whole plan is called "Plan". */
function titleOf(stacks: Stack[]): string {
  if (stacks.some(({ predicted }) => predicted)) return "Predicted plan";
  if (stacks.some(({ detail }) => detail.errored)) return "Planned so far";
  return stacks.some(({ detail }) => detail.gap) ? "Read so far" : "Plan";
}

/** As Terraform prints it, summed over the stacks. */
export function planLine(...stacks: Stack[]): string {
  const total = (verb: keyof Stack["summary"]): string => `${sumOf(stacks, ({ summary }) => summary[verb])} to ${verb}`;
  const imports = having(stacks, ({ imported }) => imported);
  const forgets = having(stacks, ({ action }) => action.includes("forget"));
  const parts = [
    ...ifAny(imports, "to import"),
    total("add"),
    total("change"),
    total("destroy"),
    ...ifAny(forgets, "to forget"),
  ];
  const actions = sumOf(stacks, ({ detail }) => detail.invocations.length);
  return `${titleOf(stacks)}: ${parts.join(", ")}.${actions > 0 ? ` Actions: ${actions} to invoke.` : ""}`;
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
