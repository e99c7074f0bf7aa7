import grammarUrl from "@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm?url&inline";
import { Language, Parser } from "web-tree-sitter";
import runtimeUrl from "web-tree-sitter/web-tree-sitter.wasm?url&inline";
import { inlinedBytes } from "../bytes.ts";

/** Both WebAssembly modules are part of the bundle, so nothing is fetched. */
export async function createParser(): Promise<Parser> {
  await Parser.init({ wasmBinary: inlinedBytes(runtimeUrl).buffer, locateFile: (name: string) => name });
  return new Parser().setLanguage(await Language.load(inlinedBytes(grammarUrl)));
}
