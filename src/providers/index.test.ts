import { describe, expect, test } from "vitest";
import { knowledge, lookupRows, outcomeOf, ownedBy, setsOff, staleRows, statefulRow } from "./index.ts";

const UNTAGGED = /^aws_cloudfront_(?!distribution)/;

function repeated(keys: string[]) {
  const seen = new Set<string>();
  return keys.filter((key) => seen.size === seen.add(key).size);
}

describe("the tables", () => {
  test("give every row a source", () => {
    const sources = Object.values(knowledge).flatMap((rows) => rows.map((row) => row.source));
    expect(sources.filter((url) => !/^https:\/\/[\w.]+\/[\w./-]+\w$/.test(url))).toEqual([]);
  });

  test("say each thing once", () => {
    const { ownership, stale, stateful, lookups } = knowledge;
    expect(
      repeated(
        ownership.flatMap((row) => row.children.map((child) => `${row.parent} ${child} ${Object.keys(row.link)}`)),
      ),
    ).toEqual([]);
    expect(
      repeated(stale.flatMap((row) => row.attributes.map((name) => JSON.stringify([row.type, name, row.when])))),
    ).toEqual([]);
    expect(repeated(stateful.map((row) => row.type))).toEqual([]);
    expect(
      repeated(lookups.flatMap((row) => row.managed.map((type) => `${row.data} ${type} ${Object.keys(row.by)}`))),
    ).toEqual([]);
  });

  test("have no naming that would match everything, or nothing", () => {
    const namings = [...knowledge.ownership.map((row) => row.link), ...knowledge.lookups.map((row) => row.by)];
    expect(
      namings.filter((it) => Object.keys(it).length === 0 || Object.values(it).some((names) => names.length === 0)),
    ).toEqual([]);
  });

  test("force only a delete that is otherwise blocked", () => {
    expect(knowledge.ownership.filter((row) => row.forcedBy && row.effect !== "blocks")).toEqual([]);
  });

  test("never take a change of tags for a new version", () => {
    const aws = knowledge.stale.filter((row) => row.type.startsWith("aws_") && !UNTAGGED.test(row.type));
    expect(aws.filter((row) => setsOff(row.trigger, "tags.team") || setsOff(row.trigger, "tags_all"))).toEqual([]);
  });
});

describe("lookups", () => {
  test("tell a child from a consumer", () => {
    const rowsFor = (child) => ownedBy("aws_lambda_function").filter((row) => row.children.includes(child));
    expect(rowsFor("aws_lambda_permission")).toMatchObject([
      { effect: "deleted", link: { function_name: ["function_name", "arn"] } },
    ]);
    expect(rowsFor("aws_cloudwatch_event_target")).toEqual([]);
  });

  test("find nothing for an unknown type", () => {
    expect([staleRows("__proto__"), lookupRows("constructor"), statefulRow("aws_vpc")]).toEqual([[], [], undefined]);
  });

  test("match a trigger by whole names, above and below", () => {
    const hits = ["identity", "identity.type", "identity.identity_ids", "identity_name"].map((name) =>
      setsOff({ anyOf: ["identity.type"] }, name),
    );
    expect(hits).toEqual([true, true, false, false]);
    expect(["tags.a", "tag_specifications"].map((name) => setsOff({ anyExcept: ["tags"] }, name))).toEqual([
      false,
      true,
    ]);
  });

  test("read a protection from its value", () => {
    const outcomes = (type: string, values: unknown[]) =>
      values.map((value) => statefulRow(type)?.protections.map((it) => outcomeOf(it, value))[0]);
    expect(outcomes("aws_s3_bucket", [true, false, undefined])).toEqual([
      "unprotected",
      "refused-unless-empty",
      "refused-unless-empty",
    ]);
    expect(outcomes("aws_secretsmanager_secret", [0, 30])).toEqual(["unprotected", "recoverable"]);
    expect(outcomes("aws_memorydb_cluster", ["", null, "last"])).toEqual(["unprotected", "unprotected", "recoverable"]);
    expect(outcomes("aws_cloudwatch_log_group", [true, false])).toEqual(["kept", undefined]);
  });
});
