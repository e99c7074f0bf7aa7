import { code, say } from "../phrase.ts";
import { toolName } from "../sentences/action.ts";
import { attributes, typeAt, type Wording } from "./fold.ts";
import { callerInput, ignoreChanges, unlessInstalled } from "./placement.ts";

export const driftReverted: Wording = {
  alike: ({ address, detail }) => [typeAt(address), detail.variant, detail.paths],
  word(fold) {
    const { stack, own, detail, subject } = fold;
    const outside = `outside ${toolName(stack)}`;
    if (detail.variant === "deleted") {
      return {
        title: say`Apply brings back ${subject}, deleted ${outside}`,
        text: say`The provider reports ${own.name} as deleted ${outside}, and the plan creates it again.${fold.andTheRest}`,
        steps: own.why(),
        fix: { text: say`If it was removed on purpose, take it out of the configuration.` },
      };
    }
    if (detail.variant === "overwritten") {
      return {
        title: say`Apply overwrites a change made ${outside} to ${subject}`,
        text: say`Something else changed ${attributes(detail.paths)} of ${own.name}, and the configuration now sets a third value.${fold.andTheRest}`,
        steps: own.why(),
        fix: { text: say`Check that the new value takes that change into account.` },
      };
    }
    return {
      title: say`Apply undoes a change made ${outside} to ${subject}`,
      text: say`Something else changed ${attributes(detail.paths)} of ${own.name}, and the plan sets it back.${fold.andTheRest}`,
      steps: own.why("drift"),
      fix: unlessInstalled(
        stack,
        own.address,
        {
          text: say`To keep that change, copy it into the configuration. If another system owns the value, ignore it:`,
          code: ignoreChanges(stack, fold.attributesByAddress),
        },
        {
          edit: say`Adding ${code("ignore_changes")}`,
          instead: { text: say`To keep that change, copy it into ${callerInput(own, detail.paths?.[0])}.` },
        },
      ),
    };
  },
};
