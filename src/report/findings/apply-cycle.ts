import type { FindingOf } from "../../model/finding.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { type Fix, type Fold, Party, type Wording } from "./fold.ts";
import { targetsFirst } from "./paste.ts";

type CycleStep = NonNullable<FindingOf<"apply-cycle">["detail"]["cycle"]>[number];

const VERBS = new Map([
  ["create", "creating"],
  ["update", "updating"],
  ["read", "reading"],
  ["delete", "destroying"],
]);

const REASONS = new Map<string, Phrase>([
  ["replacement", say`they are the two steps of one replacement`],
  ["reference", say`the first depends on the second in the configuration`],
  ["provider", say`the provider of the first is configured from the second`],
  ["dependent", say`the second depends on the first in the state, and dependents are destroyed first`],
  ["destroy-first", say`one depends on the other in the state, and a destroy goes first`],
  [
    "destroy-last",
    say`one depends on the other in the state, and ${code("create_before_destroy")} puts the destroy last`,
  ],
]);

function stepName({ stack }: Fold<"apply-cycle">, { address, step }: CycleStep): Phrase {
  return say`${VERBS.get(step) ?? "changing"} ${new Party(stack, address).name}`;
}

function fixOf({ stack, own, detail }: Fold<"apply-cycle">): Fix {
  const isDeleted = own.instance?.action === "delete";
  if (own.instance?.detail.reason === "delete_because_no_resource_config" && stack.detail.mode === "normal") {
    return {
      text: say`Destroy ${own.name} in an apply of its own. Then plan again for the rest.`,
      code: targetsFirst(stack, [own.address], "plan"),
    };
  }
  const isTurned = !detail.cycle?.some(({ reason }) => reason === "destroy-last" || reason === "provider");
  return {
    text: isTurned
      ? say`A dependency has changed direction. Split the change in two: first apply without the old dependency, then add the new one.`
      : say`Split the change in two: first apply only the edit that ${isDeleted ? "removes" : "replaces"} ${own.name}, then the rest.`,
  };
}

export const applyCycle: Wording<"apply-cycle"> = {
  alike: ({ address }) => [address],
  word(fold) {
    const { stack, detail, probably } = fold;
    const cycle = detail.cycle ?? [];
    const names = cycle.map((step) => stepName(fold, step));
    const way = names.flatMap((name, at) => say`${at === 1 ? " waits for " : at > 1 && ", which waits for "}${name}`);
    return {
      title: say`Apply will ${probably}fail with a cycle`,
      text: say`The plan is saved, but apply cannot order its steps and changes nothing: ${way}, which waits for the first.`,
      steps: cycle.map((step, at) => {
        const { position, excerpt } = new Party(stack, step.address);
        const reason = REASONS.get(step.reason);
        const text = say`Before ${names[at]}, apply must finish ${names[(at + 1) % names.length]}${reason && say`: ${reason}`}.`;
        return { text, evidence: detail.evidence, excerpt, instance: position };
      }),
      fix: fixOf(fold),
    };
  },
};
