// What a resource is called in plain words, from its type.
import { parseAddress } from "../../model/address.ts";
import { groupBy } from "../../model/collections.ts";
import type { Phrase } from "../answers.ts";
import { code, formatCount, say } from "../phrase.ts";

/** Their types say too little without the provider's name. */
const UTILITIES = /^(?:terraform|null|random|local|time|tls|archive|external|http|helm|github|vault)$/;
/** A service that the rest of the type makes plain. */
const UNSAID = /^(?:aws_(?:iam|cloudwatch|ec2|vpc(?=_security))|google_compute)_/;
const CAPITALS =
  /^(?:acl|acm|alb|ami|api|aws|cdn|cname|db|dns|ebs|ecr|ecs|efs|eip|eks|iam|ip|kms|lb|nat|rds|s3|ses|sns|sql|sqs|ssl|ssm|tls|txt|url|vpc|vpn|waf)$/;

const PROPER_NAMES = new Map(
  ["BigQuery", "CloudFront", "DynamoDB", "ElastiCache", "Lambda", "Route53"].map((name) => [name.toLowerCase(), name]),
);

function wordsOfType(type: string): string[] {
  const [provider = "", ...rest] = type.split("_");
  const words = UNSAID.test(type)
    ? type.replace(UNSAID, "").split("_")
    : UTILITIES.test(provider)
      ? [provider, ...rest]
      : rest;
  return (words.length > 0 ? words : [type])
    .filter((word) => !/^v\d$/.test(word))
    .map((word) => (CAPITALS.test(word) ? word.toUpperCase() : (PROPER_NAMES.get(word) ?? word)));
}

export function nounOf(address: string): string {
  const { resource } = parseAddress(address) ?? {};
  if (!resource) return "module";
  const noun = resource.type === "terraform_data" ? "resource" : wordsOfType(resource.type).join(" ");
  return resource.mode === "data" ? `${noun} data source` : noun;
}

export function counted(count: number, noun: string): string {
  if (count === 1)
    return `${/^(?:[aeio]|u(?!s)|[AEFHILMNORSX][A-Z\d])/.test(noun) && !noun.startsWith("NAT") ? "an" : "a"} ${noun}`;
  const nouns = /[^aeiou]y$/.test(noun)
    ? `${noun.slice(0, -1)}ies`
    : /(?:ss|x|ch|sh|us|alias)$/.test(noun)
      ? `${noun}es`
      : noun.replace(/s?$/, "s");
  return `${formatCount(count)} ${nouns}`;
}

/** `this` and `main` say nothing, so the module's name stands in for them. */
function shortName(address: string): string {
  const { modules = [], resource } = parseAddress(address) ?? {};
  const isGeneric = !resource || /^(?:this|main|default)$/.test(resource.name);
  const { name = address, key } = (isGeneric && modules.at(-1)) || resource || {};
  const ownKey = resource?.key ?? key;
  return typeof ownKey === "string" ? ownKey : name;
}

/** "a, b and c" */
export const joined = (items: Phrase[]): Phrase =>
  items.flatMap((item, at) => say`${at > 0 && (at === items.length - 1 ? " and " : ", ")}${item}`);

/** "the bucket `logs`, 3 queues and 4 other resources" */
export function thingsAt(addresses: string[], most: number): Phrase {
  const kinds = [...groupBy(addresses, nounOf)];
  const shown = kinds.length > most + 1 ? kinds.slice(0, most) : kinds;
  const rest = kinds.slice(shown.length).reduce((sum, [, alike]) => sum + alike.length, 0);
  const items = shown.map(([noun, [only = "", ...more]]) =>
    more.length > 0 ? say`${counted(more.length + 1, noun)}` : say`the ${noun} ${code(shortName(only))}`,
  );
  return joined(rest > 0 ? [...items, say`${counted(rest, "other resource")}`] : items);
}
