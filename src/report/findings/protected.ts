import { code, say } from "../phrase.ts";
import type { Wording } from "./fold.ts";
import { quotation } from "./settings.ts";

const DONE = new Map(
  Object.entries({ create: "created", replace: "replaced", delete: "destroyed", forget: "forgotten" }),
);

export const protectedResource: Wording<"protected"> = {
  alike: ({ detail }) => [detail.variant, detail.reason],
  word(fold) {
    const { own, subject, detail } = fold;
    return {
      title: say`${subject} ${fold.byNumber("is", "are")} protected, and would be ${DONE.get(detail.variant ?? "") ?? "changed"}`,
      text: say`The team's settings protect ${own.name} from this.${detail.reason && say` They say: ${quotation(detail.reason)}`}`,
      steps: own.why(),
      fix: {
        text: say`Undo the change. If it is agreed, accept the finding in ${code(".whyplan.yml")}, with the reason.`,
      },
    };
  },
};
