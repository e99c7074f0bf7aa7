// Regenerates the table of attributes that providers declare sensitive or write-only. Needs `terraform` on PATH.
import { writeFileSync } from "node:fs";
import { attributesOf, loadProviderSchemas } from "./provider-schemas.mjs";

const OUTPUT = new URL("../src/analyse/providers/sensitive.generated.json", import.meta.url);

/** @type {(block: import("./provider-schemas.mjs").Block) => string[]} */
function sensitiveNames(block) {
  const names = [...attributesOf(block)].filter(([, it]) => it.sensitive || it.write_only).map(([name]) => name);
  return names.filter((name) => !names.some((outer) => name.startsWith(`${outer}.`))).sort();
}

const { versions, types } = loadProviderSchemas();
const lines = [...types.keys()].sort().flatMap((type) => {
  const names = sensitiveNames(types.get(type));
  return names.length > 0 ? [`    ${JSON.stringify(type)}: ${JSON.stringify(names)}`] : [];
});
writeFileSync(
  OUTPUT,
  `{\n  "providers": ${JSON.stringify(versions)},\n  "attributes": {\n${lines.join(",\n")}\n  }\n}\n`,
);
console.log(`${lines.length} of ${types.size} types have sensitive attributes.`);
