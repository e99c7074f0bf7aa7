import type { Reason } from "../explain/reasons/reason.ts";
import { bothNames, topLevel } from "../language/attributes.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { parseStructure } from "../language/structure.ts";
import { unique } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import { childOf, hasUnknown, isEmpty, isFields, sameValue, Unknown, type Value } from "../model/value.ts";
import type { Inspection, Raised } from "./inspection.ts";

type Kind = "order" | "layout" | "white-space" | "case" | "empty" | "sensitivity";
type Side = Value | undefined;

/** Indentation has a meaning in YAML and in scripts, so each line keeps its depth, though not its width. */
function tidied(text: string): string {
  const lines = text.split("\n").filter((line) => line.trim());
  const indentOf = (line: string): number => line.length - line.trimStart().length;
  const widths = unique(lines.map(indentOf)).sort((a, b) => a - b);
  const depths = new Map(widths.map((width, depth) => [width, depth]));
  return lines.map((line) => `${depths.get(indentOf(line))} ${line.trim().replace(/\s+/g, " ")}`).join("\n");
}

/** Parsing rounds long numbers, which could hide a real change. */
const longNumbers = (text: string): string => (text.match(/\d{16,}/g) ?? []).sort().join();

function textKinds(old: string, now: string): Kind[] | undefined {
  if (tidied(old) === tidied(now)) return ["white-space"];
  if (old.toLowerCase() === now.toLowerCase()) return ["case"];
  const document = parseStructure(old);
  const other = document && longNumbers(old) === longNumbers(now) ? parseStructure(now) : undefined;
  if (!document || !other) return undefined;
  return sameValue(document, other) ? ["layout"] : kindsOf(document, other);
}

function allOf(pairs: [Side, Side][]): Kind[] | undefined {
  const kinds: Kind[] = [];
  for (const [old, now] of pairs) {
    const found = kindsOf(old, now);
    if (!found) return undefined;
    kinds.push(...found);
  }
  return unique(kinds);
}

/** The ways in which two values differ, or nothing if one of them is a real change. */
function kindsOf(old: Side, now: Side): Kind[] | undefined {
  if (sameValue(old, now)) return [];
  if (isEmpty(old) && isEmpty(now)) return ["empty"];
  if (typeof old === "string" && typeof now === "string") return textKinds(old, now);
  if (isFields(old) && isFields(now))
    return allOf(bothNames(old, now).map((key) => [childOf(old, key), childOf(now, key)]));
  if (!Array.isArray(old) || !Array.isArray(now) || old.length !== now.length || hasUnknown(now)) return undefined;
  const sorted = (items: Value[]): string[] => items.map((item) => JSON.stringify(item)).sort();
  return sameValue(sorted(old), sorted(now)) ? ["order"] : allOf(old.map((item, at) => [item, now[at]]));
}

const isRelabelled = ({ start }: Reason): boolean => start?.fallback.kind === "sensitivity";

/** It would change even if all its known values stayed. */
function hasOtherReason({ aside, kind, into, start }: Reason): boolean {
  if (aside || start?.fallback.kind === "moved" || start?.fallback.kind === "imported") return false;
  return kind === "unknown" || into.length === 0 || start?.origins[0]?.origin.kind === "function";
}

function raise(inspection: Inspection, resource: ResourceInstance): Raised[] {
  const { address, action, before, after } = resource.instance;
  const reasons = inspection.reasonsInto(resource);
  if (reasons.some(hasOtherReason)) return [];
  const kinds: Kind[] = reasons.some(isRelabelled) ? ["sensitivity"] : [];
  const paths: Path[] = reasons.filter(isRelabelled).map(({ into }) => into);
  for (const name of bothNames(before, after)) {
    const now = childOf(after, name);
    const forces = resource.instance.replacePaths.some(([first]) => first === name);
    if (now instanceof Unknown && resource.declaration?.arguments.has(name) === false && !forces) continue;
    const found = kindsOf(childOf(before, name), now);
    if (found?.length === 0) continue;
    // To say how two secrets differ would tell something of them, and any change to one is a real change.
    if (!found || inspection.tracing.isSensitive(resource, [name])) return [];
    kinds.push(...found);
    // A replacement resets unset attributes from empty to null, which is not what causes it.
    if (action === "update" || forces || found.some((kind) => kind !== "empty")) paths.push([name]);
    else kinds.pop();
  }
  if (paths.length === 0) return [];
  const detail = { evidence: "traced" as const, variant: unique(kinds).sort().join(" "), paths: topLevel(paths) };
  return [{ address, severity: action === "replace" ? "warning" : "note", detail }];
}

export function cosmetic(inspection: Inspection): Raised[] {
  return inspection.planned("update", "replace").flatMap((resource) => raise(inspection, resource));
}
