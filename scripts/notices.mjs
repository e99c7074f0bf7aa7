import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

const read = (...path) => readFileSync(join(root, ...path), "utf8");
const manifestOf = (name) => JSON.parse(read("node_modules", name, "package.json"));

const IMPORT = /(?:from|import|url)\s*\(?["']?((?:@[\w.-]+\/)?[\w-][\w.-]*)[/"']/g;
/** Only this package's WebAssembly is bundled, and nothing that it depends on. */
const DATA_ONLY = "@tree-sitter-grammars/tree-sitter-hcl";

/** These name their licence, but do not ship its text. */
const STATED_IN_MANIFEST = new Set(["clean-git-ref", "diff3", "minimisted"]);

/** The packages that the product's source imports, and those that they depend on. */
function bundledPackages() {
  const declared = JSON.parse(read("package.json")).devDependencies;
  const sources = readdirSync(join(root, "src"), { recursive: true }).filter((path) =>
    /(?<!\.test)\.(tsx?|css)$/.test(path),
  );
  const imported = sources.flatMap((path) => [...read("src", path).matchAll(IMPORT)].map(([, name]) => name));
  const names = new Set(imported.filter((name) => Object.hasOwn(declared, name)));
  for (const name of names) {
    if (name !== DATA_ONLY) for (const needed of Object.keys(manifestOf(name).dependencies ?? {})) names.add(needed);
  }
  return [...names].filter((name) => existsSync(join(root, "node_modules", name))).sort();
}

function packageNotice(name) {
  const { version, license, author } = manifestOf(name);
  const files = readdirSync(join(root, "node_modules", name)).filter((file) =>
    /^(licen[cs]e|copying|notice)/i.test(file),
  );
  const texts = files.map((file) => read("node_modules", name, file).trim());
  if (texts.length === 0 && !STATED_IN_MANIFEST.has(name))
    throw new Error(`${name} comes with no licence file. Add its notice in scripts/notices.mjs.`);
  if (texts.length === 0) texts.push(`By ${author}, under the licence at https://spdx.org/licenses/${license}.html`);
  if (name === "diff3") texts.push(read("node_modules/diff3/diff3.js").match(/^(\/\/.*\n)+/)[0]);
  return `${name} ${version} (${license})\n\n${texts.join("\n\n")}`;
}

export function notices() {
  const own = `whyplan\n\n${read("LICENSE")}\nIt is built with the following software and fonts, each under its own licence.`;
  const sections = [own, ...bundledPackages().map(packageNotice)];
  return `${sections.map((section) => section.trim()).join(`\n\n${"=".repeat(80)}\n`)}\n`;
}

/** The app is passed round as one file, so it carries the notices itself. Nothing in them may end the comment. */
export function asHtmlComment(text) {
  // A page that is all ASCII is decoded several times as fast.
  const plain = text.replace(/[“”]/g, '"');
  return `\n<!--\n${plain.replace(/(--!?)>/g, "$1 >").replaceAll("<!--", "< !--")}-->\n`;
}
