import type { Diagnosis } from "../../model/cause.ts";
import type { Stack } from "../../model/review.ts";
import { commitName } from "../edits/diagnosis.ts";
import { say } from "../phrase.ts";
import type { Wording } from "./fold.ts";

const commitBehind = ({ causes }: Stack, address: string): Diagnosis["commit"] =>
  causes.find(({ roots, detail }) => detail.diagnosis?.kind === "behind-base" && roots.includes(address))?.detail
    .diagnosis?.commit;

export const behindBase: Wording = {
  alike: ({ address }, stack) => [commitBehind(stack, address)?.id],
  word({ stack, own, subject }) {
    return {
      title: say`The branch is behind its base, and apply would undo a commit there for ${subject}`,
      text: say`The base has ${commitName(commitBehind(stack, own.address))}, which this branch lacks. With that commit, the plan would not have this change.`,
      steps: own.why(),
      fix: { text: say`Rebase the branch on its base, or merge the base into it, and plan again.` },
    };
  },
};
