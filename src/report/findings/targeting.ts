import { code, listOf, plural, say } from "../phrase.ts";
import { toolName } from "../sentences/action.ts";
import type { Fix, Fold, Wording } from "./fold.ts";
import { command, flags } from "./paste.ts";

const MAX_TARGETS = 40;

/** One command fixes every finding of both rules. */
function widerPlan({ stack, findings, count }: Fold): Fix {
  const { targets = [], excludes = [], detail } = stack.targeting ?? {};
  const open = stack.findings.filter(({ rule, detail }) => rule.startsWith("target-") && !detail.accepted);
  const wanted = flags("target", [...targets, ...[...open, ...findings].map(({ address }) => address)]);
  if (excludes.length > 0 || wanted.length > MAX_TARGETS) {
    const flag = code(excludes.length > 0 ? "-exclude" : "-target");
    return { text: say`Plan without ${flag}.`, code: command(stack, "plan") };
  }
  const guess = detail?.inferred && " The first targets here are a guess: use your own.";
  return {
    text: say`Target ${count === 1 ? "it" : "them"} too, or plan without ${code("-target")}.${guess}`,
    code: command(stack, "plan", wanted),
  };
}

export const targetLeftBehind: Wording = {
  alike: ({ detail }) => [detail.variant],
  word(fold) {
    const { own, other, detail, probably } = fold;
    const source = other.dot(detail.other?.path);
    if (detail.variant === "trigger") {
      return {
        title: say`Targeting makes ${fold.subject} miss a replacement`,
        text: say`${own.name} is left out while ${source} changes. No later plan sees that change, so it is never replaced.${fold.andTheRest}`,
        steps: [
          ...other.why(),
          fold.step(say`The ${code("replace_triggered_by")} of ${own.name} names it.`, own.excerpt),
        ],
        fix: widerPlan(fold),
      };
    }
    return {
      title: say`Targeting ${probably}leaves ${fold.subject} behind`,
      text: say`${own.name} ${probably}reads ${source}, which this plan changes, but is left out: it keeps the old value until a full apply.${fold.andTheRest}`,
      steps: [
        ...other.why(),
        fold.step(say`In ${own.name}, ${fold.ownPart} ${probably}takes ${source}.`, own.lineOf(detail.paths?.[0])),
        fold.step(say`This plan does not cover ${own.name}.`),
      ],
      fix: widerPlan(fold),
    };
  },
};

export const targetSkipped: Wording = {
  alike: ({ detail }) => [detail.variant],
  word(fold) {
    const { stack, own, detail, count, probably } = fold;
    const targets = listOf((stack.targeting?.targets ?? []).map((target) => code(target)));
    const cli = `${toolName(stack)} ${stack.detail.version}`.trim();
    const why =
      detail.variant === "behind"
        ? "an unchanged resource lies between it and the target"
        : "no target that needs it changes";
    return {
      title: say`Apply will ${probably}skip ${count === 1 ? "a change" : plural(count, "change")} that the plan shows`,
      text: say`${own.name} is only pulled in, and ${why}, so ${cli} ${probably}skips it and still reports success.${fold.andTheRest}`,
      steps: [
        fold.step(say`The plan ${stack.targeting?.detail.inferred && "probably "}targets ${targets}.`),
        fold.step(say`That pulls in ${own.name}, which ${own.fate}.`, own.excerpt),
        fold.step(say`${cli} skips it at apply, because ${why}.`),
      ],
      fix: widerPlan(fold),
    };
  },
};
