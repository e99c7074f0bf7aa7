// Finds the strings that a provider takes for the same although they are spelt differently.
import { grow } from "./priors.mjs";
import { POLICIES, policyOf } from "./samples.mjs";
import { same, valueAt } from "./values.mjs";

const otherCase = (text) => (text === text.toUpperCase() ? text.toLowerCase() : text.toUpperCase());
const RESPELLINGS = {
  caseless: otherCase,
  trimmed: (text) => `${text}\n`,
  finalDot: (text) => `${text}.`,
  innerSpace: (text) => `${text.slice(0, 1)} ${text.slice(1)}`,
};
const reordered = (json) => JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(json)).reverse()), null, 2);

/** Notes on each argument what each other spelling did, under that spelling's name. */
export async function compareSpellings(experiment, full, leaves) {
  const { asker } = experiment;
  const isCompared = ({ schema, seen, line }) =>
    schema.type === "string" && seen.onChange && !seen.onChange.has("ignore") && line[0].name !== "timeouts";
  const isInSet = (node) => node.line.some((step) => step.nesting === "set");
  // In a set, each argument that replaces would take a plan of its own for each spelling.
  const strings = leaves.filter((node) => isCompared(node) && !(isInSet(node) && node.seen.onChange.has("replace")));
  const respell = async (from, kind, nodes, respelt) => {
    const probes = nodes.map((node) => ({ node, kind, value: respelt(valueAt(from.config, node)) }));
    await experiment.together(
      from,
      probes.filter(({ node, value }) => !same(value, valueAt(from.config, node))),
    );
  };
  const holdingText = async (nodes, text) => {
    const edits = nodes.filter((node) => valueAt(full.config, node) !== text).map((node) => ({ node, value: text }));
    const settled = await grow(asker, full, edits);
    return [settled, nodes.filter((node) => valueAt(settled.config, node) === text)];
  };

  // The framework has no way to suppress a difference but a plan modifier, and its typed strings refuse most text.
  const isFree = (node) => !node.isChoice && (node.samples[0] === "alpha" || node.samples[0].startsWith("{"));
  const plain = asker.legacy ? strings : strings.filter((node) => node.samples[0] === "alpha");
  const cased = asker.legacy ? leaves.filter(isCompared) : plain;
  await respell(
    full,
    "caseless",
    cased.filter((node) => !/^[[{]/.test(node.samples[0])),
    RESPELLINGS.caseless,
  );
  const free = asker.legacy ? plain.filter(isFree) : [];
  await respell(full, "trimmed", free, RESPELLINGS.trimmed);
  if (/dns|route53|domain|cert/.test(asker.type)) await respell(full, "finalDot", free, RESPELLINGS.finalDot);
  await respell(
    full,
    "innerSpace",
    plain.filter((node) => node.seen.caseless?.has("ignore") && !node.isChoice),
    RESPELLINGS.innerSpace,
  );

  const isJson = (node) => valueAt(full.config, node).startsWith("{");
  const [withJson, texts] = await holdingText(
    strings.filter((node) => free.includes(node) && !isJson(node) && !/(name|_id|prefix)$/.test(node.name)),
    POLICIES[0],
  );
  const documents = [...texts, ...strings.filter(isJson)];
  await respell(withJson, "json", documents, reordered);
  const policies = documents.filter(
    (node) => node.seen.json?.has("ignore") && valueAt(withJson.config, node) === POLICIES[0],
  );
  await respell(withJson, "policy", policies, () => policyOf(["s3:Action1"]));
  // An argument that cannot parse the made-up document may ignore any change to it.
  await respell(
    withJson,
    "otherJson",
    documents.filter((node) => node.seen.json?.has("ignore")),
    (text) => (text === POLICIES[0] ? POLICIES[1] : text),
  );

  if (!asker.type.startsWith("google_")) return;
  const link = "https://www.googleapis.com/compute/v1/projects/own-project/global/things/alpha";
  const [withLinks, links] = await holdingText(
    strings.filter((node) => node.samples[0] === "alpha"),
    link,
  );
  await respell(withLinks, "pathBeforeName", links, () => "alpha");
  await respell(withLinks, "hostBeforePath", links, () => link.slice(link.indexOf("projects/")));
}
