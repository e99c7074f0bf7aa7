/** Each layer, and the others that it may import. */
const LAYERS = {
  model: [],
  read: ["model"],
  providers: ["model", "read"],
  language: ["model", "read", "providers"],
  secrets: ["model", "read", "providers", "language"],
  predict: ["model", "read", "providers", "language"],
  explain: ["model", "read", "providers", "language", "predict"],
  findings: ["model", "read", "providers", "language", "predict", "explain"],
  analyse: ["model", "read", "providers", "language", "secrets", "predict", "explain", "findings"],
  query: ["model"],
  report: ["model", "query"],
  share: ["model"],
  open: ["model", "read", "language", "predict", "analyse", "share"],
  app: ["model", "read", "query", "report", "share", "open"],
  cli: ["model", "read", "query", "report", "share", "open"],
};

/** Inside these layers, each folder may import only those before it. */
const FOLDERS = {
  language: ["revision", "evaluate", "policies", "dependencies", "edits", "terragrunt"],
  explain: ["trials", "reasons", "proof", "trace", "guess", "causes", "printed"],
  analyse: ["applied", "assemble", "fixes", "source-view", "stacks"],
  report: [
    ...["sentences", "commands", "causes", "edits", "findings", "forecast", "lenses", "progress", "resource"],
    ...["overview", "document", "terminal", "markdown"],
  ],
};

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, below]) =>
      forbid(
        `layer-${layer}`,
        { path: `^src/${layer}/` },
        { path: "^src/", pathNot: `^src/(${[layer, ...below].join("|")})/` },
      ),
    ),
    ...Object.entries(FOLDERS).flatMap(([layer, folders]) =>
      folders
        .slice(0, -1)
        .map((folder, at) =>
          forbid(
            `order-${layer}-${folder}`,
            { path: `^src/${layer}/${folder}/` },
            { path: `^src/${layer}/(${folders.slice(at + 1).join("|")})/` },
          ),
        ),
    ),
    forbid("fixtures-only-in-tests", { path: "^src/" }, { path: "(^|/)fixtures/" }),
    forbid("library-has-no-front-end", { path: "^src/library" }, { path: "^src/(app|cli)/" }),
    forbid("node-only-in-cli", { path: "^src/", pathNot: "^src/(cli/|read/zlib/node)" }, { dependencyTypes: ["core"] }),
    forbid(
      "react-only-in-app",
      { path: "^src/", pathNot: "^src/app/" },
      { path: "node_modules/(@types/)?(react|zustand)" },
    ),
    // Types are gone when the code runs, so a circle that passes through a type import is no circle then.
    forbid("no-cycles", { path: "^src/" }, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
  ],
  options: {
    exclude: { path: "\\.test\\.tsx?$" },
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
