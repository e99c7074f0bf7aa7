import type { Value } from "../../model/value.ts";

/** A type as a provider's schema spells it. */
export type SchemaType =
  | "string"
  | "number"
  | "bool"
  | "dynamic"
  | ["list" | "set" | "map", SchemaType]
  | ["object", Record<string, SchemaType>]
  | ["tuple", SchemaType[]];

/** What the provider planned when an argument differed. `varies`: it depends on the values. `ignore`: no change. */
export type Effect = "update" | "replace" | "varies" | "ignore";

/** An effect is missing where the provider gave no answer. */
interface Effects {
  /** From one value to another. */
  onChange?: Effect;
  /** From no value to a value. For nested objects, one more of them. */
  onAdd?: Effect;
  /** From a value to none. For nested objects, one fewer. */
  onRemove?: Effect;
  /** From some nested objects to none, where that differs from `onRemove`. */
  onEmpty?: Effect;
  /** From a value to one that is not known until apply. */
  onUnknown?: Effect;
  /** From no value to a wholly unknown one, where that differs from `onUnknown`. */
  onAddUnknown?: Effect;
  /** The resource's attributes that become unknown when this is updated, beside those of `unknownOnUpdate`. */
  makesUnknown?: string[];
  /** Those that became unknown in only some of the updates that were tried. */
  mayMakeUnknown?: string[];
  /** Those that become unknown too when this is unknown, as `tags_all` does with `tags`. */
  unknownWithIt?: string[];
  /** Those that get another known value when this is updated. */
  recomputes?: string[];
  /** Beside `varies`: `update` if any probe was one, since a replacement is then the exception. A guess. */
  usually?: "update" | "replace";
  /** The resource's boolean argument that decides an effect that `varies`: it replaces if true, or else updates. */
  replacesOnlyIf?: string;
  /**
   * Effects that hold in place of `varies`, provided that the resource's `argument` is configured with one of `values`.
   * Null or `[]` there stands for leaving it out. A log group's `retention_in_days` is ignored in one class only.
   */
  provided?: { argument: string; values: Value[]; effects: Effects };
}

export interface AttributeFacts extends Effects {
  /** Missing for a nested block or a nested attribute. */
  type?: SchemaType;
  nested?: { nesting: "single" | "group" | "list" | "set" | "map"; isBlock: boolean; attributes: Attributes };
  required?: true;
  optional?: true;
  /** On a block: a create without it leaves it unknown. */
  computed?: true;
  sensitive?: true;
  writeOnly?: true;
  /** What is planned when the configuration does not set it. */
  default?: Value;
  /** The stored values for which leaving it out plans no change. `onRemove` is for the others. */
  ignoredWhenUnset?: Value[];
  /** A create leaves it known although nothing sets it, with a value that comes from other arguments or settings. */
  derived?: true;
  /** How two strings are compared, if not exactly. `policy`: as IAM policies. `trimmed`: without outer white space. */
  comparedAs?: "json" | "policy" | "caseless" | "trimmed";
  /**
   * Other differences that the provider overlooks. `pathBeforeName`: a stored link and its last part. `hostBeforePath`:
   * a stored link and its path from `projects/`.
   */
  alsoIgnores?: ("innerSpace" | "finalDot" | "pathBeforeName" | "hostBeforePath")[];
  /** The provider plans another value than the configured one, such as its digest. */
  rewritten?: true;
}

export type Attributes = Record<string, AttributeFacts>;

export interface TypeFacts {
  attributes: Attributes;
  /** The provider went through all the probes of this type. Without that, only the schema can be relied on. */
  answered: boolean;
  /** Built on the older SDK, which takes null and a type's empty value for the same. */
  legacy: boolean;
  /** The attributes that every update makes unknown. */
  unknownOnUpdate: string[];
  /** Attributes that an update makes unknown only while this boolean argument is true, whichever list names them. */
  unknownOnlyIf?: Record<string, string>;
  /** The attributes that a create without them leaves null, although the schema says that they are computed. */
  nullOnCreate: string[];
}
