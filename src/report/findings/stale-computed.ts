import { code, say } from "../phrase.ts";
import { attribute } from "../sentences/names.ts";
import { attributes, otherBlock, type Wording } from "./fold.ts";
import { targetsFirst } from "./paste.ts";

export const staleComputed: Wording = {
  alike: (finding) => [finding.detail.variant, otherBlock(finding), finding.detail.other?.path],
  alikeUnderOneCause: ({ detail }) => [detail.variant],
  word(fold) {
    const { stack, detail, own, other, probably, will } = fold;
    const { path = [], changed } = detail.other ?? {};
    const fails = detail.variant === "fails";
    const sources = fold.findings.flatMap((finding) => finding.detail.other?.address ?? []);
    const outcome = fails
      ? say`apply ${will} stop at ${own.name} with “Provider produced inconsistent final plan”`
      : say`${own.name} ${will} keep the old value until the next apply`;
    return {
      title: fails
        ? say`Apply ${will} fail half way, at ${fold.subject}`
        : say`${fold.subject} ${will} need a second apply`,
      text: say`The update ${will} change ${other.dot(path)}, but the plan shows it unchanged, so ${outcome}.${fold.andTheRest}`,
      steps: [
        {
          text: say`${other.name} is updated in ${attributes(changed)}.`,
          evidence: "stated",
          excerpt: other.lineOf(changed?.[0]),
          instance: other.position,
        },
        {
          text: say`That ${will} give it${probably && ", judging by the name,"} a new ${attribute(path)}, which the provider does not mark as unknown.`,
          evidence: detail.evidence,
          instance: other.position,
        },
        fold.step(say`In ${own.name}, ${fold.ownPart} takes the old value.`, own.lineOf(detail.paths?.[0])),
      ],
      fix: {
        text: say`Apply the update by itself with ${code("-target")}, then apply the rest, which now sees the new value.`,
        code: targetsFirst(stack, sources, "apply"),
      },
    };
  },
};
