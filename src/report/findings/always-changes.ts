import { code, say } from "../phrase.ts";
import { attributes, type Wording } from "./fold.ts";
import { callerInput, ignoreChanges, unlessInstalled } from "./placement.ts";

export const alwaysChanges: Wording = {
  alike: ({ detail }) => [detail.variant],
  word(fold) {
    const { stack, findings, own, detail, subject } = fold;
    const source = code(detail.variant ?? "a function");
    const verb = own.instance?.action === "replace" && findings[0]?.severity !== "note" ? "replace" : "change";
    const title = say`Every plan will ${verb} ${subject}`;
    if (detail.variant === "read-back") {
      const given = attributes(detail.paths);
      const other = detail.other?.path && attributes([detail.other.path]);
      return {
        title,
        text: say`The provider reads ${given} of ${own.name} back ${other ? say`as ${other}` : "in another form"}, so it never matches the configuration.${fold.andTheRest}`,
        steps: [
          fold.step(
            say`In ${own.name}, ${given} differs from what the refresh returns.`,
            own.lineOf(detail.paths?.[0]),
          ),
        ],
        fix: {
          text: other
            ? say`Set ${other} in place of ${given}.`
            : say`Write the value as the provider returns it, which the diff shows as the old value.`,
        },
      };
    }
    return {
      title,
      text: say`${source} gives a new value on each run, and is used in ${attributes(detail.paths)} of ${own.name}.${fold.andTheRest}`,
      steps: [fold.step(say`In ${own.name}, ${fold.ownPart} takes ${source}.`, own.lineOf(detail.paths?.[0]))],
      fix: unlessInstalled(
        stack,
        own.address,
        {
          text: say`If it should not change each time, keep the first value. This also hides other edits to the attribute.`,
          code: ignoreChanges(stack, fold.attributesByAddress),
        },
        {
          edit: say`Adding ${code("ignore_changes")}`,
          instead: {
            text: say`If ${source} comes through ${callerInput(own, detail.paths?.[0])}, pass a fixed value.`,
          },
        },
      ),
    };
  },
};
