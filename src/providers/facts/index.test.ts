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

const attributesOf = (type) => factsOf("managed", type).attributes;

test("tells an update from a replacement on each cloud, in nested blocks too", () => {
  expect(attributesOf("aws_iam_role").name.onChange).toBe("replace");
  expect(attributesOf("aws_iam_role").description.onChange).toBe("update");
  expect(attributesOf("azurerm_resource_group").location.onChange).toBe("replace");
  const disk = attributesOf("google_compute_instance").boot_disk.nested.attributes;
  expect(disk.initialize_params.nested.attributes.image.onChange).toBe("replace");
  expect(attributesOf("null_resource").triggers.onUnknown).toBe("replace");
});

test("does not commit itself where the values or another argument decide", () => {
  expect(attributesOf("google_compute_disk").size.onChange).toBe("varies");
  expect(attributesOf("aws_instance").user_data).toMatchObject({
    onChange: "varies",
    replacesOnlyIf: "user_data_replace_on_change",
  });
  const { onChange, provided } = attributesOf("aws_ecs_service").desired_count;
  expect(onChange).toBe("varies");
  expect(provided).toMatchObject({
    argument: "scheduling_strategy",
    values: [null, "REPLICA"],
    effects: { onChange: "update" },
  });
});

test("knows what an update makes unknown", () => {
  expect(attributesOf("aws_launch_template").image_id.makesUnknown).toContain("latest_version");
  expect(attributesOf("aws_launch_template").description.makesUnknown).toBeUndefined();
  expect(factsOf("managed", "aws_lambda_function").unknownOnlyIf.version).toBe("publish");
});

test("knows defaults, and how strings are compared", () => {
  expect(attributesOf("aws_iam_role").path.default).toBe("/");
  expect(attributesOf("aws_iam_role").assume_role_policy.comparedAs).toBe("policy");
  expect(attributesOf("azurerm_resource_group").location).toMatchObject({
    comparedAs: "caseless",
    alsoIgnores: ["innerSpace"],
  });
});
