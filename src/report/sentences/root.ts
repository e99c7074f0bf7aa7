import type { Cause } from "../../model/cause.ts";
import { sameJson } from "../../model/collections.ts";
import { formatPath } from "../../model/path.ts";
import { shownAt } from "../../model/shown.ts";
import { isUnknown } from "../../model/shown-shape.ts";
import { differencesAt, driftOf } from "../../query/instance-differences.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { reasonOf, toolName } from "./action.ts";
import { causeChange, isModule, leftAs, originOf } from "./cause.ts";
import { andMore, changeClause, leading, remarkOn, sidesOf } from "./change.ts";
import { attribute, fateOf } from "./names.ts";
import type { Passage } from "./passage.ts";

/** What happens to the attribute that the link leads into, if it leads into one. */
function effectClause({ link, target }: Passage): Phrase | undefined {
  if (link.into.length === 0) return undefined;
  const lead = leading(differencesAt(target, link.into));
  if (!lead) return say`${attribute(link.into)} changes`;
  if (link.edit === "found" && isUnknown(lead.first.after))
    return say`${attribute(link.into)} changes behind an unknown`;
  const behind = lead.first.workedOut && " (worked out by whyplan; the plan shows only an unknown)";
  return say`${changeClause(lead.first)}${andMore(lead.more)}${behind}`;
}

/** "`x` is updated: `size` goes from 4 to 8". */
function outcome(passage: Passage): Phrase {
  const effect = effectClause(passage);
  return say`${passage.name} ${fateOf(passage.target)}${effect && say`: ${effect}`}`;
}

/** The cause is named after another block, and this one only changes in the same way. */
export function isAlike({ stack, link, cause }: Passage): boolean {
  const { kind, owner } = cause?.detail ?? {};
  const grouped = kind === "value" || kind === "unset" || kind === "sensitivity";
  return grouped && !!owner && !isModule(owner) && owner !== indexOf(stack).blockOf(link.to);
}

const isEdited = ({ edited }: Cause): boolean => !!edited?.length;

/** Without the earlier configuration, this says what is given and what is there, never who edited what. */
function valueSentence(passage: Passage, cause: Cause): Phrase {
  const { stack, link, target, name, route, probably } = passage;
  const { owner, name: origin } = cause.detail;
  const ownArgument = !/^(?:var|local)\./.test(origin) && (!owner || owner === indexOf(stack).blockOf(link.to));
  if (isAlike(passage) || (ownArgument && (route.length === 0 || link.evidence === "inferred")))
    return say`${outcome(passage)}.`;
  if (cause.detail.otherPlaces) return say`${outcome(passage)}.`;
  if (isEdited(cause) && probably)
    return say`${outcome(passage)}. That probably comes from the edit to ${originOf(cause)}.`;
  if (isEdited(cause)) return say`${originOf(cause)} is edited, so ${outcome(passage)}.`;
  const lead = leading(differencesAt(target, link.into));
  if (!lead || lead.more > 0 || remarkOn(lead.first) || lead.first.workedOut || isUnknown(lead.first.after)) {
    return say`${outcome(passage)}. That ${probably}comes from ${originOf(cause)}.`;
  }
  const [before, after] = sidesOf(lead.first);
  const path = formatPath(lead.first.path);
  const where = !`.${origin}`.endsWith(`.${path}`) && say` for ${code(path)}`;
  const has = lead.first.before === undefined ? "none" : before;
  // A variable that only picks the value, or is worked into it, does not hold that value itself.
  const isHeld = cause.detail.after !== undefined || lead.first.after === undefined;
  return say`${originOf(cause)} ${probably}${isHeld ? "gives" : "leads to"} ${lead.first.after === undefined ? "nothing" : after}${where}, and ${name} has ${has}.`;
}

function keysSentence(passage: Passage, cause: Cause): Phrase {
  const { link, target, name, probably } = passage;
  if (link.into.length > 0) return valueSentence(passage, cause);
  if (cause.detail.otherPlaces)
    return say`The edit changes which instances there are, so ${name} ${probably}${fateOf(target)}.`;
  if (isEdited(cause)) return say`${originOf(cause)} is edited, so ${name} ${probably}${fateOf(target)}.`;
  if (target.action === "create")
    return say`${originOf(cause)} ${probably}includes ${name}, which is not in the state.`;
  return say`${originOf(cause)} ${probably}does not include ${name}, which is in the state.`;
}

function driftSentence(passage: Passage, cause: Cause): Phrase {
  const { stack, link, target, name } = passage;
  const outside = `outside ${toolName(stack)}`;
  if (!target.detail.drift) return say`${code(cause.detail.name)} changed ${outside}, and ${outcome(passage)}.`;
  if (target.detail.drift.action === "delete") return say`${name} was deleted ${outside}.`;
  const drift = driftOf(target);
  const here = drift.filter(({ path }) => path[0] === link.into[0]);
  const lead = leading(here.length > 0 ? here : drift);
  if (!lead) return say`${name} was changed ${outside}.`;
  const { path, before: saved, after: found } = lead.first;
  const [before, after] = sidesOf(lead.first);
  const what = say`${attribute(path)} ${saved === undefined ? say`was set to ${after}` : found === undefined ? say`(${before}) was removed` : say`went from ${before} to ${after}`}`;
  const undone = here.length > 0 && sameJson(shownAt(target.detail.after, path), saved);
  return say`${name} was changed ${outside}: ${what}${andMore(lead.more)}.${undone && " This plan undoes that."}`;
}

function dataSentence(passage: Passage, cause: Cause): Phrase {
  const { target, probably } = passage;
  const change = causeChange(cause);
  const result = say`${code(cause.detail.name)} ${probably}returns something other than last time`;
  if (target.action === "no-op") return say`${result}${change && say`: ${change}`}.`;
  return say`${result}, so ${outcome(passage)}.`;
}

function origin(passage: Passage, cause: Cause): Phrase {
  const { stack, link, target, name, probably } = passage;
  const { added = [], removed = [] } = cause.detail.blocks ?? {};
  const holdsTarget = (block: string): boolean => `${indexOf(stack).blockOf(link.to)}.`.startsWith(`${block}.`);
  const block = [...added, ...removed].find(holdsTarget) ?? cause.detail.name;
  const [named, whole] = [code(block), isModule(block)];
  if (cause.detail.failedApply === "left")
    return say`The apply of the earlier plan failed, and left ${name} ${leftAs(cause)}.`;
  switch (removed.includes(block) ? "removed" : added.includes(block) ? "added" : cause.detail.kind) {
    case "value":
      return valueSentence(passage, cause);
    case "keys":
      return keysSentence(passage, cause);
    case "unset":
      return say`${outcome(passage)}. No argument ${probably ? "seems to set" : "sets"} it: one was removed, or the provider has a new default.`;
    case "file":
      if (cause.detail.inFile) return keysSentence(passage, cause);
      return say`${outcome(passage)}. That ${probably}comes from the file ${named}.`;
    case "function":
      return say`${named} gives a new value on every plan, so ${outcome(passage)}.`;
    case "data":
      return dataSentence(passage, cause);
    case "drift":
      return driftSentence(passage, cause);
    case "added":
      if (target.action !== "create") return say`${named} is new, so ${outcome(passage)}.`;
      return say`${whole ? named : name} is in the configuration, but not in the state.`;
    case "removed":
      return say`${whole ? named : name} is in the state, but not in the configuration.`;
    case "renamed":
      if (target.action === "delete") return say`${name} is no longer in the configuration under this address.`;
      return target.action === "create"
        ? say`${name} is a new address that is not in the state.`
        : say`${outcome(passage)}.`;
    case "upgrade":
      return say`The new code of ${named} ${probably}makes this difference: ${outcome(passage)}.`;
    case "provider-upgrade":
      return say`${outcome(passage)}. No edit explains that, so it ${probably}comes from the new version of the provider ${named}.`;
    case "variable-file":
      return say`${named} gives other values than ${code(cause.detail.other ?? "")}, so ${outcome(passage)}.`;
    case "not-imported":
      return say`${name} was ${probably}imported, and the provider never reads ${named} back, so the state lacks it.`;
    case "read-back":
      return say`The provider reads ${named} back in another form than it is given, so ${outcome(passage)}. Nobody changed it.`;
    case "provider-forced":
      return say`The plan says that ${named} forces the replacement of ${name}. The provider asks for that by a rule of its own.`;
    case "moved":
      return say`${name} is moved here${target.movedFrom !== undefined && say` from ${code(target.movedFrom)}`}.`;
    case "imported":
      return say`${name} exists already, and is imported into the state.`;
    case "forgotten":
      return say`The configuration stops managing ${name} without destroying it.`;
    case "tainted":
      return say`${name} is marked as tainted in the state. That happens after a failed create, or with ${code("taint")}.`;
    case "requested":
      return say`The plan was made with ${code("-replace")} for ${name}.`;
    case "deposed":
      return say`An earlier replacement of ${name} stopped before it destroyed the old object.`;
    case "sensitivity":
      return say`In ${name}, ${link.into.length > 0 ? attribute(link.into) : named} keeps its value: only whether it is sensitive changes.`;
    case "always-deferred":
      return say`${name} has ${code("depends_on")}, so this version of ${toolName(stack)} defers it on every plan.`;
    case "check":
      return say`${name} is in a ${code("check")} block, which runs again at apply.`;
    case "first-apply":
      return say`This is a first apply: nothing exists yet, so ${name} ${fateOf(target)}.`;
    case "destroy":
      return say`The plan was made to destroy, and that includes ${name}.`;
    case "unexplained": {
      const reason = link.into.length === 0 && reasonOf(target);
      return say`${outcome(passage)}${reason && say`: ${reason}`}. This input does not show where that starts.`;
    }
  }
}

/** Where a change starts. */
export function rootSentence(passage: Passage, cause: Cause): Phrase {
  const isGuess = cause.certainty === "likely";
  return origin(isGuess ? { ...passage, probably: "probably " } : passage, cause);
}
