import { blockOf } from "../../model/address.ts";
import type { Candidate, Cause } from "../../model/cause.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { SENSITIVE_TEXT } from "../../model/shown.ts";
import { holdsSecret, isUnknown } from "../../model/shown-shape.ts";
import { indexOf } from "../../query/stack-index.ts";
import { differences } from "../../query/values/compare.ts";
import type { Phrase } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { toolName } from "./action.ts";
import { blocksTitle } from "./blocks.ts";
import { briefChange } from "./change.ts";

const MAX_ENTRIES = 8;

export function isModule(address: string): boolean {
  return /^(?:module\.[^.]+\.)*module\.[^.]+$/.test(blockOf(address));
}

/** A name with the place where it is written. */
export function placeName({ name, owner, inFile }: Candidate): Phrase {
  if (inFile) return say`${code(inFile)} in ${code(name)}`;
  if (!owner || owner === name) return say`${code(name)}`;
  const declared = /^(?:var|local|output)\./.test(name) || name.endsWith("()");
  return say`${code(name)} ${declared ? "in" : "on"} ${code(owner)}`;
}

export const originOf = ({ detail }: Cause): Phrase => placeName(detail);

/** "Key `exports` is removed from `var.buckets`". Undefined unless something is added or removed. */
function memberTitle(cause: Cause): Phrase | undefined {
  const { entries, change } = cause.detail;
  if (change) return say`${originOf(cause)} is ${change}`;
  const clause = (names: string[], verb: string): Phrase | undefined =>
    names.length > 0
      ? say`${listOf(
          names.map((name) => code(name)),
          MAX_ENTRIES,
        )} ${names.length > 1 ? "are" : "is"} ${verb}`
      : undefined;
  const [added, removed] = [clause(entries?.added ?? [], "added to"), clause(entries?.removed ?? [], "removed from")];
  return entries && say`${added}${added && removed && ", and "}${removed} ${originOf(cause)}`;
}

function renameTitle({ roots, detail: { name, other = "" } }: Cause): Phrase {
  const blocks = new Set(roots.map(blockOf));
  const more = Math.floor(blocks.size / 2) - 1;
  return say`${code(other)} is renamed to ${code(name)}${more > 0 && say`, with ${plural(more, "other block")}`}, without a ${code("moved")} block`;
}

/** One cause also stands for several blocks whose own arguments change alike. */
function otherPlaces({ roots, detail: { owner } }: Cause): string | false {
  if (!owner) return roots.length > 1 && ` on ${plural(roots.length, "resource")}`;
  const others =
    isModule(owner) || /(^|\.)provider\./.test(owner)
      ? 0
      : new Set(roots.map(blockOf).filter((block) => block !== owner)).size;
  return others > 0 && ` and ${plural(others, "other resource")}`;
}

/** The condition in which a failed apply left a cause's roots. */
export function leftAs({ detail: { kind } }: Cause): string {
  return kind === "tainted" ? kind : kind === "deposed" ? "with a deposed object" : "destroyed";
}

export function causeTitle(stack: Stack, cause: Cause): Phrase {
  const { kind, name, setting, blocks, failedApply, otherPlaces: places } = cause.detail;
  if (blocks && !failedApply) return blocksTitle(blocks);
  const own = memberTitle(cause) ?? titleOfKind(stack, cause);
  const isEdit = /^(?:value|keys|file)$/.test(kind);
  const title = places
    ? say`${own}, ${isEdit ? `with the same edit in ${plural(places, "other place")}` : `with ${plural(places, "other block")}`}`
    : own;
  return setting && !name.startsWith(setting) ? say`${title}, through the provider's ${code(setting)}` : title;
}

function titleOfKind(stack: Stack, cause: Cause): Phrase {
  const name = code(cause.detail.name);
  const origin = originOf(cause);
  const where = !cause.detail.otherPlaces && otherPlaces(cause);
  const root = (): Instance | undefined => stack.instances[indexOf(stack).atAddress(cause.roots[0] ?? "")[0] ?? -1];
  if (cause.detail.failedApply === "left")
    return say`The failed apply left ${listOf(
      cause.roots.map((address) => code(address)),
      2,
    )} ${leftAs(cause)}`;
  switch (cause.detail.kind) {
    case "value":
      return /^(?:var|local)\./.test(cause.detail.name) ? origin : say`${origin}${where}`;
    case "keys":
      return say`${origin} changes which instances there are`;
    case "unset":
      return say`${origin}${where}, which no argument sets`;
    case "file":
      return cause.detail.inFile ? origin : say`The file ${name}`;
    case "function":
      return say`${origin} is new on every plan`;
    case "data":
      return say`${name} returns something new`;
    case "drift":
      return say`${name} was ${root()?.detail.drift?.action === "delete" ? "deleted" : "changed"} outside ${toolName(stack)}`;
    case "added":
      return say`${name} is new`;
    case "removed":
      return say`${name} is not in the configuration`;
    case "renamed":
      return renameTitle(cause);
    case "upgrade":
    case "provider-upgrade": {
      const [from, to] = cause.detail.versions ?? [];
      const subject = cause.detail.kind === "upgrade" ? say`${name}` : say`The provider ${name}`;
      return from && to
        ? say`${subject}${cause.detail.kind !== "upgrade" && " changes version:"} ${{ value: from }} → ${{ value: to }}`
        : say`${subject} has changed source code`;
    }
    case "variable-file":
      return say`The plan uses ${name}, but the resources match ${code(cause.detail.other ?? "")}`;
    case "not-imported":
      return say`${origin} is missing from the state`;
    case "read-back":
      return say`${origin} reads back differently on every plan`;
    case "provider-forced":
      return say`The provider forces a replacement because of ${origin}`;
    case "moved": {
      const from = cause.roots.length === 1 && !isModule(cause.detail.name) && root()?.movedFrom;
      // A move to another key stays in its block.
      return say`${from && blockOf(from) === cause.detail.name ? code(cause.roots[0] ?? "") : name} is moved${from && say` from ${code(from)}`}`;
    }
    case "imported":
      return say`${name} is imported`;
    case "forgotten":
      return say`${name} is no longer managed`;
    case "tainted":
      return say`${name} is tainted`;
    case "requested":
      return say`${code("-replace")} names ${name}`;
    case "deposed":
      return say`${name} has a deposed object left over`;
    case "sensitivity":
      return say`${origin} changes only in sensitivity`;
    case "always-deferred":
      return say`${name} is deferred on every plan`;
    case "check":
      return say`A ${code("check")} block reads ${name} again`;
    case "first-apply":
      return say`First apply: nothing exists yet`;
    case "destroy":
      return say`This plan was made to destroy`;
    case "unexplained":
      return say`${name} changes for a reason that this input does not show`;
  }
}

/** `"1100" → "2400"`. */
export function causeChange({ detail: { kind, before, after, entries } }: Cause): Phrase | undefined {
  // The title names the entries.
  if (entries || kind === "sensitivity" || (before === undefined && after === undefined)) return undefined;
  if (holdsSecret(before) && holdsSecret(after) && differences(before, after).length === 0)
    return say`${SENSITIVE_TEXT}`;
  // An unknown is not the cause's new value: the plan just does not show that value.
  return briefChange(differences(before, after).filter((difference) => !isUnknown(difference.after)));
}
