import { say } from "../phrase.ts";
import { otherBlock, type Wording } from "./fold.ts";

export const leftWithout: Wording<"left-without"> = {
  alike: (finding) => [finding.detail.variant, finding.detail.loses, otherBlock(finding)],
  word(fold) {
    const { own, other, detail, subject, andTheRest } = fold;
    if (detail.variant === "reference")
      return {
        title: say`${subject} will point at something that is gone`,
        text: say`${other.name} is destroyed, and ${fold.ownPart} of ${own.name} still names it. Terraform sees no reference there, so the plan does not show it.${andTheRest}`,
        steps: [
          ...other.why(),
          fold.step(say`In ${own.name}, ${fold.ownPart} keeps its id.`, own.lineOf(detail.paths?.[0])),
        ],
        fix: { text: say`Keep ${other.name}, or point ${fold.ownPart} at something else in this change.` },
      };
    return {
      title: say`${fold.count > 1 && "Each of "}${subject} loses ${detail.loses}`,
      text: say`${other.name} ${other.fate}, and nothing in this plan takes its place. ${own.name} stays, so apply succeeds and traffic may stop or go another way.${andTheRest}`,
      steps: [...other.why(), fold.step(say`${own.name} relies on it.`, own.excerpt)],
      fix: {
        text: say`If ${own.name} is still in use, keep what it loses, or add what replaces it in the same change.`,
      },
    };
  },
};
