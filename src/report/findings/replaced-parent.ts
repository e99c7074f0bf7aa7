import { blockOf, formatKey, parseAddress } from "../../model/address.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { FindingOf } from "../../model/finding.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase } from "../answers.ts";
import { code, say, visible } from "../phrase.ts";
import { pathSuffix } from "../sentences/names.ts";
import { type Fix, type Fold, moduleAt, otherBlock, Party, type Wording } from "./fold.ts";
import { command, flags, hasFeatureOf, reference } from "./paste.ts";
import { installedCall, lifecycleEdit, unlessInstalled } from "./placement.ts";

const keyOf = (address = ""): unknown => parseAddress(address)?.resource?.key;

/** The entry that names each child's own parent, if one expression can. It cannot reach into another module. */
function triggerFor(stack: Stack, children: FindingOf<"replaced-parent">[]): string | undefined {
  const { address = "", detail } = children[0] ?? {};
  const { address: parent = "", path = [] } = detail?.other ?? {};
  if (children.some((child) => otherBlock(child) !== blockOf(parent))) return undefined;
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

function fixOf({ stack, findings, detail, own, other, count }: Fold<"replaced-parent">): Fix {
  const them = count === 1 ? "it" : "them";
  const addresses = findings.map(({ address }) => address);
  if (detail.holds && detail.variant === "blocks") {
    const loss = say`Replacing ${own.name} too would destroy ${detail.holds}.`;
    const parents = unique(findings.map(otherBlock));
    const fix = {
      text: say`${loss} Give ${other.name} a new name, and create it before the old one goes.`,
      code: parents.map((parent) => lifecycleEdit(stack, parent, "create_before_destroy", "true")).join("\n\n"),
    };
    const installed = parents.find((parent) => installedCall(stack, parent)) ?? other.address;
    return unlessInstalled(stack, installed, fix, {
      edit: say`Adding ${code("create_before_destroy")}`,
      instead: { text: say`${loss} Undo the change that replaces ${other.name}.` },
    });
  }
  const blocks = [...groupBy(findings, ({ address }) => blockOf(address))];
  const triggers = blocks.map(([block, children]) => ({ block, entry: triggerFor(stack, children) }));
  const targetToo = own.instance?.detail.unplanned && say` Target ${them} too.`;
  const isInstalled = !!installedCall(stack, own.address);
  const canTrigger = hasFeatureOf(stack, "1.2") && triggers.every(({ entry }) => entry);
  if (canTrigger && !isInstalled) {
    const lines = triggers.map(({ block, entry = "" }) => lifecycleEdit(stack, block, "replace_triggered_by", [entry]));
    return { text: say`Have ${them} replaced along with the parent.${targetToo}`, code: lines.join("\n\n") };
  }
  if (!hasFeatureOf(stack, "0.15.2")) {
    const lines = addresses.map((address) => command(stack, "taint", [address]));
    return { text: say`Mark ${them} for replacement too, and plan again.${targetToo}`, code: lines.join("\n") };
  }
  const requested = unique(findings.flatMap((finding) => finding.detail.other?.address ?? [])).filter(
    (parent) => new Party(stack, parent).instance?.detail.reason === "replace_by_request",
  );
  const instead = {
    text: say`Plan again and replace ${them} too.${targetToo}`,
    code: command(stack, "plan", flags("replace", [...requested, ...addresses])),
  };
  if (canTrigger)
    return unlessInstalled(stack, own.address, instead, { edit: say`Adding ${code("replace_triggered_by")}`, instead });
  return { ...instead, text: say`${instead.text} ${code("replace_triggered_by")} cannot name the parent here.` };
}

function parentsOf({ findings, other }: Fold<"replaced-parent">): Phrase {
  const parents = unique(findings.flatMap(({ detail }) => detail.other?.address ?? []));
  if (parents.length === 1) return [other.name];
  return parents.every((parent) => blockOf(parent) === blockOf(other.address))
    ? [code(blockOf(other.address))]
    : say`${parents.length} resources`;
}

function wordsOf(fold: Fold<"replaced-parent">): { title: Phrase; effect: Phrase; outcome: Phrase } {
  const { own, subject, will, detail } = fold;
  if (detail.variant === "blocks") {
    return {
      title: say`${subject} ${will} block a replacement`,
      effect: say`${will} refuse to be deleted while it has ${own.name}`,
      outcome: say`apply ${will} fail at that delete`,
    };
  }
  if (detail.variant === "broken") {
    return {
      title: say`${subject} ${will} stop working`,
      effect: say`${will} lose its link to ${own.name}`,
      outcome: say`it ${will} stay broken after a successful apply`,
    };
  }
  return {
    title: say`Replacing ${parentsOf(fold)} ${will} delete ${subject} too`,
    effect: say`${will} take ${own.name} with it`,
    outcome:
      own.instance?.action === "update"
        ? say`that update may find nothing there, and fail`
        : say`it ${will} be missing until a second apply`,
  };
}

/** What a card's wording depends on, apart from the parent. */
function effectOn(finding: FindingOf<"replaced-parent">, stack: Stack): unknown[] {
  const { action, detail } = new Party(stack, finding.address).instance ?? {};
  return [finding.detail.variant, finding.detail.holds, action, detail?.unplanned];
}

export const replacedParent: Wording<"replaced-parent"> = {
  alike: (finding, stack) => [...effectOn(finding, stack), otherBlock(finding)],
  alikeUnderOneCause: effectOn,
  word(fold) {
    const { own, other, detail } = fold;
    const { title, effect, outcome } = wordsOf(fold);
    const { action, detail: planned } = own.instance ?? {};
    const plan = action === "update" ? "only updates" : planned?.unplanned ? "leaves out" : "does not touch";
    const guess = detail.variant === "unlisted" && " This is a guess from the names of the types.";
    return {
      title,
      text: say`The old ${other.name} ${effect}. The plan ${plan} that resource, so ${outcome}.${fold.andTheRest}`,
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
