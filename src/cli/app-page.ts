import { readFileSync } from "node:fs";
import { systemRefusal } from "./output.ts";

/** From `dist/node/cli`, where this code runs. */
const APP = "../../index.html";

export function appHtml(): string {
  try {
    return readFileSync(new URL(APP, import.meta.url), "utf8");
  } catch (error) {
    throw systemRefusal("read the app, dist/index.html", error, "Run npm run build, or install whyplan again.");
  }
}
