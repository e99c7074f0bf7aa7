import type { Phrase } from "../answers.ts";
import { code, listOf, say } from "../phrase.ts";
import { onceApplied } from "../sentences/forecast.ts";
import type { Fold, Wording } from "./fold.ts";

function order(names: string[]): Phrase {
  const [first = "", ...later] = names;
  if (names.length > 4)
    return say`Apply the stacks before it in order, ending with ${code(names.at(-1) ?? "")}. Then plan this stack again.`;
  const between =
    later.length > 0 &&
    say` Then plan again and apply ${later.flatMap((name, at) => say`${at > 0 && ", then "}${code(name)}`)}.`;
  return say`Apply ${code(first)} first.${between} Then plan this stack again.`;
}

function mocked({ findings, detail }: Fold<"upstream-changes">): ReturnType<Wording<"upstream-changes">["word"]> {
  const names = listOf(findings.map(({ address }) => code(address)));
  const [unit] = findings.length === 1 ? (detail.stacks ?? []) : [];
  return {
    title: say`This plan was made from ${code("mock_outputs")}`,
    text: say`Its variables have the mock values of ${names}. Applying this saved plan would put those into real resources.`,
    steps: [],
    fix: { text: say`Apply ${unit ? code(unit) : "what it depends on"} first. Then plan this stack again.` },
  };
}

export const upstreamChanges: Wording<"upstream-changes"> = {
  alike: ({ detail }) => [detail.variant, detail.holds, detail.nextRule],
  word(fold) {
    const { detail, subject, probably } = fold;
    if (detail.variant === "mocked") return mocked(fold);
    const names = detail.stacks ?? [];
    const [when, fix] = [onceApplied(names), { text: order(names) }];
    if (detail.variant === "fails")
      return {
        title: say`Planning will ${probably}fail ${when}`,
        text: say`${subject} cannot be planned with the values that it will read by then. The forecast says why.`,
        steps: [],
        fix: { text: say`Keep what it reads as it is, until this stack can do without that.` },
      };
    if (detail.variant === "prevented")
      return {
        title: say`Planning will ${probably}fail ${when}`,
        text: say`The next plan would destroy ${subject}, which has ${code("prevent_destroy")}.`,
        steps: [],
        fix: {
          text: say`Decide whether it may go before you apply anything. Until then, this stack cannot be planned.`,
        },
      };
    if (detail.nextRule)
      return {
        title: say`${subject} will ${probably}get the finding ${code(detail.nextRule)} ${when}`,
        text: say`This plan does not show that yet. The forecast lists the change that raises it.`,
        steps: [],
        fix,
      };
    if (detail.holds) {
      const fate =
        { delete: say`will ${probably}be destroyed`, replace: say`will ${probably}be replaced` }[
          detail.variant ?? ""
        ] ?? say`may be replaced`;
      const text = say`This plan does not show that yet. It ${detail.variant === "may-replace" ? "would delete" : "deletes"} ${detail.holds}.`;
      return {
        title: say`${subject} ${fate} ${when}`,
        text,
        steps: [],
        fix: { text: say`Check that this is intended before you apply anything. ${fix.text}` },
      };
    }
    const goes = fold.findings[0]?.severity === "note" ? "may go" : `${probably}goes`;
    return {
      title: say`This plan ${goes} out of date ${when}`,
      text: say`It reads values that are about to change. The forecast shows what follows from that.`,
      steps: [],
      fix,
    };
  },
};
