import { code, formatCount, listOf, plural, say } from "../phrase.ts";
import { type Fix, type Fold, Party, type Wording } from "./fold.ts";
import { targetsFirst } from "./paste.ts";

const MOST_LISTED = 4;

function fixOf({ stack, own, detail }: Fold<"provider-unknown">): Fix {
  const lasting = "In the long run, keep this provider's resources in a separate stack.";
  const isRead = own.instance?.action === "read";
  const then =
    detail.variant === "lost"
      ? say`Save any data that is stored there. Apply ${own.name} first, then plan again: that plan creates what was lost.`
      : say`Apply ${isRead && "what "}${own.name} ${isRead && "waits for "}first, then plan again with the settings known.`;
  return { text: say`${then} ${lasting}`, code: targetsFirst(stack, [own.address], "plan") };
}

export const providerUnknown: Wording<"provider-unknown"> = {
  alike: ({ address, detail }) => [address, detail.provider?.name],
  word(fold) {
    const { stack, own, other, detail, probably } = fold;
    const { name = "", setting = "", behind = [], count = 0 } = detail.provider ?? {};
    const provider = say`the ${code(name)} provider`;
    const shown = behind.slice(0, MOST_LISTED).map((address) => new Party(stack, address).name);
    const resources = listOf(
      [...shown, ...(count > shown.length ? [`${formatCount(count - shown.length)} more`] : [])],
      MOST_LISTED + 1,
    );
    const takes = say`${code(setting)} of ${provider} ${probably}comes from ${other.dot(detail.other?.path)}`;
    const steps = [...other.why(), fold.step(say`The ${takes}.`), fold.step(say`That provider manages ${resources}.`)];
    if (detail.variant === "lost") {
      return {
        title: say`${plural(count, "resource")} will ${probably}be missing from the new ${own.name}`,
        text: say`The ${takes}, and will point at a new, empty object. The plan does not create ${resources} there, so ${count === 1 ? "it is" : "they are"} ${probably}missing after apply.`,
        steps,
        fix: fixOf(fold),
      };
    }
    const state = detail.variant === "new" ? say`, and ${own.name} ${own.fate}` : say`, which is not known until apply`;
    return {
      title: say`The ${code(name)} provider is configured from ${detail.variant === "new" ? "a new object" : "an unknown value"}`,
      text: say`The ${takes}${state}. The provider was not set up for this plan as it will be for apply, so what the plan says of ${resources} may be wrong.`,
      steps,
      fix: fixOf(fold),
    };
  },
};
