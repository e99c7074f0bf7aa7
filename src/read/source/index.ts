export { applySources } from "./apply.ts";
export { folderOf, type SourceFolder } from "./folder.ts";
export { isSourceFile } from "./paths.ts";
export { readSnapshot } from "./snapshot.ts";
