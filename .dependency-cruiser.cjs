/** Each layer, and the others that it may import. */
const LAYERS = {
  model: [],
  read: ["model"],
  analyse: ["model", "read"],
  query: ["model"],
  report: ["model", "query"],
  share: ["model"],
  open: ["model", "read", "analyse", "share"],
  app: ["model", "read", "query", "report", "share", "open"],
  cli: ["model", "read", "query", "report", "share", "open"],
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
    forbid("fixtures-only-in-tests", { path: "^src/" }, { path: "(^|/)fixtures/" }),
    forbid("library-has-no-front-end", { path: "^src/library" }, { path: "^src/(app|cli)/" }),
    forbid("node-only-in-cli", { path: "^src/", pathNot: "^src/cli/" }, { dependencyTypes: ["core"] }),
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
