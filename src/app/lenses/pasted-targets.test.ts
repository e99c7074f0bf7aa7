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

test.each([
  ["terraform destroy -target=t.a", true],
  ["terraform plan -target t.a -destroy", true],
  ["terraform plan -destroy=false -target=t.a", false],
  ['terraform plan -target=t.a["a -destroy b"]', false],
  ["-target=t.destroy", undefined],
])("%s destroys: %s", (text, destroy) => expect(pastedTargets(text)?.destroy).toBe(destroy));

test("names the options that it cannot follow, without the value of a variable", () => {
  const command = `terraform -chdir=prod plan -out=p -replace t.b -target=t.a -var-file=prod.tfvars -var 'key=a b' -refresh=false`;
  expect(pastedTargets(command).dropped).toEqual([
    "-chdir=prod",
    "-replace t.b",
    "-var-file=prod.tfvars",
    "-var key=…",
    "-refresh=false",
  ]);
});
