import { blockOf, formatKey, parseAddress } from "../../model/address.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { Finding } from "../../model/finding.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase } from "../answers.ts";
import { code, say, visible } from "../phrase.ts";
import { pathSuffix } from "../sentences/names.ts";
import { type Fix, type Fold, moduleAt, otherBlock, Party, type Wording } from "./fold.ts";
import { command, flags, hasFeatureOf, inBlock, lifecycle, reference } from "./paste.ts";

const keyOf = (address = ""): unknown => parseAddress(address)?.resource?.key;

/** The entry that names each child's own parent, if one expression can. It cannot reach into another module. */
function triggerFor(stack: Stack, children: Finding[]): string | undefined {
  const { address = "", detail } = children[0] ?? {};
  const { address: parent = "", path = [] } = detail?.other ?? {};
  if (children.some((child) => moduleAt(child.address) !== moduleAt(child.detail.other?.address ?? "")))
    return undefined;
  const key = parseAddress(parent)?.resource?.key;
  const entry = (index: string): string => reference(parent, false) + visible(index + pathSuffix(path));
  if (key === undefined) return entry("");
  if (children.every((child) => keyOf(child.address) === keyOf(child.detail.other?.address)))
    return entry(typeof key === "number" ? "[count.index]" : "[each.key]");
  const isWholeBlock = indexOf(stack).ofBlock(blockOf(address)).length === children.length;
  const sharesParent = children.every((child) => keyOf(child.detail.other?.address) === key);
  return isWholeBlock && sharesParent ? entry(formatKey(key)) : undefined;
}

function fixOf({ stack, findings, detail, own, other, count }: Fold): Fix {
  const them = count === 1 ? "it" : "them";
  const addresses = findings.map(({ address }) => address);
  if (detail.holds && detail.variant === "blocks") {
    return {
      text: say`Replacing ${own.name} too would destroy ${detail.holds}. Give ${other.name} a new name, and create it before the old one goes.`,
      code: `${inBlock(stack, other.address)}\n${lifecycle("create_before_destroy = true")}`,
    };
  }
  const blocks = [...groupBy(findings, ({ address }) => blockOf(address))];
  const triggers = blocks.map(([block, children]) => ({ block, entry: triggerFor(stack, children) }));
  const targetToo = own.instance?.detail.unplanned && say` Target ${them} too.`;
  if (hasFeatureOf(stack, "1.2") && triggers.every(({ entry }) => entry)) {
    const lines = triggers.map(
      ({ block, entry }) => `${inBlock(stack, block)}\n${lifecycle(`replace_triggered_by = [${entry}]`)}`,
    );
    return { text: say`Have ${them} replaced along with the parent.${targetToo}`, code: lines.join("\n\n") };
  }
  if (!hasFeatureOf(stack, "0.15.2")) {
    const lines = addresses.map((address) => command(stack, "taint", [address]));
    return { text: say`Mark ${them} for replacement too, and plan again.${targetToo}`, code: lines.join("\n") };
  }
  const requested = unique(findings.flatMap((finding) => finding.detail.other?.address ?? [])).filter(
    (parent) => new Party(stack, parent).instance?.detail.reason === "replace_by_request",
  );
  return {
    text: say`Plan again and replace ${them} too. ${code("replace_triggered_by")} cannot name the parent here.${targetToo}`,
    code: command(stack, "plan", flags("replace", [...requested, ...addresses])),
  };
}

function wordsOf(fold: Fold): { title: Phrase; effect: Phrase; outcome: Phrase } {
  const { own, other, subject, probably, detail } = fold;
  const isUpdated = own.instance?.action === "update";
  if (detail.variant === "blocks") {
    return {
      title: say`${subject} will ${probably}block a replacement`,
      effect: say`cannot be deleted while it has ${own.name}`,
      outcome: say`apply will ${probably}fail at that delete`,
    };
  }
  if (detail.variant === "broken") {
    return {
      title: say`${subject} will ${probably}stop working`,
      effect: say`${probably}drops its tie to ${own.name}`,
      outcome: say`it will ${probably}stay broken after a successful apply`,
    };
  }
  const hasOneParent = fold.findings.every((finding) => finding.detail.other?.address === other.address);
  return {
    title: say`Replacing ${hasOneParent ? other.name : code(blockOf(other.address))} ${probably}deletes ${subject} too`,
    effect: say`${probably}takes ${own.name} with it`,
    outcome: isUpdated ? say`that update may find nothing there, and fail` : say`it is missing until a second apply`,
  };
}

export const replacedParent: Wording = {
  alike: (finding, stack) => {
    const { action, detail } = new Party(stack, finding.address).instance ?? {};
    return [finding.detail.variant, finding.detail.holds, otherBlock(finding), action, detail?.unplanned];
  },
  word(fold) {
    const { own, other, detail } = fold;
    const { title, effect, outcome } = wordsOf(fold);
    const { action, detail: planned } = own.instance ?? {};
    const plan = action === "update" ? "only updates" : planned?.unplanned ? "leaves out" : "does not touch";
    const guess = detail.variant === "unlisted" && " whyplan goes by the names of the types here.";
    return {
      title,
      text: say`The old ${other.name} ${effect}. The plan ${plan} the latter, so ${outcome}.${fold.andTheRest}`,
      steps: [
        ...other.why(),
        fold.step(
          say`${own.name} belongs to it through ${fold.ownPart}, which forces no replacement.${guess}`,
          own.lineOf(detail.paths?.[0]),
        ),
      ],
      fix: fixOf(fold),
    };
  },
};
