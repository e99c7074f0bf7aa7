import { expect, test } from "vitest";
import { factsOf, factsVersion } from "./index.ts";

test("gives the schema of a resource, a data source and the built-in types", () => {
  expect(factsOf("managed", "aws_instance").attributes.vpc_security_group_ids.type).toEqual(["set", "string"]);
  expect(factsOf("data", "aws_iam_policy_document").attributes.statement.nested.attributes.sid.optional).toBe(true);
  expect(factsOf("managed", "terraform_data").attributes.input.type).toBe("dynamic");
  expect(factsOf("data", "terraform_remote_state").attributes.outputs.computed).toBe(true);
});

test("knows nothing of other names", () => {
  for (const type of ["", "__proto__", "constructor", "aws_nothing", "zzz"])
    expect(factsOf("managed", type)).toBeUndefined();
  expect(factsOf("managed", "aws_instance").attributes.constructor).toBeUndefined();
  expect(factsVersion("constructor")).toBeUndefined();
  expect(factsVersion("aws")).toMatch(/^\d+\.\d+\.\d+$/);
});
