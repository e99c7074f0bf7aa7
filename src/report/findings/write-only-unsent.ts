import { code, say } from "../phrase.ts";
import { attribute } from "../sentences/names.ts";
import { typeAt, type Wording } from "./fold.ts";
import { inBlock } from "./paste.ts";
import { callerInput, unlessInstalled } from "./placement.ts";

export const writeOnlyUnsent: Wording = {
  alike: ({ address, detail }) => [typeAt(address), detail.paths],
  word(fold) {
    const { stack, own, detail, subject, ownPart, andTheRest } = fold;
    const path = detail.other?.path ?? [];
    const version = attribute(path);
    const effect = detail.unconfirmed
      ? say`Terraform does not store a write-only value, so only a change of ${version} makes the provider send it again. Some providers do not send it at all without one.`
      : say`The provider sends ${ownPart} only when ${version} is at least 1. Apply reports success, and the value is missing.`;
    const fix = {
      text: say`Set ${version}, and raise it whenever the value changes.`,
      code: `${inBlock(stack, own.address)}\n${path.join("")} = 1`,
    };
    return {
      title: say`${ownPart} of ${subject} ${detail.unconfirmed ? "may never be" : "is never"} sent`,
      text: say`${effect}${andTheRest}`,
      steps: [fold.step(say`${own.name} sets ${ownPart}, and not ${version}.`, own.excerpt)],
      fix: unlessInstalled(stack, own.address, fix, {
        edit: say`Adding ${code(path.join(""))}`,
        instead: { text: say`Set ${version} through ${callerInput(own, path)}, if there is one for it.` },
      }),
    };
  },
};
