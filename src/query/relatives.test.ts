import { expect, test } from "vitest";
import { relativesOf } from "./relatives.ts";

const keyed = (block: string) => ["a", "b"].map((key) => block.replace("*", `["${key}"]`));
const ADDRESSES = ["t.net", ...keyed("t.table*"), ...keyed("module.m*.t.role"), ...keyed("module.m*.t.fn"), "t.dns"];
const at = (address: string) => ADDRESSES.indexOf(address);
const stack = {
  instances: ADDRESSES.map((address) => ({ address, causes: [] })),
  causes: [],
  dependencies: {
    "t.table": ["t.net"],
    "module.m.t.role": ["t.table"],
    "module.m.t.fn": ["module.m.t.role"],
    "t.dns": ["module.m.t.fn"],
  },
  detail: { sources: [{ instances: [at('t.table["a"]')] }], links: [{ source: 0, to: at('module.m["a"].t.role') }] },
};

function relatives(address: string, direction) {
  return Object.values(relativesOf(stack, at(address), direction)).map((all) => all.map((one) => ADDRESSES[one]));
}

test("a reference settles which instance is read, and a module instance keeps to itself", () => {
  expect(relatives('t.table["a"]', "downstream")).toEqual([
    ['module.m["a"].t.role'],
    ['module.m["a"].t.fn'],
    ['module.m["b"].t.role', 'module.m["b"].t.fn', "t.dns"],
  ]);
  expect(relatives('module.m["b"].t.fn', "upstream")[0]).toEqual(['module.m["b"].t.role']);
});

test("what every instance of a block passes on is sure, whichever of them is read", () => {
  const [direct, further, byBlock] = relatives("t.net", "downstream");
  expect([direct, further.at(-1), byBlock]).toEqual([keyed("t.table*"), "t.dns", []]);
});
