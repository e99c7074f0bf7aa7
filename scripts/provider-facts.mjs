// Regenerates the provider facts. Needs `terraform` on PATH.
import { writeFileSync } from "node:fs";
import { pack } from "./provider-facts/pack.mjs";
import { schemaFacts } from "./provider-facts/schema.mjs";
import { loadProviderSchemas } from "./provider-schemas.mjs";

const OUTPUT = new URL("../src/analyse/providers/facts/facts.generated.json", import.meta.url);

const { versions, types } = loadProviderSchemas();
writeFileSync(OUTPUT, pack(versions, new Map([...types].map(([key, block]) => [key, schemaFacts(block)]))));
