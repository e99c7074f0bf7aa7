// Builds the library and the CLI with all that they use, so that the package needs no dependencies.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { dataApart, PARTS } from "./parts.mjs";
import { fail, root, succeeds } from "./run.mjs";

const OUT = process.env.WHYPLAN_OUT ?? join(root, "dist/node");
const PLAN = "fixtures/aws/shop-pr";
/** V8 compiles a function when it is first called, so these runs decide which are kept compiled. */
const WARM_UPS = [
  ["explain", `${PLAN}/plan.json`, "--format", "json"],
  ["explain", `${PLAN}/plan.tfplan`, "--source", `${PLAN}/after`, "--before", `${PLAN}/before`, "--format", "markdown"],
  ["preview", `${PLAN}/plan.tfplan`, "--source", `${PLAN}/before`],
  ["explain", "public/examples/terraform.tfstate"],
];

function bundle(outDir, input, output, plugins = []) {
  return build({
    plugins,
    configFile: false,
    root,
    publicDir: false,
    logLevel: "warn",
    ssr: { noExternal: true },
    // This build of the YAML library is made of ES modules, so it loads faster and what is unused is left out.
    resolve: { alias: { yaml: join(root, "node_modules/yaml/browser/index.js") } },
    build: {
      ssr: true,
      minify: !process.env.WHYPLAN_DEBUG,
      target: "node20",
      outDir,
      emptyOutDir: false,
      // The HCL parser's loader has an `eval` on a path that is never taken.
      rolldownOptions: { input, output, checks: { eval: false }, preserveEntrySignatures: "strict" },
    },
  });
}

const data = new Map();
rmSync(OUT, { recursive: true, force: true });
await Promise.all([
  bundle(
    OUT,
    { whyplan: "src/cli/launch.ts", library: "src/library.ts" },
    { entryFileNames: "[name].js", chunkFileNames: "part-[name].js" },
  ),
  bundle(join(OUT, "cli"), { main: "src/cli/main.ts" }, PARTS, [dataApart(data)]),
]);
for (const [name, text] of data) writeFileSync(join(OUT, "cli", name), text);

const quietly = { env: { ...process.env, WHYPLAN_KEEP_COMPILED: "1" }, stdio: ["ignore", "ignore", 2] };
for (const args of WARM_UPS)
  if (!succeeds(process.execPath, [join(OUT, "whyplan.js"), ...args], quietly)) fail("The built CLI does not run.");
