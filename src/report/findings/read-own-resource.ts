import { blockOf, parseAddress } from "../../model/address.ts";
import type { Phrase } from "../answers.ts";
import { code, say, visible } from "../phrase.ts";
import { absenceOf, nothingIn } from "../sentences/absence.ts";
import { pathSuffix } from "../sentences/names.ts";
import { attributes, type Fix, type Fold, moduleAt, otherBlock, type Party, type Wording } from "./fold.ts";
import { inBlock, reference, targetsFirst } from "./paste.ts";
import { installedCall, unlessInstalled } from "./placement.ts";

/** Each reference to the data source, as it would be written to the resource. */
export function useTheResource({ stack, other, detail }: Fold, own: Party): Fix {
  const keyOf = (address: string): unknown => parseAddress(address)?.resource?.key;
  const withKey = keyOf(own.address) !== keyOf(other.address);
  const key = !withKey && keyOf(own.address) !== undefined;
  const index = key ? (typeof keyOf(own.address) === "number" ? "[count.index]" : "[each.key]") : "";
  const lines = (detail.paths ?? []).map((path) => {
    const [from, to] = [own, other].map(
      ({ address }) => reference(address, withKey) + index + visible(pathSuffix(path)),
    );
    return `# In place of ${from}:\n${to}`;
  });
  if (lines.length === 0) {
    const { isSure, text } = absenceOf(stack, "dependents");
    return {
      text: isSure
        ? say`Nothing uses the data source, so drop it.`
        : say`Drop the data source if it is unused. ${text}`,
    };
  }
  return { text: say`Refer to the resource itself, and drop the data source.`, code: lines.join("\n\n") };
}

function fixOf(fold: Fold): Fix {
  const { stack, own, other, detail, findings } = fold;
  const edit = say`Dropping the data source`;
  if (detail.variant === "delete") {
    const fix = { text: say`Remove the data source along with the resource, or keep both.` };
    const instead = { text: say`Keep the resource, or stop asking the module to look it up.` };
    return unlessInstalled(stack, own.address, fix, { edit, instead });
  }
  if (moduleAt(own.address) !== moduleAt(other.address) || installedCall(stack, own.address)) {
    const sources = findings.flatMap((finding) => finding.detail.other?.address ?? []);
    const commands = targetsFirst(stack, sources, "apply");
    const instead = { text: say`Until then, apply the resource first.`, code: commands };
    const text = say`Pass what is needed of ${other.name} through a module variable, and drop the data source. ${instead.text}`;
    return unlessInstalled(stack, own.address, { ...instead, text }, { edit, instead });
  }
  if (detail.paths) return useTheResource(fold, own);
  return {
    text: say`Refer to ${code(reference(other.address, false))} itself where it has what you need. Otherwise make the read wait for it.`,
    code: `${inBlock(stack, own.address)}\ndepends_on = [${reference(other.address, false)}]`,
  };
}

function outcomeOf({ detail, findings: [first] }: Fold): Phrase {
  switch (detail.variant) {
    case "failed":
      return say`does not exist until this plan is applied`;
    case "listed":
      return say`this plan changes, so the list that it gives is out of date until a second apply`;
    case "create":
      return say`this plan creates, yet the read found something: the create may collide with it`;
    case "delete":
      return say`this plan destroys, so the next plan may fail at the read`;
    case "replace":
      return say`this plan replaces, so its readers keep the old object's values until a second apply`;
    default:
      return first?.severity === "note"
        ? say`this plan updates. Nothing that is taken from it changes this time`
        : say`this plan updates, so its readers keep the old values until a second apply`;
  }
}

export const readOwnResource: Wording = {
  alike: (finding) => [finding.detail.variant, blockOf(finding.address), otherBlock(finding)],
  alikeUnderOneCause: ({ detail }) => [detail.variant],
  word(fold) {
    const { own, other, detail, probably } = fold;
    const failed = detail.variant === "failed";
    const changed = detail.other?.changed?.length ? say` in ${attributes(detail.other.changed)}` : undefined;
    return {
      title: failed
        ? say`Planning ${probably}failed at a lookup of something that does not exist yet`
        : say`A data source ${probably}reads what this plan is about to change`,
      text: say`${own.name} is read while planning, and ${probably}looks up ${other.name}, which ${outcomeOf(fold)}.${fold.andTheRest}`,
      steps: [
        {
          text: say`${other.name} ${other.fate}${changed}.`,
          evidence: "stated",
          excerpt: other.excerpt,
          instance: other.position,
        },
        fold.step(
          detail.evidence === "inferred"
            ? say`It fits what ${own.name} asks for.`
            : say`${own.name} returns that same object.`,
          own.excerpt,
        ),
        fold.step(
          failed
            ? say`${nothingIn(fold.stack)} makes the read wait, and the plan holds no result for it.`
            : say`${nothingIn(fold.stack)} makes the read wait, so it sees things as they are before apply.`,
        ),
      ],
      fix: fold.fixOfEachPart(fixOf),
    };
  },
};
