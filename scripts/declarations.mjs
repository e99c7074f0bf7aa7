import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import ts from "typescript";

// Without skipLibCheck, TypeScript gives up on checking Valibot's types against our recursive ones. Using them is fine.
const HEADER = "// @ts-nocheck\n";

function declarationOf(program, file) {
  let text;
  const keep = (_, content) => {
    text = content;
  };
  const { diagnostics } = program.emit(program.getSourceFile(file), keep, undefined, true);
  if (text === undefined)
    throw new Error(`${file}: ${ts.flattenDiagnosticMessageText(diagnostics[0]?.messageText, " ")}`);
  return text;
}

/** Writes the declarations that `entry` needs. Valibot's go with them, since the package has no dependencies. */
export function writeDeclarations(entry, outDir) {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const program = ts.createProgram([entry], {
    ...options,
    noEmit: false,
    declaration: true,
    emitDeclarationOnly: true,
  });
  const files = new Set([entry]);
  for (const file of files) {
    const text = declarationOf(program, file);
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      if (fileName.startsWith(".")) files.add(posix.join(posix.dirname(file), fileName));
      else if (fileName !== "valibot") throw new Error(`The library's types need ${fileName}, which is not shipped.`);
    }
    const target = join(outDir, relative(dirname(entry), file)).replace(/\.ts$/, ".d.ts");
    const valibot = `./${posix.relative(posix.dirname(file), `${posix.dirname(entry)}/valibot.js`)}`;
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, HEADER + text.replaceAll('.ts"', '.js"').replaceAll('"valibot"', `"${valibot}"`));
  }
  copyFileSync("node_modules/valibot/dist/index.d.mts", join(outDir, "valibot.d.ts"));
}
