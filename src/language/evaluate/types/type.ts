/**
 * Terraform's types, and three more for what a plan does not record. A plan holds the values of resources but not
 * their types, so a list, a set and a tuple look the same there, and so do a map and an object.
 */
export type Type =
  | Primitive
  /** Terraform's `dynamic`: the type of `null`, and of the items of an empty `tolist([])`. */
  | { kind: "any" }
  /** Terraform knows the type and whyplan does not. A number or bool of this type may have become a string. */
  | { kind: "unsure" }
  | { kind: "list" | "set" | "map"; element: Type }
  /** A list or a tuple, or also a set if `mayBeSet`. */
  | { kind: "sequence"; element: Type; mayBeSet: boolean }
  | { kind: "tuple"; items: Type[] }
  | ObjectType;

interface Primitive {
  kind: "string" | "number" | "bool";
}

export interface ObjectType {
  kind: "object";
  fields: Map<string, Type>;
  mayBeMap?: boolean;
}

export const STRING: Type = { kind: "string" };
export const NUMBER: Type = { kind: "number" };
export const BOOL: Type = { kind: "bool" };
export const ANY: Type = { kind: "any" };
export const UNSURE: Type = { kind: "unsure" };

export const listType = (element: Type): Type => ({ kind: "list", element });
export const setType = (element: Type): Type => ({ kind: "set", element });
export const mapType = (element: Type): Type => ({ kind: "map", element });
export const sequenceType = (element: Type, mayBeSet: boolean): Type => ({ kind: "sequence", element, mayBeSet });

export const isPrimitive = ({ kind }: Type): boolean => kind === "string" || kind === "number" || kind === "bool";
export const hasKeys = ({ kind }: Type): boolean => kind === "map" || kind === "object";
export const hasItems = ({ kind }: Type): boolean =>
  kind === "list" || kind === "set" || kind === "tuple" || kind === "sequence";
export const mayBeSet = (type: Type): boolean => type.kind === "set" || (type.kind === "sequence" && type.mayBeSet);
export const mayBeMap = (type: Type): boolean => type.kind === "map" || (type.kind === "object" && !!type.mayBeMap);

/** The types of a collection's members. */
export function memberTypes(type: Type): Type[] {
  if (type.kind === "tuple") return type.items;
  if (type.kind === "object") return [...type.fields.values()];
  return "element" in type ? [type.element] : [];
}

export function memberType(type: Type, step: string | number): Type | undefined {
  if (type.kind === "tuple") return type.items[Number(step)];
  if (type.kind === "object") return type.fields.get(String(step));
  return "element" in type ? type.element : undefined;
}

/** Whether whyplan knows all of the type. */
export function isSure(type: Type): boolean {
  if (type.kind === "unsure" || type.kind === "sequence" || (type.kind === "object" && type.mayBeMap)) return false;
  return memberTypes(type).every(isSure);
}

export function sameType(a: Type, b: Type | undefined): boolean {
  if (a === b) return true;
  if (a.kind !== b?.kind || mayBeSet(a) !== mayBeSet(b) || mayBeMap(a) !== mayBeMap(b)) return false;
  const [members, others] = [memberTypes(a), memberTypes(b)];
  if (members.length !== others.length) return false;
  return a.kind === "object"
    ? [...a.fields].every(([name, field]) => sameType(field, memberType(b, name)))
    : members.every((member, at) => sameType(member, others[at]));
}
