// Objects as a provider takes and gives them. Each nested list, set or map has at most one object that is edited.
import { ExtData } from "@msgpack/msgpack";

export const UNKNOWN = new ExtData(0, new Uint8Array(1));
export const isUnknown = (value) => value instanceof ExtData;
const hasParts = (value) => typeof value === "object" && value !== null && !isUnknown(value);
export const hasUnknown = (value) => isUnknown(value) || (hasParts(value) && Object.values(value).some(hasUnknown));
export const isEmpty = (value) => !value || (hasParts(value) && Object.keys(value).length === 0);

export function same(a, b) {
  if (!hasParts(a) || !hasParts(b)) return a === b && !isUnknown(a);
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

const isSingle = ({ nesting }) => nesting === "single" || nesting === "group";
export const objectsOf = (node, value) => (!hasParts(value) ? [] : isSingle(node) ? [value] : Object.values(value));

export function holding(node, objects) {
  if (isSingle(node)) return objects[0];
  return node.nesting === "map" ? Object.fromEntries(objects.map((object, at) => [`key${at}`, object])) : objects;
}

function mapObjects(node, value, change) {
  if (!hasParts(value)) return value;
  if (isSingle(node)) return change(value, 0);
  return Array.isArray(value)
    ? value.map(change)
    : Object.fromEntries(Object.entries(value).map(([key, it], at) => [key, change(it, at)]));
}

/** What a configuration holds for an argument that it leaves out. */
export function absent(node) {
  if (!node.isBlock || node.nesting === "single") return null;
  return node.nesting === "group" ? objectOf(node, () => false) : holding(node, []);
}

export const sampleOf = (node, variant) => node.samples[Math.min(variant, node.samples.length - 1)];

/** An object with the required arguments and those that `wants` picks. */
export function objectOf(node, wants, variant = 0) {
  const isSet = (child) => child.isProbed && (child.isRequired || wants(child));
  return Object.fromEntries(
    node.children.map((child) => [child.name, isSet(child) ? valueFor(child, wants, variant) : absent(child)]),
  );
}

export function valueFor(node, wants, variant = 0) {
  return node.isLeaf ? sampleOf(node, variant) : holding(node, [objectOf(node, wants, variant)]);
}

/** Undefined if the object that would hold the argument is not there. */
export function valueAt(object, node) {
  let value = object[node.line[0].name];
  for (const step of node.line.slice(1))
    value = isUnknown(value) ? value : objectsOf(step.parent, value)[0]?.[step.name];
  return value;
}

function withValue(object, node, value, depth = 0) {
  const step = node.line[depth];
  const edit = (inner, at) => (at === 0 ? withValue(inner, node, value, depth + 1) : inner);
  return { ...object, [step.name]: step === node ? value : mapObjects(step, object[step.name], edit) };
}

/** @param {{ node: import("./tree.mjs").Node, value: unknown }[]} edits */
export const edited = (object, edits) =>
  edits.reduce((result, { node, value }) => withValue(result, node, value), object);

/** Terraform's `objchange.ProposedNew`: the configuration, with the prior value of each computed attribute left out. */
export function proposedNew(node, prior, config) {
  if (!prior) return config;
  const entries = node.children.map((child) => {
    const [before, wanted] = [prior[child.name], config[child.name]];
    if (wanted === null && child.schema.computed) return [child.name, before];
    if (child.isLeaf) return [child.name, wanted];
    const priors = objectsOf(child, before);
    const match = (object, at) =>
      child.nesting === "set" ? priors.find((it) => same(proposedNew(child, it, object), it)) : priors[at];
    return [child.name, mapObjects(child, wanted, (object, at) => proposedNew(child, match(object, at), object))];
  });
  return Object.fromEntries(entries);
}

/** What an apply might make of a plan: `fill` gives a value for each unknown. */
export function applied(node, planned, fill) {
  const entries = node.children.map((child) => {
    const value = planned[child.name];
    if (child.isLeaf) return [child.name, hasUnknown(value) ? fill(child) : value];
    if (isUnknown(value)) return [child.name, isSingle(child) ? null : holding(child, [])];
    return [child.name, mapObjects(child, value, (object) => applied(child, object, fill))];
  });
  return Object.fromEntries(entries);
}
