import { beforeAll, expect, it } from "vitest";
import { readModule } from "../../read/source/module.ts";
import { loadParser } from "../../read/source/syntax.ts";
import { SecretFlow } from "./index.ts";

beforeAll(loadParser);

const SECRET = 'variable "secret" { sensitive = true }\n';
const flowOf = (text) => new SecretFlow(readModule(".", [{ name: "main.tf", bytes: Buffer.from(text) }]).module);
const maskedIn = (text) =>
  [...new Set(flowOf(SECRET + text).places.map(({ place }) => place.file.text.slice(place.start, place.end)))].sort();

it.each([
  ['a = sensitive(var.env == "prod" ? "x" : "y")', ['"x"', '"y"']],
  ['a = var.secret == "x" && var.env == "prod"', ['"x"']],
  ['a = sensitive(local.b)\nb = "x"\nc = local.b == "y"', ['"x"', '"y"']],
  ['a = contains(["x", "y"], var.secret)', ['"x"', '"y"']],
  ['a = { size = "large", key = coalesce(var.secret, "x") }', ['"x"']],
  ['db = { host = "db", word = "x" }\na = sensitive(local.db.word)', ['"x"']],
  ['env = { A = "plain", B = var.secret }\na = [for k, v in local.env : { name = k, value = v }]', []],
  ['a = merge({ size = "large" }, { key = var.secret }).size', []],
  ['a = sensitive({ alice = "x" })', ['"x"', "alice"]],
  ['a = sensitive(jsonencode({ user = "x", k3y = "y" }))', ['"x"', '"y"', "k3y"]],
  ['a = var.secret["alice"]\nb = var.secret.password', ["alice"]],
  ["a = { alice = 1 }[var.secret]", ["alice"]],
  ['a = length(var.secret) > 8 ? "long" : "short"', []],
  ['db_password = var.env == "prod" ? "x" : "arn:aws:y"', ['"x"']],
])("masks in %s", (locals, expected) => {
  expect(maskedIn(`locals {\n${locals}\n}`)).toEqual(expected);
});

it("tells which parts of variables and files could flow into a secret", () => {
  const flow = flowOf(`
    variable "stages" {}
    variable "region" {}
    resource "local_sensitive_file" "a" {
      filename = file("name.txt")
      content  = var.region == "" ? var.stages[var.region].word : "\${var.region}:\${yamldecode(file("a.yaml")).db.word}"
    }`);
  expect(flow.shareOfVariable("stages", ["prod", "word"])).toBe("whole");
  expect(flow.shareOfVariable("stages", ["prod"])).toBe("whole");
  expect(flow.shareOfVariable("stages", ["prod", "size"])).toBeUndefined();
  expect(flow.shareOfVariable("region")).toBe("piece");
  expect(
    flow.files.map(({ call, shareAt }) => [call.arguments[0].value, shareAt(["db", "word"]), shareAt(["size"])]),
  ).toEqual([["a.yaml", "piece", undefined]]);
});
