// The wordings of `name-clash` and `destroy-undoes-create`: an old and a new resource that are one object in the cloud.

import { blockOf } from "../../model/address.ts";
import { unique } from "../../model/collections.ts";
import { type Overlap, overlapsOf } from "../../query/lenses/replacements.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Step } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { nothingIn } from "../sentences/absence.ts";
import { attributes, type Fix, type Fold, Party, typeAt, type Wording } from "./fold.ts";
import { targetsFirst } from "./paste.ts";
import { unlessInstalled } from "./placement.ts";
import { forgetting, moving } from "./state-edits.ts";

const SETTING = code("create_before_destroy");

function overlapOf({ stack, own }: Fold): Overlap | undefined {
  return overlapsOf(stack).find(({ instances }) => instances.includes(own.position ?? -1));
}

/** Says who asks for `create_before_destroy`. */
function createdFirstStep(fold: Fold): Step {
  const { asks, inheritedFrom: [source] = [] } = overlapOf(fold) ?? {};
  const stated = (text: Phrase, excerpt?: Step["excerpt"]): Step => ({
    ...fold.step(text, excerpt),
    evidence: "stated",
  });
  if (asks) return stated(say`It sets ${SETTING}, so the new one is created first.`, fold.own.excerpt);
  if (asks === undefined || source === undefined)
    return stated(say`It sets or inherits ${SETTING}, so the new one is created first.`);
  const text = say`It inherits ${SETTING} from ${code(source)}, which depends on it, so the new one is created first.`;
  return stated(text, new Party(fold.stack, source).excerpt);
}

function whyFirst(fold: Fold): Phrase {
  const { asks, inheritedFrom: [source] = [] } = overlapOf(fold) ?? {};
  return asks === false && source ? say`it inherits ${SETTING} from ${code(source)}` : say`of ${SETTING}`;
}

function pairSteps(fold: Fold): Step[] {
  const { own, other, detail } = fold;
  const order = {
    race: say`${nothingIn(fold.stack)} orders the two steps, so they run at the same time.`,
    "destroyed-later": say`The destroy runs last, under ${SETTING}.`,
  }[detail.variant ?? ""];
  return [
    { text: say`${other.name} ${other.fate}.`, evidence: "stated", instance: other.position },
    fold.step(say`${own.name} has the same ${attributes(detail.paths)}.`, own.excerpt),
    ...(order ? [fold.step(order)] : []),
  ];
}

/** The new address takes over the old object, so nothing is created or destroyed. */
function moveFix({ stack, findings, own, other }: Fold): Fix {
  if (own.instance?.action !== "create" || other.instance?.action !== "delete") {
    const text = say`If the objects have only changed places, add ${code("moved")} blocks. Otherwise free the name in one apply, and take it in the next.`;
    return { text };
  }
  const moves = findings.map(({ address, detail }) => ({ from: detail.other?.address ?? "", to: address }));
  if (typeAt(own.address) !== typeAt(other.address)) {
    return {
      text: say`It is one object under two types. Add an ${code("import")} block for ${own.name}, and drop the old address from the state without destroying it:`,
      code: forgetting(stack, unique(moves.map(({ from }) => from))).code,
    };
  }
  const { code: edit, isHcl } = moving(stack, moves);
  return {
    text: say`It is the same object, so ${isHcl ? "add this to the root module" : "move it in the state"}.`,
    code: edit,
  };
}

/** A targeted plan drops the dependents, and with them the setting that they pass on. */
function destroyFirstFix(fold: Fold): Fix {
  const { stack, findings, own } = fold;
  if (overlapOf(fold)?.asks !== false) {
    const edit = say`Removing ${SETTING}`;
    const fix = { text: say`Remove ${SETTING} from it, and from what depends on it. It is then missing for a moment.` };
    return unlessInstalled(stack, own.address, fix, { edit });
  }
  return {
    text: say`Replace it in an apply of its own, where it does not inherit the setting and is destroyed first. Then apply the rest.`,
    code: targetsFirst(
      stack,
      findings.map(({ address }) => address),
      "plan",
    ),
  };
}

/** An unknown that only waits for another change is known, and the same, once that change is applied. */
function causeFirstFix({ stack, own }: Fold): Fix {
  const roots = unique(own.instance?.causes.flatMap((id) => indexOf(stack).cause(id)?.roots ?? []) ?? []);
  if (roots.length === 0 || roots.includes(own.address)) return undefined;
  return {
    text: say`It is only replaced because a value is not known yet. Apply the change that the value waits for, and then plan again.`,
    code: targetsFirst(stack, roots, "plan"),
  };
}

function renameFix(fold: Fold<"name-clash">): Fix {
  const { stack, own, detail, ownPart } = fold;
  const early = fold.evidence === "inferred" ? causeFirstFix(fold) : undefined;
  if (early) return early;
  if (
    !/name$|^bucket$|identifier$|^(?:account|dataset|secret|cluster|replication_group)_id$/.test(
      String(detail.paths?.[0]?.at(-1)),
    )
  )
    return destroyFirstFix(fold);
  const generated =
    detail.generator && say`, or set ${code(detail.generator)} in place of ${ownPart} so that each one gets its own`;
  const fix = {
    text: say`Give the new one another name in this change${generated}. Check first that nothing outside relies on the old name.`,
  };
  const instead = { text: say`Give it another name through the module's inputs, if they allow that.` };
  return unlessInstalled(stack, own.address, fix, { edit: say`Any other change to ${ownPart}`, instead });
}

const alike: Wording["alike"] = ({ address, detail }) => [blockOf(address), detail.variant, detail.evidence];

export const nameClash: Wording<"name-clash"> = {
  alike,
  word(fold) {
    const { own, other, detail, subject, probably, andTheRest } = fold;
    const key = attributes(detail.paths);
    if (detail.variant === "created-first") {
      return {
        title: say`Apply will ${probably}fail: the new ${subject} clashes with the old one`,
        text: say`The new ${own.name} is created first, because ${whyFirst(fold)}. It ${probably}has the same ${key} as the old one, and the cloud does not allow two.${andTheRest}`,
        steps: [
          ...own.why(),
          createdFirstStep(fold),
          fold.step(say`Its ${key} ${probably}will not change, and must be unique.`),
        ],
        fix: renameFix(fold),
      };
    }
    if (detail.variant === "forgotten") {
      return {
        title: say`Apply will ${probably}fail: ${subject} already exists`,
        text: say`${other.name} leaves the state but stays in the cloud, with the same ${key} as the new ${own.name}.${andTheRest}`,
        steps: pairSteps(fold),
        fix: { text: say`Add an ${code("import")} block for ${own.name}, or give it another name.` },
      };
    }
    const isRace = detail.variant === "race";
    const outcome = isRace
      ? say`${nothingIn(fold.stack)} makes the create wait for the destroy. If it comes first it fails, and the old one is still destroyed.`
      : say`The old one is destroyed last, so the create fails.`;
    return {
      title: say`Apply ${isRace ? "may" : `will ${probably}`.trim()} fail: ${subject} needs a name that is still taken`,
      text: say`${own.name} has the same ${key} as the old ${other.name}. ${outcome}${andTheRest}`,
      steps: pairSteps(fold),
      fix: moveFix(fold),
    };
  },
};

export const destroyUndoesCreate: Wording = {
  alike,
  word(fold) {
    const { stack, findings, own, other, detail, subject, probably, andTheRest } = fold;
    const key = attributes(detail.paths);
    const outcome = "Apply reports success, and it is missing until the next apply.";
    if (detail.variant === "created-first") {
      return {
        title: say`Destroying the old ${subject} ${probably}removes the new one too`,
        text: say`The new ${own.name} is created first, because ${whyFirst(fold)}. With the same ${key}, old and new are ${probably}one object in the cloud, which the destroy then removes. ${outcome}${andTheRest}`,
        steps: [
          ...own.why(),
          createdFirstStep(fold),
          fold.step(say`Its ${key} ${probably}will not change, so the destroy removes the new one.`),
        ],
        fix: (fold.evidence === "inferred" ? causeFirstFix(fold) : undefined) ?? destroyFirstFix(fold),
      };
    }
    if (detail.variant === "shared") {
      const destroyed = unique(findings.flatMap((finding) => finding.detail.other?.address ?? []));
      const fix = {
        text: say`Drop ${other.name} from the state without destroying it:`,
        code: forgetting(stack, destroyed).code,
      };
      return {
        title: say`Destroying ${other.name} ${probably}removes ${subject} too`,
        text: say`With the same ${key}, ${other.name} and ${own.name} are ${probably}one object in the cloud. ${outcome}${andTheRest}`,
        steps: pairSteps(fold),
        fix,
      };
    }
    const isRace = detail.variant === "race";
    return {
      title: say`Destroying ${other.name} ${isRace ? "may remove" : `${probably}removes`} the new ${subject} too`,
      text: say`With the same ${key}, the two are ${probably}one object in the cloud. ${isRace ? "If the destroy ends last, it removes" : "The destroy runs last, and removes"} what was just created. ${outcome}${andTheRest}`,
      steps: pairSteps(fold),
      fix: moveFix(fold),
    };
  },
};
