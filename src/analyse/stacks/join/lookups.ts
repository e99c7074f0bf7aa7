import { textsAt } from "../../../language/attributes.ts";
import { append, unique, uniqueBy } from "../../../model/collections.ts";
import { differingPaths } from "../../../model/differing.ts";
import type { PlannedInstance } from "../../../model/plan.ts";
import { childOf, type Fields, isFields, sameValue, type Value } from "../../../model/value.ts";
import { lookupRows } from "../../../providers/index.ts";
import type { Naming } from "../../../providers/knowledge.ts";
import { outputAttributesOf } from "../../../providers/state-reads.ts";
import type { ExportedObject, Member } from "../member.ts";
import { readLater } from "../values.ts";
import { type Join, matchAmong } from "./join.ts";

interface Managed {
  member: Member;
  object: ExportedObject;
}

/** Common data sources that find no object which a stack could manage. */
const FINDS_NO_OBJECT =
  /_(policy_document|caller_identity|region|partition|availability_zones|client_config)$|^(archive|cloudinit|template)_/;
const BY_ID: Naming = { id: ["id"] };
const MAX_NAMESAKES = 50;

export const isLookup = ({ mode, type, action }: PlannedInstance): boolean =>
  mode === "data" && action === "no-op" && !FINDS_NO_OBJECT.test(type) && outputAttributesOf(type).length === 0;

function waysOf(type: string): { managed: readonly string[]; by: Naming }[] {
  return [{ managed: [type], by: { arn: ["arn"] } }, ...lookupRows(type), { managed: [type], by: BY_ID }];
}

function isNamedBy(result: Value, by: Naming, values: Value): boolean {
  return Object.entries(by).every(([argument, attributes]) => {
    const held = textsAt(values, attributes);
    return textsAt(result, [argument]).some((text) => held.includes(text));
  });
}

/** An ARN tells apart the objects that have one name in several accounts or regions. */
function haveSameArn(result: Value, { before, after }: ExportedObject): boolean | undefined {
  const [[arn], held] = [textsAt(result, ["arn"]), [before, after].flatMap((side) => textsAt(side, ["arn"]))];
  return arn && held.length > 0 ? held.includes(arn) : undefined;
}

/** Finds the objects that one stack manages and another looks up, such as an SSM parameter. */
export class LookupMatcher {
  private readonly byType = new Map<string, Managed[]>();
  private readonly indexes = new Map<string, Map<string, Managed[]>>();

  constructor(members: Member[]) {
    const sought = unique(
      members.flatMap(({ plan }) => plan?.instances.filter(isLookup).map(({ type }) => type) ?? []),
    );
    const types = new Set(sought.flatMap(waysOf).flatMap(({ managed }) => managed));
    for (const member of types.size > 0 ? members : [])
      for (const object of member.objects(types)) append(this.byType, object.type, { member, object });
  }

  joinsOf(reader: Member): Join[] {
    return (reader.plan?.instances.filter(isLookup) ?? []).flatMap((data) => {
      const found = uniqueBy(this.candidates(data), ({ member }) => member);
      const [first] = found;
      if (!first || found.some(({ member }) => member === reader)) return [];
      const evidence = haveSameArn(data.after, first.object) ? "traced" : "inferred";
      const match = matchAmong(
        found.map(({ member }) => member),
        evidence,
      );
      return [{ name: data.address, data, object: match.upstream && first.object, ...match }];
    });
  }

  private candidates({ type, after: result }: PlannedInstance): Managed[] {
    for (const { managed, by } of waysOf(type)) {
      const [argument = "", attributes = []] = Object.entries(by)[0] ?? [];
      const texts = textsAt(result, [argument]);
      const named = managed.flatMap((other) =>
        texts.flatMap((text) => this.indexOf(other, attributes).get(text)?.slice(0, MAX_NAMESAKES) ?? []),
      );
      const found = named.filter(
        ({ object }) =>
          isNamedBy(result, by, object.before) && (object.type !== type || haveSameArn(result, object) !== false),
      );
      if (found.length > 0) return found;
    }
    return [];
  }

  private indexOf(type: string, attributes: readonly string[]): Map<string, Managed[]> {
    const key = `${type} ${attributes}`;
    let index = this.indexes.get(key);
    if (index) return index;
    index = new Map();
    for (const managed of this.byType.get(type) ?? [])
      for (const text of unique(textsAt(managed.object.before, attributes))) append(index, text, managed);
    this.indexes.set(key, index);
    return index;
  }
}

/** For each attribute of a lookup's result, the attribute of the object that it shows, if that one changes. */
export function changingAttributes(result: Value, { before, after }: ExportedObject): Map<string, string> {
  const changed = unique(differingPaths(before, after).map(([name]) => String(name)));
  const pairs = Object.entries(isFields(result) ? result : {}).flatMap(([name, value]) => {
    // An SSM parameter's `value` is also looked up as `insecure_value`, and the reverse.
    const isAlias = (other: string): boolean =>
      typeof value === "string" &&
      value === childOf(before, other) &&
      (name.endsWith(`_${other}`) || other.endsWith(`_${name}`));
    const shown =
      changed.find(isAlias) ?? changed.find((other) => other === name && childOf(before, name) !== undefined);
    return shown && (value !== null || sameValue(value, childOf(before, shown))) ? [[name, shown] as const] : [];
  });
  return new Map(pairs);
}

/** What a lookup will return once the stack that manages the object is applied. Null if the object is gone. */
export function resultLater(result: Value, object: ExportedObject): Fields | null {
  if (object.after === null) return null;
  const changes = Array.from(changingAttributes(result, object), ([name, shown]) => [
    name,
    readLater(childOf(result, name), childOf(object.before, shown), childOf(object.after, shown) ?? null),
  ]);
  return { ...(isFields(result) ? result : {}), ...Object.fromEntries(changes) };
}
