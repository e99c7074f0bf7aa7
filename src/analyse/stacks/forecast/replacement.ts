import { childOf, type Fields, isFields, UNKNOWN, type Value } from "../../../model/value.ts";
import { forcesNew } from "../../providers/force-new.ts";
import { setsOff, staleRows } from "../../providers/index.ts";

/* No provider publishes which arguments force a replacement. Only its own plan shows that. */

/** The built-in and utility resources, and the arguments of theirs that do. */
const FORCES_REPLACEMENT: [type: RegExp, argument: RegExp][] = [
  [/^terraform_data$/, /^triggers_replace$/],
  [/^null_resource$|^time_/, /^triggers$/],
  [/^random_|^local_(sensitive_)?file$|^tls_(private_key|cert_request)$/, /./],
];

/** What an object is called, where it lives and what it belongs to can seldom be changed in place. */
const OFTEN_FORCES_REPLACEMENT =
  /(^|_)(name|name_prefix|id|identifier|arn|zone|region|location|cidr_block|cidr_range|bucket|network|subnetwork|project|engine|namespace)$/;

/** The attributes that name an object. The others that its provider computes may well stay the same. */
const IDENTIFYING = /^(id|arn|self_link)$|_(id|arn)$|(^|_)(dns_name|endpoint|address|url|ip|fqdn)$/;

export type Replacement = "sure" | "possible" | "no";

export function replacementBy(type: string, names: string[]): Replacement {
  const forcing = FORCES_REPLACEMENT.find(([types]) => types.test(type))?.[1];
  if (forcing) return names.some((name) => forcing.test(name)) ? "sure" : "no";
  if (names.some((name) => forcesNew(type, name))) return "sure";
  return names.some((name) => OFTEN_FORCES_REPLACEMENT.test(name)) ? "possible" : "no";
}

/** The attributes that the provider works out again: all but the arguments, or only those that name the object. */
export function computedAttributes(values: Value, isArgument: (name: string) => boolean, all: boolean): string[] {
  const names = Object.keys(isFields(values) ? values : {});
  return names.filter((name) => !isArgument(name) && childOf(values, name) !== null && (all || IDENTIFYING.test(name)));
}

/** The attributes that follow from the changed arguments even in an update. */
export function followingAttributes(type: string, changed: Fields): Fields {
  if (type === "terraform_data") return Object.hasOwn(changed, "input") ? { output: changed.input ?? null } : {};
  const rows = staleRows(type).filter(
    (row) => !row.when && Object.keys(changed).some((name) => setsOff(row.trigger, name)),
  );
  const names = [...rows.flatMap((row) => row.attributes), ...(Object.hasOwn(changed, "tags") ? ["tags_all"] : [])];
  return Object.fromEntries(names.map((name) => [name, UNKNOWN]));
}
