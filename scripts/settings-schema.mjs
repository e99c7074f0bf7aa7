// Writes docs/settings.schema.json from the one definition of `.whyplan.yml`. With --print, prints it instead.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import { runnerImport } from "vite";
import { root } from "./run.mjs";

const { module } = await runnerImport(join(root, "src/open/settings/schema.ts"));
const { $schema, ...shape } = toJsonSchema(module.SettingsSchema, { ignoreActions: ["check"] });
const text = `${JSON.stringify({ $schema, title: "whyplan team settings", ...shape }, null, 2)}\n`;

if (process.argv.includes("--print")) process.stdout.write(text);
else writeFileSync(join(root, "docs/settings.schema.json"), text);
