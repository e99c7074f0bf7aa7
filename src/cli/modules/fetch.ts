import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lazy } from "../../model/collections.ts";
import type { Plan } from "../../model/plan.ts";
import { INSTALLED_MODULES } from "../../read/source/manifest.ts";
import { sourcesIn } from "../files.ts";
import { addressOf, type Call } from "./address.ts";
import { type Download, downloadsIn } from "./installed.ts";

const TIME_LIMIT_SECONDS = 120;
const CALL_NAME = "earlier";

const scratch = lazy(() => {
  const folder = mkdtempSync(join(tmpdir(), "whyplan-modules-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
});

/** Has Terraform or OpenTofu download one module, with the user's own credentials. A text says why that failed. */
export function fetched({ source, version }: Call, tool: Plan["tool"]): Download | string {
  const cwd = mkdtempSync(join(scratch(), "module-"));
  writeFileSync(join(cwd, "main.tf.json"), JSON.stringify({ module: { [CALL_NAME]: { source, version } } }));
  const { TF_DATA_DIR: _, ...env } = process.env;
  for (const program of tool === "opentofu" ? ["tofu", "terraform"] : ["terraform", "tofu"]) {
    const options = { cwd, env: { ...env, GIT_TERMINAL_PROMPT: "0" }, timeout: TIME_LIMIT_SECONDS * 1000 };
    const { error, stderr } = spawnSync(program, ["get", "-no-color"], { ...options, encoding: "utf8" });
    if (error && "code" in error && error.code === "ENOENT") continue;
    // Terraform records nothing if it finds fault with the call, which lacks the module's inputs, but the files are there.
    const top = join(cwd, INSTALLED_MODULES, CALL_NAME);
    const isThere = !error && sourcesIn(join(top, addressOf(source).folder));
    const download = downloadsIn(cwd).find((one) => one.top === top) ?? (isThere ? { top } : undefined);
    // The lines after an error's title may quote the address, with a login in it.
    const title = /^\W*Error: ([\w ,'-]+)$/m.exec(stderr ?? "")?.[1];
    const reason = error ? `took more than ${TIME_LIMIT_SECONDS} seconds` : title ? `said "${title}"` : "failed";
    return download ?? `${program} get ${reason}`;
  }
  return "neither terraform nor tofu is on the PATH";
}
