// Made-up values for each argument, corrected by what the provider's validation says of them.
import { NIL_UUID } from "./offline.mjs";
import { objectOf } from "./values.mjs";

const MOST_CHOICES = 8;
const three = (make) => [1, 2, 3].map(make);
const WORDS = ["alpha", "bravo", "charlie"];

export const policyOf = (action) =>
  JSON.stringify({ Statement: [{ Action: action, Effect: "Allow", Resource: "*" }], Version: "2012-10-17" });
export const POLICIES = three((n) => policyOf(`s3:Action${n}`));

/** Each form of text: the names that suggest it, the errors that ask for it, and its values. */
const FORMS = [
  [/(^|_)arns?$/, /\bARN\b/i, three((n) => `arn:aws:iam::123456789012:role/name${n}`)],
  [/(^|_)(policy|json|document)$/, /JSON/i, POLICIES],
  [/ipv6.*cidr|cidr.*ipv6/, /IPv6/, three((n) => `2001:db8:${n}::/56`)],
  [/cidr|address_(space|prefix)/, /CIDR/i, three((n) => `10.${n}.0.0/16`)],
  [/(^|_)ip(_address)?(es|s)?$/, /\bIP(v4)?\b/i, three((n) => `10.1.0.${n}`)],
  [/(tenant|object|principal|client|subscription)_id$/, /[UG]UID/i, three((n) => NIL_UUID.replace(/0$/, n))],
  [/account_id$/, /account ID/i, three((n) => `12345678901${n}`)],
  [/(^|_)ur[li]s?$/, /\bur[li]\b|to have a host/i, WORDS.map((word) => `https://${word}.invalid/path`)],
  [
    /rfc3339|_at$|timestamp$|(creat|updat|modifi)\w*_(time|date|on)$/,
    /RFC ?3339/i,
    three((n) => `203${n}-01-01T00:00:00Z`),
  ],
  [/^$/, /ISO ?8601/i, three((n) => `PT${5 * n}M`)],
  [/^(create|read|update|delete|default)$/, /duration/i, three((n) => `${600 * n}s`)],
  [/^$/, /ddd:hh24/, three((n) => `mon:0${n}:00-mon:0${n}:45`)],
  [/base64/, /base-?64/i, WORDS.map((word) => btoa(word))],
  [/email/, /e-?mail/i, WORDS.map((word) => `${word}@example.invalid`)],
  [/^$/, /as (a )?bool|'true' or 'false'/i, ["true", "false"]],
  [/^$/, /as (an? )?(int|float)|integer|ParseInt|quantit/i, ["10", "20", "5"]],
];
const PLACES = {
  aws: { region: ["us-east-1", "us-west-2", "eu-west-1"], availability_zone: ["us-east-1a", "us-east-1b"] },
  azurerm: { location: ["westeurope", "northeurope", "eastus"] },
  google: {
    region: ["us-central1", "us-east1", "europe-west1"],
    location: ["us-central1", "us-east1", "europe-west1"],
    zone: ["us-central1-a", "us-central1-b"],
    project: ["own-project", "other-project"],
    member: WORDS.map((word) => `user:${word}@example.invalid`),
    members: WORDS.map((word) => `user:${word}@example.invalid`),
    policy_data: WORDS.map((word) => JSON.stringify({ bindings: [{ members: ["allUsers"], role: `roles/${word}` }] })),
  },
};

function textsFor(name, provider) {
  const place = Object.hasOwn(PLACES[provider] ?? {}, name) && PLACES[provider][name];
  return place || FORMS.find(([names]) => names.test(name))?.[2] || WORDS;
}

/** Values of a type. A collection changes its element, and then grows. An object changes one field at a time. */
function samplesOf(type, scalars, provider) {
  if (type === "dynamic") return WORDS.map((word) => [Buffer.from('"string"'), word]);
  if (type === "bool") return typeof scalars[0] === "boolean" ? scalars : [true, false];
  if (type === "number") return typeof scalars[0] === "number" ? scalars : [10, 20, 5];
  if (type === "string") return scalars.map(String);
  const [kind, inner] = type;
  if (kind === "tuple") return [inner.map((it) => samplesOf(it, scalars, provider)[0])];
  if (kind === "object") {
    const fields = Object.entries(inner).map(([name, it]) => [name, samplesOf(it, textsFor(name, provider), provider)]);
    const first = Object.fromEntries(fields.map(([name, values]) => [name, values[0]]));
    return [first, ...fields.map(([name, values]) => ({ ...first, [name]: values[1] ?? values[0] }))];
  }
  const elements = samplesOf(inner, scalars, provider);
  const groups = [...elements.slice(0, inner[0] === "object" ? undefined : 2).map((it) => [it]), elements.slice(0, 2)];
  return groups.map((group) => (kind === "map" ? Object.fromEntries(group.map((it, at) => [`key${at}`, it])) : group));
}

export function useScalars(node, scalars, provider) {
  node.scalars = scalars;
  node.samples = samplesOf(node.schema.type, scalars, provider);
}

export function guessSamples(node, provider) {
  useScalars(node, textsFor(node.name, provider), provider);
  return node.samples;
}

/** The values that an error says an argument may have. */
function scalarsAskedBy(text) {
  const list = /(?:one of|Valid values|Valid Values|following values)[^[]{0,12}\[(.*?)\]/s.exec(text)?.[1];
  if (list) {
    const quoted = [...list.matchAll(/"([^"]*)"/g)].map(([, choice]) => choice);
    const choices = (quoted.length > 0 ? quoted : list.split(/,? /)).filter((it) => it && !/UNSPECIFIED/.test(it));
    if (choices.length === 0) return undefined;
    return choices.slice(0, MOST_CHOICES).map((it) => (quoted.length === 0 && /^-?\d+$/.test(it) ? Number(it) : it));
  }
  const azureId = /Expected a.*?ID that matched.*?> (\/\S+)/s.exec(text)?.[1];
  if (azureId) return three((n) => `${azureId}${n}`);
  if (/length|characters/.test(text)) return undefined;
  const [, low, high] = /(?:range \(|between )(-?[\d.]+)(?: - | and )(-?[\d.]+)/.exec(text) ?? [];
  if (low) return [...new Set([Math.ceil((Number(low) + Number(high)) / 2), Number(high), Number(low)])];
  const least = /at least \(?(\d+)/.exec(text)?.[1];
  if (least) return [2 * least, 3 * least, 1 * least];
  return FORMS.find(([, errors]) => errors.test(text))?.[2];
}

/** An error's path ends at the first set on its way, so the text must name the argument from there. */
function culpritsOf({ text, path }, arguments_) {
  const start = path.join(".");
  const exact = arguments_.get(start);
  if (exact?.isLeaf) return [exact];
  const spelt = text.replace(/\[(\d+|Value\(.*?\))\](?=\.[a-z]|\s)/g, "").replace(/\.\d+(?=\.|\b)/g, "");
  const beneath = exact ? exact.probed : [...arguments_.values()];
  return beneath.filter(
    (node) => node.isLeaf && spelt.includes(node.path) && new RegExp(`\\b${node.path}(?![\\w.])`).test(spelt),
  );
}

/** A made-up value of a computed attribute must fit too. Returns whether the errors told of a better one. */
export function learnComputed(root, errors, provider) {
  const learnt = errors.filter(({ text, path }) => {
    const names = path.length > 0 ? path : (/Path: (\S+)/.exec(text)?.[1].match(/[a-z]\w*/g) ?? []);
    const node = names.reduce((parent, name) => parent?.children.find((it) => it.name === name), root);
    const scalars = node?.isLeaf && node.schema.computed && scalarsAskedBy(text);
    if (!scalars || String(scalars) === String(node.scalars)) return false;
    useScalars(node, scalars, provider);
    return true;
  });
  return learnt.length > 0;
}

/** Validates a configuration with every argument, and then each argument that conflicts with another on its own. */
export async function learnSamples(asker, provider) {
  const { root } = asker;
  const arguments_ = new Map(root.probed.map((node) => [node.path, node]));
  for (const node of arguments_.values()) if (node.isLeaf) guessSamples(node, provider);
  const conflicting = new Set();
  const learn = async (wants) => {
    for (const error of await asker.validate(objectOf(root, wants))) {
      if (/conflicts with|only one of `/.test(error.text)) {
        const node = arguments_.get(error.path.join("."));
        if (node) conflicting.add(node);
        continue;
      }
      const scalars = scalarsAskedBy(error.text);
      for (const node of scalars ? culpritsOf(error, arguments_) : []) {
        if (node.isChoice) continue;
        node.isChoice = /one of|valid values/i.test(error.text);
        useScalars(node, scalars, provider);
      }
    }
  };
  await learn(() => true);
  for (const node of conflicting) {
    if (node.schema.type !== "bool") await learn((it) => node.line.includes(it) || it.line.includes(node));
  }
}
