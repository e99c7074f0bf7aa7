// Reads that search by tags, filters or a prefix, rather than ask for one name.

import { namesIn, textsAt } from "../language/attributes.ts";
import type { Path } from "../model/path.ts";
import { childOf, isEmpty, scalarText, type Value, valueAt } from "../model/value.ts";

/** The attribute has to fit one of the patterns, in which `*` stands for any text. */
export interface Criterion {
  path: Path;
  patterns: string[];
}

const LISTS = new Map([
  ["aws_ssm_parameters_by_path", "aws_ssm_parameter"],
  ["aws_subnet_ids", "aws_subnet"],
]);
const FILTERED = new Map([
  ["group-name", "name"],
  ["cidr", "cidr_block"],
  ["launch-template-name", "name"],
]);
/** Arguments and filters that say how to search, or that whatever is in use passes. */
const NO_CRITERION = /^(?:region|timeouts|recursive|with_decryption|most_recent)$|state|status/;

/** The type whose objects a data source lists, going by its name: `aws_subnets` lists `aws_subnet`. */
export function listedType(dataType: string): string | undefined {
  return LISTS.get(dataType) ?? (dataType.endsWith("s") ? dataType.replace(/ies$/, "ys").slice(0, -1) : undefined);
}

const tagPath = (key: string): Path => ["tags_all", key];

function filterCriteria(filters: Value | undefined): Criterion[] {
  return (Array.isArray(filters) ? filters : []).flatMap((filter) => {
    const [name = ""] = textsAt(filter, ["name"]);
    const patterns = textsAt(filter, ["values"]);
    if (name.startsWith("tag:")) return [{ path: tagPath(name.slice("tag:".length)), patterns }];
    return NO_CRITERION.test(name) ? [] : [{ path: [FILTERED.get(name) ?? name.replaceAll("-", "_")], patterns }];
  });
}

/** Only an expression made of plain text, anchors and `.*` is understood. One from a plan is never run. */
function patternsOf(regex: string): string[] {
  const pattern = `*${regex}*`.replaceAll(".*", "*").replace(/^\*\^/, "").replace(/\$\*$/, "");
  return /^[\w*/@=,-]+$/.test(pattern) && !/[^.]\*/.test(regex) ? [pattern] : [];
}

/** An argument that means nothing here gives a criterion that nothing meets. */
export function criteriaOf(given: Value): Criterion[] {
  return namesIn(given).flatMap((name): Criterion[] => {
    const value = childOf(given, name);
    const text = scalarText(value);
    if (isEmpty(value) || NO_CRITERION.test(name)) return [];
    if (name === "filter") return filterCriteria(value);
    if (name.endsWith("tags"))
      return namesIn(value).map((key) => ({ path: tagPath(key), patterns: [scalarText(childOf(value, key)) ?? ""] }));
    if (name === "path") return [{ path: ["name"], patterns: [`${text?.replace(/\/$/, "")}/*`] }];
    if (name === "prefix") return [{ path: ["key"], patterns: [`${text}*`] }];
    if (name === "name_regex") return [{ path: ["name"], patterns: patternsOf(text ?? "") }];
    const prefixed = /(name|path)_prefix$/.exec(name)?.[1];
    return [prefixed ? { path: [prefixed], patterns: [`${text}*`] } : { path: [name], patterns: text ? [text] : [] }];
  });
}

/** Older providers have no `tags_all`, and it is unknown while any one tag is. */
export function textAt(object: Value | undefined, path: Path): string | undefined {
  const own = path[0] === "tags_all" ? scalarText(valueAt(object, ["tags", ...path.slice(1)])) : undefined;
  return own ?? scalarText(valueAt(object, path));
}

function fits(pattern: string, text: string): boolean {
  const [head = "", ...parts] = pattern.split("*");
  const tail = parts.pop();
  if (tail === undefined) return text === head;
  return text.startsWith(head) && text.endsWith(tail) && parts.every((part) => text.includes(part));
}

export function meets(object: Value | undefined, criteria: Criterion[]): boolean {
  const meetsOne = ({ path, patterns }: Criterion): boolean => {
    const text = textAt(object, path);
    return text !== undefined && patterns.some((pattern) => fits(pattern, text));
  };
  return !isEmpty(object) && criteria.every(meetsOne);
}
