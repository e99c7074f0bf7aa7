import { expect, test } from "vitest";
import { loaderOf } from "./parts.ts";

test("a lazy part is evaluated at its first use, and once", () => {
  const load = loaderOf();
  let evaluations = 0;
  whyplanParts["./lazy-yaml.js"] = (exports) => {
    exports.parse = () => ++evaluations;
    evaluations += 10;
  };
  whyplanParts["./index.js"] = (exports, require) => {
    const yaml = require("./lazy-yaml.js");
    exports.run = () => yaml.parse();
  };
  const { run } = load("./index.js");
  expect([evaluations, run(), run()]).toEqual([0, 11, 12]);
});

test("a part that is missing is named", () => {
  expect(() => loaderOf()("./Editor.js")).toThrow("lacks ./Editor.js");
});
