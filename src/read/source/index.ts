export { applySources } from "./apply.ts";
export { type SourceFolder, sourceFolderOf } from "./folder.ts";
export { isSourceFile } from "./paths.ts";
export { readSnapshot } from "./snapshot.ts";
