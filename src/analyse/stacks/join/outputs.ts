import { encodeJson } from "../../../language/evaluate/functions/json.ts";
import { groupBy, remember } from "../../../model/collections.ts";
import type { PlannedInstance } from "../../../model/plan.ts";
import { childOf, eachLeaf, hasUnknown, isEmpty, isFields, scalarText, type Value } from "../../../model/value.ts";
import { outputAttributesOf } from "../../../providers/state-reads.ts";
import type { Member } from "../member.ts";
import { couldBecome } from "../values.ts";
import { type Join, type Match, matchAmong } from "./join.ts";
import { isLocalLocation, isRelativeLocation, stateLocationOf } from "./state-location.ts";

export const isStateRead = ({ mode, type, action }: PlannedInstance): boolean =>
  mode === "data" && action === "no-op" && outputAttributesOf(type).length > 0;

function locationRead({ type, after }: PlannedInstance, folder: string): string | undefined {
  const workspace = scalarText(childOf(after, "workspace"));
  if (type === "tfe_outputs") return stateLocationOf({ type: "cloud", config: after, workspace }, folder);
  const backend = { type: scalarText(childOf(after, "backend")) ?? "", config: childOf(after, "config") ?? null };
  return stateLocationOf({ ...backend, workspace }, folder);
}

const wordsOf = (text: string): string[] => text.toLowerCase().split(/[^a-z\d]+/);
const namesIn = (outputs: Value | undefined): string =>
  Object.keys(outputs ?? {})
    .sort()
    .join();

/** Of several stacks with the same outputs, those whose names share the most words with the read's name and settings. */
function bestNamed(candidates: Member[], data: PlannedInstance, reader: Member): Member[] {
  const words = new Set([data.name, String(data.key ?? "")].flatMap(wordsOf));
  for (const name of ["config", "workspace"])
    eachLeaf(childOf(data.after, name), (leaf) => {
      for (const word of wordsOf(scalarText(leaf) ?? "")) words.add(word);
    });
  const near = new Set(wordsOf(reader.stack.detail.name));
  const scoreOf = ({ stack }: Member): number =>
    wordsOf(stack.detail.name).reduce((score, word) => score + (words.has(word) ? 2 : Number(near.has(word))), 0);
  const byScore = groupBy(candidates, scoreOf);
  return byScore.get(Math.max(...byScore.keys())) ?? [];
}

/** Whether a stack's state is surely not at `location`, so that equal outputs are only those of another environment. */
function isElsewhere(location: string | undefined, reader: Member, { stateLocation, isInPlace }: Member): boolean {
  if (!location || !stateLocation) return false;
  if (!isLocalLocation(location) && !isLocalLocation(stateLocation)) return true;
  const areRelative = isRelativeLocation(location) && isRelativeLocation(stateLocation);
  return areRelative && reader.isInPlace && isInPlace;
}

/** Finds the stack whose outputs a data source reads: by where its state is, or else by the values. */
export class OutputMatcher {
  private readonly byLocation: Map<string | undefined, Member[]>;
  private readonly byValues = new Map<string, Set<Member>>();
  /** Those whose planned outputs are partly unknown, and so equal to nothing. */
  private readonly byNames: Map<string, Member[]>;

  constructor(members: Member[]) {
    this.byLocation = groupBy(members, ({ stateLocation }) => stateLocation);
    for (const member of members)
      for (const side of [member.outputs.before, member.outputs.after])
        remember(this.byValues, encodeJson(side), () => new Set()).add(member);
    const open = members.filter(({ outputs }) => hasUnknown(outputs.after));
    this.byNames = groupBy(open, ({ outputs }) => namesIn(outputs.after));
  }

  joinsOf(reader: Member): Join[] {
    const reads = reader.plan?.instances.filter(isStateRead) ?? [];
    return reads.map((data) => ({ name: data.address, data, ...this.match(data, reader) }));
  }

  private match(data: PlannedInstance, reader: Member): Match {
    const location = locationRead(data, reader.folder);
    const placed = (location ? (this.byLocation.get(location) ?? []) : []).filter((member) => member !== reader);
    if (placed.length === 1) return matchAmong(placed, "traced");
    const equal = this.withOutputs(data).filter((member) => member !== reader);
    const both = placed.filter((member) => equal.includes(member));
    if (placed.length > 1) return matchAmong(both.length > 0 ? both : placed, "inferred");
    return matchAmong(
      bestNamed(
        equal.filter((member) => !isElsewhere(location, reader, member)),
        data,
        reader,
      ),
      "inferred",
    );
  }

  private withOutputs({ type, after }: PlannedInstance): Member[] {
    const read = childOf(after, outputAttributesOf(type)[0] ?? "");
    if (!isFields(read) || isEmpty(read)) return [];
    const defaults = childOf(after, "defaults");
    const own = Object.entries(read).filter(
      ([name, value]) => encodeJson(childOf(defaults, name) ?? null) !== encodeJson(value),
    );
    const equal = [read, Object.fromEntries(own)].flatMap((side) =>
      isEmpty(side) ? [] : [...(this.byValues.get(encodeJson(side)) ?? [])],
    );
    if (equal.length > 0) return [...new Set(equal)];
    return (this.byNames.get(namesIn(read)) ?? []).filter(({ outputs }) => couldBecome(outputs.after, read));
  }
}
