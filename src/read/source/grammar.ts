import grammarUrl from "@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm?url&inline";
import { Language, Parser } from "web-tree-sitter";
import runtimeUrl from "web-tree-sitter/web-tree-sitter.wasm?url&inline";

function bytesOf(dataUrl: string): Uint8Array<ArrayBuffer> {
  const binary = atob(dataUrl.slice(dataUrl.indexOf(",") + 1));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Both WebAssembly modules are part of the bundle, so nothing is fetched. */
export async function createParser(): Promise<Parser> {
  await Parser.init({ wasmBinary: bytesOf(runtimeUrl).buffer, locateFile: (name: string) => name });
  return new Parser().setLanguage(await Language.load(bytesOf(grammarUrl)));
}
