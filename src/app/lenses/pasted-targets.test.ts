import { expect, test } from "vitest";
import { pastedTargets } from "./pasted-targets.ts";

test.each([
  ["t.a", ["t.a"]],
  ["-target=t.a", ["t.a"]],
  ['-target=t.a["x y"]', ['t.a["x y"]']],
  [`terraform plan -target='t.a["x"]' -target module.m -out=plan`, ['t.a["x"]', "module.m"]],
  ['-target="t.a[\\"x\\"]"', ['t.a["x"]']],
  [`'-target=t.a["x"]'`, ['t.a["x"]']],
  ["-target=nonsense", undefined],
  ["-target=t.a -exclude=t.b", undefined],
])("%s", (text, addresses) => expect(pastedTargets(text)?.addresses).toEqual(addresses));

test("-exclude says so", () => expect(pastedTargets("tofu plan -exclude=t.a")?.exclude).toBe(true));
