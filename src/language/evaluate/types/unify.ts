import {
  ANY,
  hasItems,
  hasKeys,
  isPrimitive,
  isSure,
  listType,
  mapType,
  mayBeMap,
  mayBeSet,
  memberType,
  memberTypes,
  STRING,
  sameType,
  sequenceType,
  setType,
  type Type,
  UNSURE,
} from "./type.ts";

/** Whether some value of one type can be converted to the other. */
export function isConvertible(from: Type, to: Type): boolean {
  if ([from.kind, to.kind].some((kind) => kind === "any" || kind === "unsure")) return true;
  if (isPrimitive(from) || isPrimitive(to))
    return isPrimitive(from) && isPrimitive(to) && (from.kind === to.kind || [from.kind, to.kind].includes("string"));
  if (hasKeys(from) !== hasKeys(to)) return false;
  if ("element" in to) return memberTypes(from).every((member) => isConvertible(member, to.element));
  if (
    to.kind === "tuple" &&
    from.kind !== "sequence" &&
    (from.kind !== "tuple" || from.items.length !== to.items.length)
  )
    return false;
  const wanted = to.kind === "object" ? [...to.fields] : [...memberTypes(to).entries()];
  return wanted.every(([step, type]) => {
    const member = memberType(from, step);
    return !!member && isConvertible(member, type);
  });
}

/** A collection whose element type suits the members of all the types. */
function unifyMembers(types: Type[], make: (element: Type) => Type): Type | undefined {
  const element = unify(types.flatMap(memberTypes));
  return element && make(element);
}

/** Unifies the types step by step, if all of them have exactly these steps. */
function unifyEach(types: Type[], steps: (string | number)[]): Type[] | "different" | undefined {
  const columns = steps.map((step) => types.map((type) => memberType(type, step)));
  if (types.some((type) => memberTypes(type).length !== steps.length)) return "different";
  if (!columns.every((column) => column.every((type) => !!type))) return "different";
  const unified = columns.map(unify);
  return unified.every((type) => !!type) ? unified : undefined;
}

/** Terraform's last resort is to convert all to the type of one. */
function oneThatFitsAll(types: Type[], kinds: Type["kind"][]): Type | undefined {
  const candidates = kinds.flatMap((kind) => types.filter((type) => type.kind === kind));
  return candidates.find((candidate) => types.every((type) => isConvertible(type, candidate)));
}

function unifyKeyed(types: Type[]): Type | undefined {
  const [first] = types;
  if (first?.kind !== "object" || types.some(({ kind }) => kind === "map")) {
    const isMixed = types.some(({ kind }) => kind === "object");
    return unifyMembers(types, mapType) ?? (isMixed ? oneThatFitsAll(types, ["map", "object"]) : undefined);
  }
  const names = [...first.fields.keys()];
  const fields = unifyEach(types, names);
  if (fields === "different") return unifyMembers(types, mapType);
  const named = fields && new Map(names.map((name, at) => [name, fields[at] ?? ANY]));
  return named && { kind: "object", fields: named, mayBeMap: types.some(mayBeMap) };
}

function unifyItemised(types: Type[]): Type | undefined {
  const kinds = new Set(types.map(({ kind }) => kind));
  if (kinds.has("sequence")) {
    const element = unify(types.flatMap(memberTypes)) ?? UNSURE;
    return kinds.has("list") ? listType(element) : sequenceType(element, types.some(mayBeSet));
  }
  if (kinds.has("set")) return kinds.size === 1 ? unifyMembers(types, setType) : oneThatFitsAll(types, ["list", "set"]);
  const [first] = types;
  const items = first?.kind === "tuple" && kinds.size === 1 ? unifyEach(types, [...first.items.keys()]) : "different";
  if (items !== "different") return items && { kind: "tuple", items };
  return unifyMembers(types, listType) ?? (kinds.size > 1 ? oneThatFitsAll(types, ["list"]) : undefined);
}

/** The type that Terraform converts all of these to, as in the two results of a conditional. Undefined if none fits. */
export function unify(all: Type[]): Type | undefined {
  const types = all.filter(({ kind }) => kind !== "any");
  const [first = ANY] = types;
  // Terraform leaves collections of one kind as they are when there is a `null` among them.
  if (
    types.length < all.length &&
    !isPrimitive(first) &&
    types.every((type) => type.kind === first.kind && isSure(type))
  )
    return ANY;
  if (types.every((type) => sameType(first, type))) return first;
  const told = types.filter(({ kind }) => kind !== "unsure");
  const hasUnsure = told.length < types.length;
  let unified: Type | undefined;
  if (told.every(isPrimitive)) unified = told.some(({ kind }) => kind === "string") ? STRING : undefined;
  else if (told.every(hasItems)) unified = unifyItemised(hasUnsure ? [...told, sequenceType(UNSURE, true)] : told);
  else if (told.every(hasKeys) && !hasUnsure) unified = unifyKeyed(told);
  else if (!hasUnsure) return undefined;
  return unified ?? (types.every(isSure) ? undefined : UNSURE);
}
