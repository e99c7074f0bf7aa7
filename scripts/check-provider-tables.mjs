// Checks every type and attribute in the provider tables against the real schemas. Needs `terraform` on PATH.
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";
import { attributesOf, loadProviderSchemas } from "./provider-schemas.mjs";

const TABLES = fileURLToPath(new URL("../src/providers/index.ts", import.meta.url));
const { knowledge } = (await runnerImport(TABLES, { configFile: false })).module;
const EXPOSURES = fileURLToPath(new URL("../src/providers/exposures.ts", import.meta.url));
const { exposures } = (await runnerImport(EXPOSURES, { configFile: false })).module;
const CONFLICTS = fileURLToPath(new URL("../src/providers/conflicts/index.ts", import.meta.url));
const { conflicts } = (await runnerImport(CONFLICTS, { configFile: false })).module;
const tables = { ...knowledge, ...conflicts, exposures };
const { types } = loadProviderSchemas();

/** @typedef {import("./provider-schemas.mjs").Attribute} Attribute */
/** @typedef {{ type: string, name?: string, test?: (attribute: Attribute) => string | false }} Use */

/**
 * The attribute of that dotted name. A block, or a field of an object type, is given as an attribute too.
 * @type {(type: string, name: string) => Attribute | undefined}
 */
function find(type, name) {
  for (const [known, attribute] of attributesOf(types.get(type))) {
    if (known === name) return attribute;
    if (known.startsWith(`${name}.`)) return {};
    const fields = name.startsWith(`${known}.`) ? name.slice(known.length + 1).split(".") : undefined;
    if (fields && hasField(attribute.type, fields)) return { computed: attribute.computed };
  }
  return undefined;
}

/** @type {(type: unknown, fields: string[]) => boolean} */
function hasField(type, fields) {
  if (type === "dynamic" || (type !== undefined && fields.length === 0)) return true;
  if (!Array.isArray(type)) return false;
  return type[0] === "object" ? hasField(type[1][fields[0]], fields.slice(1)) : hasField(type[1], fields);
}

const computed = (attribute) => !attribute.computed && "is not computed";
const settable = (attribute) => attribute.computed && !attribute.optional && "is not an argument";
const holding = (values) => (attribute) => {
  const expected = attribute.type === "bool" ? "boolean" : attribute.type;
  return values.some((value) => value !== null && typeof value !== expected) && `is a ${attribute.type}`;
};

/** @type {(from: string[], naming: Record<string, string[]>, to: string[]) => Use[]} */
function namingUses(from, naming, to) {
  return Object.entries(naming).flatMap(([name, targets]) => [
    ...from.map((type) => ({ type, name, test: settable })),
    ...to.flatMap((type) => targets.map((target) => ({ type, name: target }))),
  ]);
}

/** A type that ends in `*` is a pattern, which has no schema. */
const usesOfEach = (listed, names) =>
  listed.filter((type) => !type.endsWith("*")).flatMap((type) => names.map((name) => ({ type, name })));

/** For each kind of row, the attributes that it names. */
const USES = {
  ownership: (row) => [
    ...namingUses(row.children, row.link, [row.parent]),
    ...(row.forcedBy ? [{ type: row.parent, name: row.forcedBy, test: holding([true]) }] : []),
  ],
  stale: ({ type, attributes, trigger, when }) => [
    ...attributes.map((name) => ({ type, name, test: computed })),
    ...(trigger.anyOf ?? trigger.anyExcept).map((name) => ({ type, name, test: settable })),
    ...(when ? [{ type, name: when.attribute, test: when.is === "set" ? undefined : holding([when.is]) }] : []),
  ],
  stateful: ({ type, protections }) => [
    { type },
    // A feature is a setting of the provider, and not of the type.
    ...protections
      .filter(({ feature }) => !feature)
      .map(({ attribute, cases }) => ({
        type,
        name: attribute,
        test: holding(cases.flatMap((it) => it.values)),
      })),
  ],
  exposures: ({ type, attribute, opensWith, unless = [] }) => [
    { type, name: attribute, test: holding(typeof opensWith === "boolean" ? [opensWith] : []) },
    ...unless.map((name) => ({ type, name })),
  ],
  identities: ({ types, key, within, reusesIf, generator }) => usesOfEach(types, [key, ...within, reusesIf, generator]),
  claims: ({ owners, argument, members, link, when, listedBy = [] }) => [
    ...usesOfEach(owners, [argument, ...Object.values(link).flat()]),
    ...usesOfEach(members, [...Object.keys(link), when?.attribute, ...listedBy]),
  ],
  inUse: ({ types, heldAs, users }) => [...usesOfEach(types, heldAs), ...usesOfEach(users, [undefined])],
  lookups: (row) => namingUses([`data.${row.data}`], { ...row.by, ...row.narrowedBy }, row.managed),
};

/** @type {(use: Use) => string | false | undefined} */
function faultOf({ type, name, test }) {
  if (!types.has(type)) return `${type} does not exist`;
  if (name === undefined) return false;
  const attribute = find(type, name);
  const fault = attribute ? test?.(attribute) : "does not exist";
  return fault && `${type}.${name} ${fault}`;
}

const faults = new Set();
for (const [kind, usesOf] of Object.entries(USES)) {
  for (const row of tables[kind]) {
    const isLegacy = ({ type, name }) => row.legacy?.includes(type) || row.legacy?.includes(`${type}.${name}`);
    for (const fault of usesOf(row)
      .filter((use) => !isLegacy(use))
      .map(faultOf))
      if (fault) faults.add(`${kind}: ${fault}`);
  }
}

for (const fault of faults) console.error(fault);
const counts = Object.keys(USES).map((kind) => `${tables[kind].length} ${kind}`);
console.log(`Checked ${counts.join(", ")} rows: ${faults.size} faults.`);
process.exitCode = faults.size > 0 ? 1 : 0;
