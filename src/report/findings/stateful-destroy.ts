import { blockOf } from "../../model/address.ts";
import { unique } from "../../model/collections.ts";
import type { FindingOf } from "../../model/finding.ts";
import type { Link } from "../../model/link.ts";
import type { Stack } from "../../model/review.ts";
import { code, say } from "../phrase.ts";
import { attributes, type Fix, type Fold, Party, typeAt, type Wording } from "./fold.ts";
import { command } from "./paste.ts";
import { callerInput, ignoreChanges, installedCall, unlessInstalled } from "./placement.ts";
import { protectionSentence } from "./protections.ts";
import { forgetting } from "./state-edits.ts";

const renames = new WeakMap<Stack, Set<string>>();

/** It is destroyed only because a move is missing, and that finding has the fix. */
function isRenamed(stack: Stack, { address }: FindingOf<"stateful-destroy">): boolean {
  const addresses =
    renames.get(stack) ??
    new Set(
      stack.findings
        .filter(({ rule }) => rule === "missing-moved" || rule === "index-shift")
        .flatMap(({ address, detail }) => [address, detail.other?.address ?? address]),
    );
  renames.set(stack, addresses);
  return addresses.has(address) || addresses.has(blockOf(address));
}

const belongingsOf = (
  findings: FindingOf<"stateful-destroy">[],
): NonNullable<FindingOf<"stateful-destroy">["detail"]["belongings"]> =>
  findings.flatMap(({ detail }) => detail.belongings ?? []);

/** Ignoring a value that comes from a new object would leave this one tied to the old. */
function keepForced({ stack, findings, own, detail, attributesByAddress }: Fold<"stateful-destroy">): Fix {
  const forcing = own.links.filter(({ forces }) => forces);
  const actionBehind = ({ source }: Link): string | undefined =>
    stack.instances[stack.detail.sources[source ?? -1]?.instances[0] ?? -1]?.action;
  if (forcing.length > 0 && forcing.every((link) => link.kind === "unknown" && actionBehind(link) === "read"))
    return {
      text: say`Only a deferred read forces this. Make that read happen during planning, then check whether the replacement is still there.`,
    };
  const start = say`If this is intended, copy the data first. If not, undo the change`;
  if (!detail.paths?.length || forcing.some(({ kind }) => kind !== "root"))
    return { text: say`${start} that forces the replacement.` };
  if (installedCall(stack, own.address)) return { text: say`${start} in ${callerInput(own, detail.paths[0])}.` };
  const coupled = findings.find((finding) => finding.detail.alsoChanged)?.detail.alsoChanged ?? [];
  const undo = say`${start} to ${attributes([...detail.paths, ...coupled])}`;
  const belongings = belongingsOf(findings);
  // Ignoring one of two arguments that must agree, or only some of the parts, would leave the object broken.
  if (coupled.length > 0 || belongings.some(({ address }) => installedCall(stack, address)))
    return { text: say`${undo}.` };
  return {
    text: say`${undo}, or keep the object as it is${belongings.length > 0 && ", with what belongs to it"}:`,
    code: ignoreChanges(stack, [...attributesByAddress, ...belongings]),
  };
}

function keepReplaced(fold: Fold<"stateful-destroy">): Fix {
  const { stack, findings, own } = fold;
  switch (own.instance?.detail.reason) {
    case "replace_because_tainted":
      return {
        text: say`If the object works, remove the taint.`,
        code: findings.map(({ address }) => command(stack, "untaint", [address])).join("\n"),
      };
    case "replace_by_request":
      return { text: say`To keep the data, plan without ${code("-replace")}.` };
    case "replace_by_triggers":
      return unlessInstalled(
        stack,
        own.address,
        { text: say`To keep the data, remove the entry that triggers this from ${code("replace_triggered_by")}.` },
        {
          edit: say`Taking the entry out of ${code("replace_triggered_by")}`,
          instead: { text: say`To keep the data, undo the change that triggers the replacement.` },
        },
      );
    default:
      return keepForced(fold);
  }
}

function keepDeleted({ stack, findings, own }: Fold<"stateful-destroy">): Fix {
  if (own.instance?.deposed) return { text: say`Copy what you need from the old object first.` };
  const belongings = belongingsOf(findings);
  const addresses = unique([...findings, ...belongings].map(({ address }) => address));
  const start = say`If this is intended, copy the data first. To keep the object${belongings.length > 0 ? " and what belongs to it, and stop managing them" : " and stop managing it"}`;
  const { code: edit, isHcl } = forgetting(stack, addresses);
  return { text: say`${start}${isHcl && ", add this to the root module"}:`, code: edit };
}

function fixOf(fold: Fold<"stateful-destroy">): Fix {
  const [first] = fold.findings;
  if (!first || first.severity === "note") return undefined;
  if (isRenamed(fold.stack, first))
    return {
      text: say`The object seems only to have a new address. Make the move first, then see what the plan still destroys.`,
    };
  return fold.detail.variant === "replace" ? keepReplaced(fold) : keepDeleted(fold);
}

export const statefulDestroy: Wording<"stateful-destroy"> = {
  alike: (finding, stack) => {
    const { variant, paths, protections } = finding.detail;
    const { deposed, detail } = new Party(stack, finding.address).instance ?? {};
    const type = typeAt(finding.address);
    return [type, variant, paths, protections, detail?.reason, !!deposed, isRenamed(stack, finding)];
  },
  word(fold) {
    const { own, detail, subject } = fold;
    const { holds, protections = [] } = detail;
    const outcomes = protections.map(({ outcome }) => outcome);
    const verb = detail.variant === "replace" ? "replaced" : "destroyed";
    const is = fold.byNumber("is", "are");
    const isLost = !outcomes.includes("kept") && !outcomes.includes("refused");
    const loss = isLost
      ? fold.byNumber("Apply destroys", "With each, apply destroys")
      : fold.byNumber("This is", "Each is");
    const isCopy = protections.some(({ guard }) => guard === "copy");
    const stake = isCopy
      ? say`${fold.byNumber("It", "Each")} has no data of its own.`
      : holds
        ? say`${loss} ${holds}${isLost && detail.variant === "replace" && "; the new one starts empty"}.`
        : say`Judging by the name of the type, ${fold.byNumber("it", "each")} stores data.`;
    // If one protection is on, mention only that. Saying that another is off would mislead.
    const isGuarded = outcomes.includes("refused");
    const telling = protections.filter(
      ({ guard, outcome }) => !(isGuarded && guard === "deletion-protection" && outcome === "unprotected"),
    );
    const sentences = telling.flatMap((protection) => say` ${protectionSentence(protection)}`);
    const title = outcomes.includes("kept")
      ? say`${subject} ${is} ${verb}, but the data stays`
      : isGuarded
        ? say`Apply will fail: ${subject} ${is} protected from being ${verb}`
        : say`${subject} ${is} ${verb}, which ${holds ? "deletes" : "may delete"} ${fold.byNumber("its", "their")} data`;
    if (detail.variant === "what-if") {
      const text = say`${stake} Any setting that protects it is only checked in the real plan.`;
      return { title, text, steps: [], fix: { text: say`If this is intended, copy the data first.` } };
    }
    return { title, text: say`${stake}${sentences}`, steps: own.why(), fix: fixOf(fold) };
  },
};
