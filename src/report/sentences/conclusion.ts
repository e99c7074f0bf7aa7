import { unique } from "../../model/collections.ts";
import { shownAt } from "../../model/shown.ts";
import { holdsSecret, holdsUnknown, isAbsent } from "../../model/shown-shape.ts";
import { shownAction } from "../../query/actions.ts";
import { changesOnlyState } from "../../query/chain.ts";
import { differencesAt } from "../../query/instance-differences.ts";
import { valueText } from "../../query/values/value-text.ts";
import type { Phrase, Step } from "../answers.ts";
import { code, listOf, say, strong } from "../phrase.ts";
import { mannerOf, reasonOf } from "./action.ts";
import { sourceInstance } from "./link.ts";
import { attribute } from "./names.ts";
import type { Passage } from "./passage.ts";

/** Nothing else in the attribute differs, and what it waits for is not the id of a new object. */
function mayStay(passage: Passage): boolean {
  const { stack, link } = passage;
  const source = stack.instances[sourceInstance(passage) ?? -1];
  const action = source?.action;
  const path = stack.detail.sources[link.source ?? -1]?.path;
  if (source && differencesAt(source, path ?? []).some(({ after }) => !holdsUnknown(after))) return false;
  const newObject = action === "create" || (action === "replace" && path?.at(-1) === "id");
  return (
    link.kind === "unknown" && (link.edit === "none" || (action === "read" && link.edit !== "found")) && !newObject
  );
}

function oldValue({ link, target }: Passage): Phrase {
  const before = shownAt(target.detail.before, link.into);
  const text = valueText(before, 41);
  return isAbsent(before) || holdsSecret(before) || text.length > 40
    ? say`the same`
    : say`to be ${{ value: text }} again`;
}

function replacement(passage: Passage): Phrase {
  const { link, target } = passage;
  const { replacePaths = [], reason } = target.detail;
  if (link.forces && link.into.length > 0) {
    const found = differencesAt(target, link.into);
    const unknown = link.kind === "unknown" || (found.length > 0 && found.every(({ after }) => holdsUnknown(after)));
    const claim = strong(say`${unknown ? "An unknown" : "A change to"} ${attribute(link.into)} forces replacement`);
    return say`${claim}${mayStay(passage) && say`, even if it turns out ${oldValue(passage)}`}.`;
  }
  if (link.kind === "trigger") return strong(say`That forces replacement.`);
  if (link.into.length === 0) return say`${{ strong: "It is replaced" }}: ${mannerOf(passage.stack, target)}.`;
  const forcing = unique(replacePaths.map((path) => String(path[0]))).map((name) => code(name));
  const other =
    forcing.length > 0
      ? say`${listOf(forcing)} ${forcing.length > 1 ? "force" : "forces"} it`
      : reason && reasonOf(target);
  if (!other) return say`${{ strong: "It is replaced." }} This plan does not say which attribute forces that.`;
  return say`${{ strong: "This is not why it is replaced" }}: ${other}.`;
}

function conclusion(passage: Passage): Phrase {
  const { stack, link, target, cause } = passage;
  const action = shownAction(target);
  const reason = reasonOf(target);
  const movedOnly = link.into.length === 0 && changesOnlyState(cause);
  if (movedOnly && (action === "update" || action === "replace")) {
    return say`${{ strong: "That changes only the state." }} It is ${action}d for another reason.`;
  }
  switch (action) {
    case "replace":
      return replacement(passage);
    case "update":
      return say`${{ strong: "It is updated in place" }}${mayStay(passage) && say`, though ${attribute(link.into)} may turn out the same`}.`;
    case "create":
      return strong(say`It is created${target.detail.drift?.action === "delete" && " again"}.`);
    case "delete":
      if (target.deposed !== undefined)
        return say`${{ strong: "The leftover object is destroyed" }}, not the current one.`;
      return say`${{ strong: "It is destroyed" }}${reason && link.kind !== "root" && say`: ${reason}`}.`;
    case "read":
      if (target.detail.reason === "read_because_check_nested")
        return say`${{ strong: "It is read again at apply." }} Its result is already known.`;
      return say`${{ strong: "It is read during apply" }}, so its result is unknown in this plan.`;
    case "forget":
      return say`${{ strong: "It leaves the state" }}, and the real object stays.`;
    case "move":
    case "import":
      return say`${{ strong: "Only the state changes" }}: the real object is not touched.`;
    case "no-op":
      return strong(say`Apply does not touch it.`);
    default:
      return say`${strong(say`The plan's action is ${code(action)}`)}: ${mannerOf(stack, target)}.`;
  }
}

/** The last step of a chain: what its last link means for the instance. */
export function conclusionOf(passage: Passage): Step {
  return { text: conclusion(passage), evidence: "stated", instance: passage.link.to };
}
