import type { Path } from "../../model/path.ts";
import { actionOf, type ChangeSource, createsFirst } from "../change.ts";
import { canonicalAddress, identify } from "../identity.ts";
import type { ResourceChange } from "../instances.ts";
import { markedPaths, sortPaths, toPath, toValue, withUnknowns } from "../values.ts";
import { NOTHING_PUT_OFF, type PutOff } from "./parse.ts";
import { type JsonObject, listOf, objectOf, objectsOf, textOf, textsOf } from "./shape.ts";

const ENTRY_FIELDS = new Set([
  ...["address", "previous_address", "module_address", "mode", "type", "name", "index", "index_unknown"],
  ...["provider_name", "deposed", "change", "action_reason"],
]);
const CHANGE_FIELDS = new Set([
  ...["actions", "before", "after", "after_unknown", "before_sensitive", "after_sensitive", "replace_paths"],
  ...["importing", "generated_config", "before_identity", "after_identity"],
]);

export function fieldsBeyond(json: JsonObject, known: ReadonlySet<string>): string[] {
  return Object.keys(json).filter((key) => !known.has(key));
}

export function listedActions(change: JsonObject): string[] {
  return textsOf(change.actions, "actions");
}

export function jsonChange(change: JsonObject, { expand, jsonOf }: PutOff = NOTHING_PUT_OFF): ChangeSource {
  // Most masks mark nothing, and need not be parsed.
  const marksIn = (mask: unknown): Path[] =>
    jsonOf(mask)?.includes("true") === false ? [] : markedPaths(expand(mask));
  const action = actionOf(listedActions(change));
  const { after_unknown: unknown, before_sensitive: sensitiveBefore, after_sensitive: sensitiveAfter } = change;
  const before = action === "no-op" ? (change.before ?? change.after) : change.before;
  return {
    action,
    before: () => toValue(expand(before)),
    after: () => withUnknowns(toValue(expand(change.after)), expand(unknown)) ?? null,
    sensitiveBefore: () => marksIn(sensitiveBefore),
    sensitiveAfter: () => marksIn(sensitiveAfter),
    undecoded() {
      const text = jsonOf(before);
      // Any letter can be written as a \u escape.
      return text?.includes("\\u") ? undefined : text;
    },
  };
}

function resourceChange(entry: JsonObject, putOff: PutOff): ResourceChange {
  const change = objectOf(entry.change, "a change");
  const identity = identify({
    address: textOf(entry.address, "an address"),
    module: textOf(entry.module_address, "module_address"),
    mode: textOf(entry.mode, "a mode"),
    type: textOf(entry.type, "a type"),
    name: textOf(entry.name, "a name"),
    key: entry.index,
    deposed: textOf(entry.deposed, "deposed"),
    provider: textOf(entry.provider_name, "provider_name"),
  });
  const previous = canonicalAddress(textOf(entry.previous_address, "previous_address"));
  const replacePaths = listOf(change.replace_paths, "replace_paths").map((path) => toPath([path].flat()));
  const unknownFields = [...fieldsBeyond(entry, ENTRY_FIELDS), ...fieldsBeyond(change, CHANGE_FIELDS)].sort();
  return {
    identity,
    change: jsonChange(change, putOff),
    details: {
      createsFirst: createsFirst(listedActions(change)),
      reason: textOf(entry.action_reason, "action_reason") || undefined,
      replacePaths: sortPaths(replacePaths),
      movedFrom: previous && previous !== identity.address ? previous : undefined,
      imported: change.importing ? true : undefined,
      unknownFields: unknownFields.length > 0 ? unknownFields : undefined,
    },
  };
}

/** Reads `resource_changes` or `resource_drift`. */
export function resourceChanges(json: unknown, what: string, putOff: PutOff): ResourceChange[] {
  return objectsOf(json, what).map((entry) => resourceChange(entry, putOff));
}
