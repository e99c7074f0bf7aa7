import { blockOf } from "../../model/address.ts";
import { unique } from "../../model/collections.ts";
import type { FindingCard } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { attribute } from "../sentences/names.ts";
import { attributes, type Fix, type Fold, otherBlock, type Wording } from "./fold.ts";
import { command } from "./paste.ts";
import { installedCall, lifecycleEdit, unlessInstalled } from "./placement.ts";

type Words = Pick<FindingCard, "title" | "text" | "steps" | "fix">;

function claimFix({ stack, own, other, detail, count }: Fold): Fix {
  const path = detail.other?.path ?? [];
  const list = attribute(path);
  const them = count === 1 ? own.name : "each of them";
  const instead = { text: say`Pass what ${them} adds to the module as an input, if it has one for that.` };
  if (detail.variant === "exclusive") {
    const fix = { text: say`Add what ${them} adds to ${list} of ${other.name}, so that the two agree.` };
    return unlessInstalled(stack, other.address, fix, { edit: say`Any other change to ${list}`, instead });
  }
  const lasting =
    detail.variant === "inline" &&
    say` Later edits to ${list} then have no effect, so move those entries to resources of their own.`;
  const fix = {
    text: say`Have ${other.name} leave ${list} alone, which removes nothing.${lasting}`,
    code: lifecycleEdit(stack, other.address, "ignore_changes", [String(path[0])]),
  };
  return unlessInstalled(stack, other.address, fix, { edit: say`Ignoring ${list}`, instead });
}

function claimWords(fold: Fold): Words {
  const { own, other, detail, subject, probably, andTheRest } = fold;
  const list = other.dot(detail.other?.path);
  const claims = detail.variant === "implicit" ? say`${list} is not ignored, so it` : say`${list} is set, so it`;
  return {
    title: say`${other.name} and ${subject} ${probably}undo each other on every apply`,
    text: say`${claims} ${probably}owns all entries and removes the one that ${own.name} adds. The next apply adds it again, so the plan is never empty.${andTheRest}`,
    steps: [
      fold.step(say`${own.name} adds an entry to the same object, through ${fold.ownPart}.`, own.excerpt),
      {
        ...fold.step(say`${claims} removes every entry that it does not list.`, other.lineOf(detail.other?.path)),
        instance: other.position,
      },
    ],
    fix: claimFix(fold),
  };
}

function mergeFix({ stack, own, other, findings }: Fold): Fix {
  const [ownCall, otherCall] = [own, other].map(({ address }) => installedCall(stack, address));
  // The one to drop is the one in the user's own code, if either is.
  const [dropped, kept, keptCall] = ownCall && !otherCall ? [other, own, ownCall] : [own, other, otherCall];
  const merge = keptCall
    ? say`Pass the settings of ${dropped.name} to ${code(keptCall)} as an input`
    : say`Put the settings of both into ${kept.name}`;
  const isNew = dropped.instance?.action === "create";
  const drop =
    ownCall && otherCall
      ? say`turn ${dropped.name} off through the inputs of ${code(ownCall)}`
      : say`${isNew ? "do not add" : "remove"} ${dropped.name}`;
  if (isNew) return { text: say`${merge}, and ${drop}.` };
  const addresses = findings.map(({ address, detail }) => (dropped === own ? address : (detail.other?.address ?? "")));
  return {
    text: say`${merge}, and ${drop}. Destroying it would delete what they share, so drop it from the state first:`,
    code: command(stack, "state rm", unique(addresses)),
  };
}

function twiceWords(fold: Fold): Words {
  const { own, other, detail, subject, probably, andTheRest } = fold;
  const key = attributes(detail.paths);
  const steps = [
    {
      text: say`${other.name} is in the configuration too.`,
      evidence: "stated" as const,
      excerpt: other.excerpt,
      instance: other.position,
    },
    fold.step(say`${own.name} has the same ${key}, so it is ${probably}the same object.`, own.excerpt),
  ];
  if (detail.variant === "name") {
    return {
      title: say`Apply will ${probably}fail: ${subject} and ${other.name} are the same object`,
      text: say`${own.name} has the same ${key} as ${other.name}, and the cloud does not allow two.${andTheRest}`,
      steps,
      fix: {
        text: say`Keep one of the two and refer to it, or change ${fold.ownPart} in one. Do not ${code("import")} the object a second time.`,
      },
    };
  }
  if (detail.variant === "copy") {
    return {
      title: say`${subject} and ${other.name} are ${probably}the same object`,
      text: say`They have the same ${key}, so apply makes one object and not two. They will undo each other once their settings differ, and destroying either removes both.${andTheRest}`,
      steps,
      fix: { text: say`Keep one of the two and refer to it, or change ${fold.ownPart} in one.` },
    };
  }
  return {
    title: say`${subject} and ${other.name} ${probably}overwrite each other on every apply`,
    text: say`With the same ${key}, ${own.name} and ${other.name} are ${probably}one object in the cloud, and they ask for different settings. Only the one applied last is in effect.${andTheRest}`,
    steps,
    fix: mergeFix(fold),
  };
}

export const twoOwners: Wording = {
  alike: (finding) => [
    blockOf(finding.address),
    otherBlock(finding),
    finding.detail.variant,
    finding.detail.other?.path,
  ],
  word: (fold) => (fold.detail.other?.path ? claimWords(fold) : twiceWords(fold)),
};
