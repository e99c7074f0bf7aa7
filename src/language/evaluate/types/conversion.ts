import { isFields, scalarText } from "../../../model/value.ts";
import { fieldsOf, findChild, isSet, isUnknown, itemsOf, orderedItemsOf, setOf, shapeOf } from "../access.ts";
import { parseFraction, WRITTEN_BITS } from "../numbers/fraction.ts";
import { shortestNumber } from "../numbers/notation.ts";
import { failure, gap, giveUp, hasFailed, list, object, plain, type Term, typed } from "../term.ts";
import { typeOf } from "./infer.ts";
import { isInSetOrder } from "./order.ts";
import {
  ANY,
  hasItems,
  isPrimitive,
  isSure,
  memberTypes,
  type ObjectType,
  sameType,
  sequenceType,
  type Type,
  UNSURE,
} from "./type.ts";
import { isConvertible, unify } from "./unify.ts";

/** An object type as a variable declares it. */
export interface DeclaredObject extends ObjectType {
  /** The `optional` attributes, each with its default if it has one. */
  optional: Map<string, Term | undefined>;
}

type Collection = Extract<Type, { element: Type }>;

const BOOLS = new Map(Object.entries({ true: true, false: false, 1: true, 0: false }));
/** Go reads these as numbers too. */
const UNUSUAL_NUMBER = /^[+-]?(inf|[\d.]+[ep][+-]?\d+)$/i;

const hasAny = (type: Type): boolean => type.kind === "any" || memberTypes(type).some(hasAny);
const hasDefaults = (type: Type): boolean => "optional" in type || memberTypes(type).some(hasDefaults);

/** The type of the converted value, which no longer has defaults to apply. */
function withoutDefaults(type: Type): Type {
  if (!hasDefaults(type)) return type;
  if ("element" in type) return { ...type, element: withoutDefaults(type.element) };
  if (type.kind !== "object") return { kind: "tuple", items: memberTypes(type).map(withoutDefaults) };
  return {
    kind: "object",
    fields: new Map(Array.from(type.fields, ([name, field]) => [name, withoutDefaults(field)])),
  };
}

function toPrimitive(term: Term, type: Type): Term {
  const spelled = scalarText(term.value);
  if (spelled === undefined) return failure([shapeOf(term)]);
  if (!term.known) return typed(gap([term]), type);
  if (type.kind === "string") return plain(spelled, [term]);
  if (typeof term.value !== "string")
    return (typeof term.value === "boolean") === (type.kind === "bool") ? typed(term, type) : failure([term]);
  const fraction = type.kind === "number" ? parseFraction(spelled) : undefined;
  const value = type.kind === "bool" ? BOOLS.get(spelled) : fraction && shortestNumber(fraction, WRITTEN_BITS);
  if (value !== undefined) return plain(value, [term]);
  return type.kind === "number" && UNUSUAL_NUMBER.test(spelled) ? giveUp([term]) : failure([term]);
}

/** Converts the members of a collection, and finds the one type that an `any` in the element type stands for. */
function toElements(members: Term[], wanted: Type, from: Type): { members: Term[]; element: Type } | undefined {
  const converted = members.map((member) => convertTo(member, wanted));
  if (!hasAny(wanted) || converted.some(hasFailed)) return { members: converted, element: withoutDefaults(wanted) };
  const whenEmpty = wanted.kind === "any" && "element" in from ? from.element : withoutDefaults(wanted);
  const element = members.length === 0 ? whenEmpty : unify(converted.map(typeOf).filter((type) => type !== ANY));
  return element && { members: converted.map((member) => convertTo(member, element)), element };
}

function toMap(term: Term, type: Collection): Term {
  const fields = fieldsOf(term);
  const result =
    fields &&
    toElements(
      fields.map(([, field]) => field),
      type.element,
      typeOf(term),
    );
  if (!fields || !result) return failure([shapeOf(term)]);
  const converted = new Map(fields.map(([key, field], at) => [key, result.members[at] ?? field]));
  return typed(object(converted, [shapeOf(term)]), { kind: "map", element: result.element });
}

function toItems(term: Term, type: Collection): Term {
  if (!Array.isArray(term.value)) return failure([shapeOf(term)]);
  const items = type.kind === "set" ? itemsOf(term) : orderedItemsOf(term);
  if (!items) return typed(gap([term]), withoutDefaults(type));
  const result = toElements(items, type.element, typeOf(term));
  if (!result) return failure([term]);
  const { members, element } = result;
  if (type.kind === "set") return setOf(members, [shapeOf(term)], element);
  const converted = typed(list(members, [shapeOf(term)]), { ...type, element });
  const mayBecomeSet = type.kind === "sequence" && type.mayBeSet && typeOf(term).kind === "tuple" && members.length > 1;
  const wouldStay = (): boolean =>
    converted.known &&
    isInSetOrder(
      members.map(({ value }) => value),
      element,
    );
  return mayBecomeSet && !wouldStay() ? typed(giveUp([term]), type) : converted;
}

function toTuple(term: Term, types: Type[]): Term {
  const items = isSet(term) || typeOf(term).kind === "list" ? undefined : itemsOf(term);
  if (items?.length !== types.length) return failure([shapeOf(term)]);
  return list(
    items.map((item, at) => convertTo(item, types[at] ?? ANY)),
    [shapeOf(term)],
  );
}

function withKind(term: Term, mayBeMap: boolean | undefined): Term {
  const type = mayBeMap && typeOf(term);
  return type && type.kind === "object" ? typed(term, { ...type, mayBeMap }) : term;
}

function toObject(term: Term, type: ObjectType | DeclaredObject): Term {
  if (!isFields(term.value)) return failure([shapeOf(term)]);
  const optional = "optional" in type ? type.optional : undefined;
  const fields = new Map<string, Term>();
  for (const [name, fieldType] of type.fields) {
    const given =
      findChild(term, name) ?? (optional?.has(name) ? plain(null, [shapeOf(term)]) : failure([shapeOf(term)]));
    fields.set(name, convertTo((given.value === null && optional?.get(name)) || given, fieldType));
  }
  return withKind(object(fields, [shapeOf(term)]), type.mayBeMap);
}

/** What is left certain of a value that Terraform converts to a type that whyplan does not know. */
function toUnsure(term: Term): Term {
  const from = typeOf(term);
  if (typeof term.value === "string") return term;
  if (hasItems(from))
    return convertTo(term, from.kind === "list" ? { kind: "list", element: UNSURE } : sequenceType(UNSURE, true));
  const fields = fieldsOf(term)?.map(([key, field]): [string, Term] => [key, convertTo(field, UNSURE)]);
  return fields ? withKind(object(new Map(fields), [shapeOf(term)]), true) : typed(term, UNSURE);
}

/** Converts as Terraform does. Each member keeps its own history, and a value that does not fit gives a failure. */
export function convertTo(term: Term, type: Type): Term {
  if (type.kind === "any" || hasFailed(term)) return term;
  const from = typeOf(term);
  if (sameType(from, type) && !hasDefaults(type)) return term;
  if (term.value === null || isUnknown(term)) {
    if (isSure(from) && !hasDefaults(type) && !isConvertible(from, type)) return failure([term]);
    return typed(term, term.value !== null && hasAny(type) ? replaceAny(type) : withoutDefaults(type));
  }
  if (isPrimitive(type)) return toPrimitive(term, type);
  if (type.kind === "object") return toObject(term, type);
  if (type.kind === "tuple") return toTuple(term, type.items);
  if (!("element" in type)) return toUnsure(term);
  return type.kind === "map" ? toMap(term, type) : toItems(term, type);
}

/** An unknown value decides what `any` stands for only when it is known. */
function replaceAny(type: Type): Type {
  return "element" in type ? { ...type, element: UNSURE } : UNSURE;
}
