// Regenerates the table of which attributes are lists and which are sets. Needs `terraform` on PATH.
import { writeFileSync } from "node:fs";
import { loadProviderSchemas } from "./provider-schemas.mjs";

const OUTPUT = new URL("../src/analyse/providers/collection-kinds.generated.json", import.meta.url);
const PROVIDERS = "aws azurerm google helm kubernetes local null random time tls".split(" ");

/**
 * The top-level attributes that hold strings or numbers in this kind of collection.
 * @type {(block: import("./provider-schemas.mjs").Block, kind: string) => string}
 */
function namesOf(block, kind) {
  return Object.entries(block.attributes ?? {})
    .filter(([, { type }]) => Array.isArray(type) && type[0] === kind && typeof type[1] === "string")
    .map(([name]) => name)
    .join(" ");
}

const { versions, types } = loadProviderSchemas(PROVIDERS);
const lines = [...types.keys()].sort().flatMap((type) => {
  const names = ["list", "set"].map((kind) => namesOf(types.get(type), kind));
  return names.some(Boolean) ? [`    ${JSON.stringify(type)}: ${JSON.stringify(names)}`] : [];
});
writeFileSync(
  OUTPUT,
  `{\n  "providers": ${JSON.stringify(versions)},\n  "listsAndSets": {\n${lines.join(",\n")}\n  }\n}\n`,
);
console.log(`${lines.length} of ${types.size} types have lists or sets.`);
