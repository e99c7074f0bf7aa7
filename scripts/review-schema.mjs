// Writes docs/review.schema.json from the one definition of the format. With --print, prints it instead.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import { runnerImport } from "vite";
import { root } from "./run.mjs";

const { module } = await runnerImport(join(root, "src/model/review.ts"));
const { $schema, ...shape } = toJsonSchema(module.ReviewSchema, {
  ignoreActions: ["readonly"],
  definitions: module.SHARED_PARTS,
});
const title = `whyplan Review, version ${module.FORMAT_VERSION}`;
const text = `${JSON.stringify({ $schema, title, ...shape }, null, 2)}\n`;

if (process.argv.includes("--print")) process.stdout.write(text);
else writeFileSync(join(root, "docs/review.schema.json"), text);
