import type { Path } from "../../../model/path.ts";
import { childOf, type Fields, isFields, type Value } from "../../../model/value.ts";
import { outputAttributesOf } from "../../../providers/state-reads.ts";
import { exportedTo, type Join } from "../join/join.ts";
import { changingAttributes, resultLater } from "../join/lookups.ts";
import type { Member } from "../member.ts";
import { readLater } from "../values.ts";

const fieldsIn = (value: Value | undefined): Fields => (isFields(value) ? value : {});

/** Where a read's result holds outputs. */
export const outputAttributesIn = ({ data, object }: Join): string[] =>
  object ? [] : data ? outputAttributesOf(data.type) : ["outputs"];

/** An output that the other plan does not list, as when it is targeted, stays as it is. */
export function outputsLater(
  read: Value | undefined,
  { outputs, removedOutputs }: Member,
  defaults: Value | undefined,
): Fields {
  const kept = Object.entries(fieldsIn(read)).filter(([name]) => !removedOutputs.includes(name));
  return {
    ...fieldsIn(defaults),
    ...Object.fromEntries(kept),
    ...fieldsIn(readLater(read, outputs.before, outputs.after)),
  };
}

function withOutputsLater(result: Value, join: Join, upstream: Member): Value {
  const isSecret = (name: string): boolean => upstream.outputs.secretPaths.some(([first]) => first === name);
  const later = outputAttributesIn(join).map((attribute) => {
    const read = childOf(result, attribute);
    const outputs = Object.entries(outputsLater(read, upstream, childOf(result, "defaults")));
    const isLeftOut = (name: string): boolean =>
      attribute === "nonsensitive_values" && childOf(read, name) === undefined && isSecret(name);
    return [attribute, Object.fromEntries(outputs.filter(([name]) => !isLeftOut(name)))];
  });
  return { ...fieldsIn(result), ...Object.fromEntries(later) };
}

/** Turns a path in a read's result into the path in the other stack's outputs or object. */
export function upstreamPaths({ data, object }: Join): (path: Path) => Path {
  if (!object) return (path) => path.slice(1);
  const shown = changingAttributes(data?.after ?? null, object);
  return ([name, ...rest]) => (name === undefined ? [] : [shown.get(String(name)) ?? name, ...rest]);
}

/** The parts of a read's result that hold the other stack's secrets. Terraform drops their marks on the way. */
export function secretPathsRead(join: Join): Path[] {
  const paths = exportedTo(join)?.secretPaths ?? [];
  if (!join.object) return outputAttributesIn(join).flatMap((attribute) => paths.map((path) => [attribute, ...path]));
  const aliases = [...changingAttributes(join.data?.after ?? null, join.object)];
  const renamed = paths.flatMap(([name, ...rest]) =>
    aliases.flatMap(([alias, shown]) => (shown === name ? [[alias, ...rest]] : [])),
  );
  return [...paths, ...renamed];
}

/** What a data source will return once the stack that it reads is applied. Null if the object that it finds is gone. */
export function resultAhead(join: Join): Value {
  const [{ upstream, object }, now] = [join, join.data?.after ?? null];
  return !upstream ? now : object ? resultLater(now, object) : withOutputsLater(now, join, upstream);
}
