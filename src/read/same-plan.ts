// Whether two forms of a plan, such as a saved plan and its text, show the same changes.

import { parsedJson } from "../model/json.ts";
import { isUnprintedSecret, NOT_SHOWN } from "../model/not-shown.ts";
import type { Change, Plan } from "../model/plan.ts";
import { childOf, isEmpty, isFields, scalarText, Unknown, type Value } from "../model/value.ts";
import { objectKey } from "./identity.ts";

/** What a plan does to managed objects, without the rest of the plan. */
export interface Changes {
  /** Undefined for `plan -json`, which prints no values. */
  input?: Plan["input"];
  plannedAt?: string;
  isWhole: boolean;
  byObject: Map<string, Pick<Change, "action"> & Partial<Pick<Change, "before" | "after">>>;
}

export function changesIn({ input, plannedAt, gap, errored, instances }: Plan): Changes {
  const changed = instances.filter(({ mode, action }) => mode === "managed" && action !== "no-op");
  const byObject = new Map(
    changed.map((one) => [objectKey(one), { action: one.action, before: one.before, after: one.after }]),
  );
  return { input, plannedAt, isWhole: !gap && !errored, byObject };
}

function documentIn(text: string): Value | undefined {
  return /^\s*[[{]/.test(text) ? parsedJson<Value>(text) : undefined;
}

/** A printed plan rewrites JSON, and trims a text of several lines or hides some of them. */
function textAgrees(shown: string, whole: string): boolean {
  if (shown === whole) return true;
  const document = documentIn(shown);
  if (document !== undefined) return agrees(document, documentIn(whole));
  const lines = new Set(["", ...whole.split("\n").map((line) => line.trim())]);
  return shown.split("\n").every((line) => line.includes(NOT_SHOWN) || lines.has(line.trim()));
}

/** Whether all that one form shows of a value is so in the other. */
function agrees(shown: Value | undefined, whole: Value | undefined): boolean {
  if (shown === NOT_SHOWN || isUnprintedSecret(shown) || isEmpty(shown)) return true;
  if (shown instanceof Unknown) return whole instanceof Unknown;
  if (Array.isArray(shown)) {
    const items = Array.isArray(whole) ? whole : [whole];
    // The items of a set come in another order.
    return shown.every((item, at) => agrees(item, items[at]) || items.some((other) => agrees(item, other)));
  }
  if (!isFields(shown)) return textAgrees(scalarText(shown) ?? "", scalarText(whole) ?? "");
  // A single block is printed like an object.
  if (Array.isArray(whole)) return whole.some((item) => agrees(shown, item));
  return Object.keys(shown).every((key) => key === NOT_SHOWN || agrees(shown[key], childOf(whole, key)));
}

/** `lesser` is the form that tells less. A part of a plan is never shown to be the same as the whole. */
export function isSamePlan(lesser: Changes, better: Changes): boolean {
  if (!lesser.isWhole || !better.isWhole || lesser.byObject.size !== better.byObject.size) return false;
  if (lesser.plannedAt && better.plannedAt && lesser.plannedAt !== better.plannedAt) return false;
  return [...lesser.byObject].every(([key, { action, before, after }]) => {
    const other = better.byObject.get(key);
    return other?.action === action && agrees(before, other.before) && agrees(after, other.after);
  });
}

/** Takes the first of `candidates` that is the same plan, so that it stands for no second one. */
export function takeSame(lesser: Changes, candidates: Changes[]): Changes | undefined {
  const at = candidates.findIndex((better) => isSamePlan(lesser, better));
  return at < 0 ? undefined : candidates.splice(at, 1)[0];
}
