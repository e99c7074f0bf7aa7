import { expect, test } from "vitest";
import { schemaSensitivePaths } from "./sensitive.ts";

test("lists sensitive and write-only arguments", () => {
  expect(schemaSensitivePaths("managed", "aws_db_instance")).toEqual([["password"], ["password_wo"]]);
});

test("follows nested blocks and nested attribute types", () => {
  expect(schemaSensitivePaths("managed", "aws_mq_broker")).toContainEqual(["user", "password"]);
  expect(schemaSensitivePaths("managed", "helm_release")).toContainEqual(["set_sensitive", "value"]);
});

test("keeps the modes of one type apart", () => {
  expect(schemaSensitivePaths("data", "aws_ssm_parameter")).toEqual([["value"]]);
  expect(schemaSensitivePaths("data", "aws_db_instance")).toEqual([]);
  expect(schemaSensitivePaths("ephemeral", "random_password")).toContainEqual(["result"]);
});

test("knows nothing of other providers", () => {
  expect(schemaSensitivePaths("managed", "__proto__")).toEqual([]);
});
