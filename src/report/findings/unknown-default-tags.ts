import { code, say } from "../phrase.ts";
import { otherBlock, type Wording } from "./fold.ts";
import { targetsFirst } from "./paste.ts";

const SETTING = code("default_tags");

export const unknownDefaultTags: Wording<"unknown-default-tags"> = {
  alike: (finding) => [finding.detail.variant, otherBlock(finding)],
  word(fold) {
    const { stack, own, other, detail, subject } = fold;
    const place = detail.line && say` (${code(`${detail.line.file}:${detail.line.line}`)})`;
    const source = detail.variant ? say`${code(detail.variant)}${place}` : [other.dot(detail.other?.path)];
    const instead =
      detail.variant === "timestamp()" && say`use ${code("plantimestamp()")}, which changes the tag in every plan, or `;
    return {
      title: say`Apply will fail at ${subject}: a default tag is unknown`,
      text: say`One of the provider's ${SETTING} takes ${source}, which is unknown until apply. The plan therefore leaves out all the default tags. Apply finds them, and stops with “Provider produced inconsistent final plan”. No tag is removed.`,
      steps: [
        { text: say`${SETTING} takes ${source}.`, evidence: detail.evidence, instance: other.position },
        fold.step(say`The planned ${code("tags_all")} of ${own.name} lacks the default tags.`, own.excerpt),
      ],
      fix: detail.variant
        ? {
            text: say`Give the tag a value that is known while planning: ${instead}pass a fixed one in a variable. ${code("ignore_changes")} does not help.`,
          }
        : {
            text: say`Move that tag to the resources' own ${code("tags")}, or apply ${other.name} first.`,
            code: targetsFirst(stack, [other.address], "plan"),
          },
    };
  },
};
