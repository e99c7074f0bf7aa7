// Turns a schema, as `terraform providers schema -json` prints it, into facts that no provider has answered for yet.

/** @typedef {import("../../src/providers/facts/types.ts").Attributes} Attributes */

const FLAGS = {
  required: "required",
  optional: "optional",
  computed: "computed",
  sensitive: "sensitive",
  write_only: "writeOnly",
};

/** @type {(block: import("../provider-schemas.mjs").Block) => Attributes} */
function attributesFrom(block) {
  const attributes = Object.entries(block.attributes ?? {}).map(([name, attribute]) => {
    const { type, nested_type: inner } = attribute;
    const shape = inner
      ? { nested: { nesting: inner.nesting_mode, isBlock: false, attributes: attributesFrom(inner) } }
      : { type };
    const flags = Object.entries(FLAGS).filter(([flag]) => attribute[flag]);
    return [name, { ...shape, ...Object.fromEntries(flags.map(([, flag]) => [flag, true])) }];
  });
  const blocks = Object.entries(block.block_types ?? {}).map(([name, inner]) => [
    name,
    { nested: { nesting: inner.nesting_mode, isBlock: true, attributes: attributesFrom(inner.block) } },
  ]);
  return Object.fromEntries([...attributes, ...blocks]);
}

/** @type {(block: import("../provider-schemas.mjs").Block) => import("../../src/providers/facts/types.ts").TypeFacts} */
export function schemaFacts(block) {
  // The older SDK adds this `id` to every type. A plan's answer says so for certain, and overrules this.
  const legacy = Boolean(block.attributes?.id?.optional && block.attributes.id.computed);
  return { attributes: attributesFrom(block), answered: false, legacy, unknownOnUpdate: [], nullOnCreate: [] };
}
