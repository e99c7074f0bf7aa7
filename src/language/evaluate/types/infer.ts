import { remember } from "../../../model/collections.ts";
import { ExactNumber, isFields, Unknown, type Value, valueAt } from "../../../model/value.ts";
import { collectionKind } from "../../../providers/collection-kinds.ts";
import { type Core, coreOf, type Reading, type Term } from "../term.ts";
import { ANY, BOOL, isPrimitive, NUMBER, STRING, sameType, sequenceType, setType, type Type, UNSURE } from "./type.ts";
import { unify } from "./unify.ts";

const inferred = new WeakMap<Core, Type>();
const storedTypes = new WeakMap<object, Type>();

function scalarType(value: Value | undefined): Type | undefined {
  if (typeof value === "string") return STRING;
  if (typeof value === "boolean") return BOOL;
  return typeof value === "number" || value instanceof ExactNumber ? NUMBER : undefined;
}

function fieldTypes<Field>(fields: Iterable<[string, Field]>, typeOfField: (field: Field) => Type): Map<string, Type> {
  return new Map(Array.from(fields, ([name, field]) => [name, typeOfField(field)]));
}

/** The type of a value as it is written in HCL, JSON or YAML. */
function writtenType(value: Value): Type {
  if (Array.isArray(value)) return { kind: "tuple", items: value.map(writtenType) };
  if (isFields(value)) return { kind: "object", fields: fieldTypes(Object.entries(value), writtenType) };
  return scalarType(value) ?? (value === null ? ANY : UNSURE);
}

/** As much of a type as a value in a plan shows. */
export function storedType(value: Value): Type {
  if (isFields(value)) {
    const fields = (): Map<string, Type> => fieldTypes(Object.entries(value), storedType);
    return remember(storedTypes, value, () => ({ kind: "object", fields: fields(), mayBeMap: true }));
  }
  if (!Array.isArray(value)) return scalarType(value) ?? UNSURE;
  return remember(storedTypes, value, () => {
    const types = value.map(storedType).filter((type) => type !== UNSURE);
    const [first = UNSURE] = types;
    // Primitives of different types show a tuple, whose items must not be taken for strings.
    const isMixed = isPrimitive(first) && !types.every((type) => sameType(type, first));
    return sequenceType((types.length > 0 && !isMixed && unify(types)) || UNSURE, true);
  });
}

function readType({ resource: { instance }, path }: Reading, value: Value): Type {
  const [name] = path;
  const isMissing = value === null || value instanceof Unknown;
  if (isMissing && path.length === 1 && (name === "id" || name === "arn")) return STRING;
  // A provider's attribute keeps its type, so the old value shows it. Those of `terraform_data` can take any type.
  const type = storedType(
    isMissing && instance.provider !== "terraform" ? (valueAt(instance.before, path) ?? null) : value,
  );
  const kind = path.length === 1 ? collectionKind(instance.mode, instance.type, String(name)) : undefined;
  return kind ? { kind, element: type.kind === "sequence" ? type.element : UNSURE } : type;
}

function inferType(core: Core): Type {
  switch (core.kind) {
    case "read":
      return readType(core, core.value);
    case "object":
      return { kind: "object", fields: fieldTypes(core.fields, typeOf) };
    case "list": {
      const items = core.items.map(typeOf);
      return core.isSet ? setType(unify(items) ?? UNSURE) : { kind: "tuple", items };
    }
    default:
      return writtenType(core.value);
  }
}

export function typeOf(term: Term): Type {
  const core = coreOf(term);
  return core.type ?? scalarType(core.value) ?? remember(inferred, core, () => inferType(core));
}
