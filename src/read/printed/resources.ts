import { parseAddress } from "../../model/address.ts";
import type { Action } from "../../model/plan.ts";
import { isFields, type Value } from "../../model/value.ts";
import type { ChangeSource } from "../change.ts";
import { canonicalAddress, identify } from "../identity.ts";
import type { ResourceChange } from "../instances.ts";
import { OBJECT } from "../log/wording.ts";
import { diffLine, type Lines } from "./lines.ts";
import { type Sides, sidesOf } from "./sides.ts";
import { BrokenOff, type ValueReader } from "./values.ts";

export interface PrintedResource extends ResourceChange {
  section: "changes" | "drift" | "postponed";
  /** False where the text ends or breaks off inside it. Its values are then left out. */
  isWhole: boolean;
}

const HEADING = new RegExp(String.raw`^# ${OBJECT} ((?:will|must|is tainted|has|was deferred)\b.*)$`, "u");
const OPENING = /^(?:resource|data) "[^"]+" "[^"]+" +(\{.*)$/;
/** The heading says the same as the sign, and it is still there when the text ends before the sign. */
const ACTIONS: [RegExp, Action][] = [
  [/^will no longer be managed|^will be removed from (the )?\w+ state/, "forget"],
  [/older instance will not be destroyed/, "forget,create"],
  [/be replaced/, "replace"],
  [/^will be created/, "create"],
  [/^will be read/, "read"],
  [/^will be updated|^has (been )?changed/, "update"],
  [/^will be destroyed|^has been deleted/, "delete"],
  [/^has moved to|^will be imported/, "no-op"],
];
const REASONS: [RegExp, string][] = [
  [/^is tainted/, "replace_because_tainted"],
  [/as requested/, "replace_by_request"],
  [/due to changes in replace_triggered_by/, "replace_by_triggers"],
  [/^must be replaced/, "replace_because_cannot_update"],
  [/\(because .* was moved to /, "delete_because_no_move_target"],
  [/\(because module\..* is not in configuration/, "delete_because_no_module"],
  [/\(because .* is not in configuration/, "delete_because_no_resource_config"],
  [/\(because resource (uses|does not use) /, "delete_because_wrong_repetition"],
  [/\(because index /, "delete_because_count_index"],
  [/\(because key /, "delete_because_each_key"],
  [/\(because enabled is false/, "delete_because_enabled_false"],
  [/\(config refers to values not yet known/, "read_because_config_unknown"],
  [/\(depends on a resource or a module/, "read_because_dependency_pending"],
  [/\(config will be reloaded to verify a check/, "read_because_check_nested"],
];

const lookUp = <Result>(table: [RegExp, Result][], text: string): Result | undefined =>
  table.find(([pattern]) => pattern.test(text))?.[1];

export function changeSource(action: Action, sides: Sides): ChangeSource {
  return {
    action,
    before: () => sides.before ?? null,
    after: () => sides.after ?? null,
    sensitiveBefore: () => sides.sensitiveBefore,
    sensitiveAfter: () => sides.sensitiveAfter,
  };
}

/** The comment lines between a heading and its resource. */
function takeNotes(lines: Lines): string {
  let notes = "";
  for (
    let text = lines.peek()?.trim();
    text !== undefined && /^[#(]/.test(text) && !HEADING.test(text);
    text = lines.peek()?.trim()
  ) {
    notes += `\n${text}`;
    lines.take();
  }
  return notes;
}

function takeBody(lines: Lines, values: ValueReader): { sign: string; sides?: Sides } {
  const line = diffLine(lines.peek() ?? "");
  const text = OPENING.exec(line.text)?.[1];
  if (text === undefined) return { sign: "" };
  lines.take();
  try {
    return { sign: line.sign, sides: values.change({ ...line, sign: "~", text }) };
  } catch (error) {
    if (error instanceof BrokenOff) return { sign: line.sign };
    throw error;
  }
}

function objectSides(action: Action, sides: Sides): Sides {
  const asObject = (value: Value | undefined): Value => (isFields(value) ? value : {});
  return {
    ...sides,
    before: action === "create" || action === "read" ? null : asObject(sides.before),
    after: action === "delete" || action === "forget" ? null : asObject(sides.after),
  };
}

/** Reads one resource, if `heading`, the line just taken, starts one. */
export function readResource(heading: string, lines: Lines, values: ValueReader): PrintedResource | undefined {
  const [, written = "", deposed, verb = ""] = HEADING.exec(heading) ?? [];
  const movedTo = /^has moved to (.+)$/.exec(verb)?.[1];
  const address = movedTo ?? written;
  const section = /^has (been |changed)/.test(verb) ? "drift" : verb.startsWith("was") ? "postponed" : "changes";
  const stated = section === "postponed" ? "no-op" : lookUp(ACTIONS, verb);
  if (!stated || !parseAddress(address)?.resource) return undefined;
  const notes = takeNotes(lines);
  const { sign, sides } = takeBody(lines, values);
  const action = sign === "+/." ? "create,forget" : stated;
  const movedFrom = movedTo ? written : /\(moved from (.+)\)$/m.exec(notes)?.[1];
  return {
    section,
    isWhole: sides !== undefined,
    identity: identify({ address, deposed }),
    change: changeSource(action, objectSides(action, sides ?? sidesOf())),
    details: {
      createsFirst: sign === "+/-" || undefined,
      reason: lookUp(REASONS, verb + notes),
      replacePaths: sides?.forcing ?? [],
      movedFrom: movedFrom && canonicalAddress(movedFrom),
      imported: /^will be imported|# \(?(imported|will be imported first)/.test(verb + notes) || undefined,
    },
  };
}
