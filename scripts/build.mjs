// Builds everything in dist/: the app, the CLI, the library with its types, and the third-party notices.
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "vite";
import { writeDeclarations } from "./declarations.mjs";
import { asHtmlComment, notices } from "./notices.mjs";
import { root } from "./run.mjs";

process.chdir(root);
rmSync("dist/types", { recursive: true, force: true });
await import("./build-node.mjs");
await build({ logLevel: "warn", build: { emptyOutDir: false } });
writeDeclarations("src/library.ts", "dist/types");

const text = notices();
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", text);
appendFileSync("dist/index.html", asHtmlComment(text));
console.error("Built dist/index.html, the CLI and the library.");
