import { blockOf } from "../../model/address.ts";
import { code, say } from "../phrase.ts";
import { attribute } from "../sentences/names.ts";
import type { Fix, Fold, Wording } from "./fold.ts";
import { lifecycleEdit, unlessInstalled } from "./placement.ts";

const SETTING = code("create_before_destroy");

function fixOf({ stack, own, other, detail }: Fold<"destroy-in-use">): Fix {
  if (detail.variant !== "replaced") {
    const text = say`Do it in two applies. First keep ${own.name} and only make ${other.name} stop using it. Then remove it.`;
    return { text };
  }
  const [name] = detail.paths ?? [];
  const generated = detail.generator && say`, or set ${code(detail.generator)} in its place`;
  const rename = name && say` The two then exist side by side, so also change ${attribute(name)}${generated}.`;
  const fix = {
    text: say`Set ${SETTING}, so that ${other.name} moves to the new one before the old one goes.${rename}`,
    code: lifecycleEdit(stack, own.address, "create_before_destroy", "true"),
  };
  const instead = {
    text: say`Do it in two applies: first add the new one beside the old and move ${other.name} to it, then remove the old one.`,
  };
  return unlessInstalled(stack, own.address, fix, { edit: say`Setting ${SETTING}`, instead });
}

export const destroyInUse: Wording<"destroy-in-use"> = {
  alike: ({ address, detail }) => [blockOf(address), detail.variant],
  word(fold) {
    const { own, other, detail, subject, probably, andTheRest } = fold;
    const use = other.dot(detail.other?.path);
    const isUpdatedLater = detail.variant !== "kept" && other.instance?.action === "update";
    const when = isUpdatedLater
      ? say`before ${other.name} is updated to stop using it`
      : say`while ${other.name} still uses it`;
    const outcome = detail.hangs ? "so the destroy waits until it times out" : "so apply stops there";
    return {
      title: say`Apply will ${probably}fail: ${subject} is destroyed while in use`,
      text: say`${own.name} is destroyed ${when}. The cloud ${probably}does not allow that, ${outcome}.${andTheRest}`,
      steps: [
        ...own.why(),
        { ...fold.step(say`${use} uses it now.`, other.lineOf(detail.other?.path)), instance: other.position },
        fold.step(
          isUpdatedLater
            ? say`Without ${SETTING}, the destroy comes before that update.`
            : say`This plan does not make ${other.name} stop using it.`,
        ),
      ],
      fix: fixOf(fold),
    };
  },
};
