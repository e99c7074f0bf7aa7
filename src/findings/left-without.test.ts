import { describe, expect, it } from "vitest";
import { raisedBy, ref, resource } from "../../fixtures/written-plan.ts";

const route = (name, action, destination_cidr_block = "0.0.0.0/0") =>
  resource(`aws_route.${name}`, action, { route_table_id: "rtb-1", destination_cidr_block });
const network = [
  resource("aws_route_table.private", "no-op", {}, { computed: { id: "rtb-1" } }),
  resource("aws_subnet.app", "no-op", {}, { computed: { id: "subnet-1" } }),
  resource("aws_route_table_association.app", "no-op", { subnet_id: "subnet-1", route_table_id: "rtb-1" }),
];
const ARN = "arn:aws:sns:eu-west-1:111122223333:pages";
const topic = resource("aws_sns_topic.pages", "delete", { name: "pages" }, { computed: { id: ARN, arn: ARN } });
const alarm = (arn) => resource("aws_cloudwatch_metric_alarm.cpu", "no-op", { alarm_actions: [arn] });

describe("left-without", () => {
  it.each([
    ["a subnet's default route", [...network, route("out", "delete")], ["warning part aws_subnet.app"]],
    ["no other route", [...network, route("peer", "delete", "10.1.0.0/16")], []],
    ["no route that another takes over", [...network, route("out", "delete"), route("next", "create")], []],
    ["an ARN that is written out", [topic, alarm(ARN)], ["warning reference aws_cloudwatch_metric_alarm.cpu"]],
    ["no other ARN", [topic, alarm(`${ARN}-2`)], []],
  ])("finds %s", async (_, parts, wanted) => expect(await raisedBy("left-without", parts)).toEqual(wanted));
});

describe("write-only-unsent", () => {
  const secret = (value, revision) => {
    const part = resource("kubernetes_secret_v1.a", "create", { data_wo: ref(value, null) });
    part.instance.after.data_wo_revision = revision;
    return [part];
  };
  it.each([
    ['{ a = "b" }', null, 1],
    ['{ a = "b" }', 1, 0],
    ["null", null, 0],
  ])("with %s and the revision %s", async (value, revision, count) => {
    expect(await raisedBy("write-only-unsent", secret(value, revision))).toHaveLength(count);
  });
});

describe("unknown-default-tags", () => {
  const tagged = (call, tags_all) => {
    const part = resource("aws_sns_topic.a", "create", { name: "a" });
    Object.assign(part.instance.after, { tags_all });
    return [`provider "aws" {\ndefault_tags {\ntags = { At = ${call} }\n}\n}`, part];
  };
  it("is raised where the plan drops the tags", async () => {
    expect(await raisedBy("unknown-default-tags", tagged("timestamp()", {}))).toEqual([
      "danger timestamp() aws_sns_topic.a",
    ]);
    expect(await raisedBy("unknown-default-tags", tagged("plantimestamp()", { At: "2027" }))).toEqual([]);
  });
});

describe("rules that come from the provider facts", () => {
  const membership = (name, action, groups) =>
    resource(`aws_iam_user_group_membership.${name}`, action, { user: "robin", groups });

  it("take two memberships for one where they share a group", async () => {
    const raised = (groups) =>
      raisedBy("destroy-undoes-create", [membership("a", "delete", ["x", "y"]), membership("b", "create", groups)]);
    expect(await raised(["y"])).toEqual(["warning race aws_iam_user_group_membership.b"]);
    expect(await raised(["z"])).toEqual([]);
  });

  it("find a policy that an exclusive attachment still holds", async () => {
    const arn = "arn:aws:iam::111122223333:policy/read";
    const parts = [
      resource("aws_iam_policy.read", "replace", { name: "read2" }, { computed: { arn }, was: { name: "read" } }),
      resource(
        "aws_iam_role_policy_attachments_exclusive.a",
        "update",
        { role_name: "app", policy_arns: [ref("aws_iam_policy.read.arn")] },
        { was: { policy_arns: [arn] } },
      ),
    ];
    expect(await raisedBy("destroy-in-use", parts)).toEqual(["danger replaced aws_iam_policy.read"]);
  });
});

it.each([
  ["aws_db_instance", { replicate_source_db: "orders", skip_final_snapshot: true }, "note"],
  ["aws_db_instance", { replicate_source_db: "", skip_final_snapshot: true }, "danger"],
  ["aws_db_instance", { replicate_source_db: "orders", deletion_protection: true }, "danger"],
  ["google_bigquery_table", { type: "VIEW" }, "note"],
  ["google_bigquery_table", { type: "TABLE" }, "danger"],
  ["google_logging_project_bucket_config", { bucket_id: "_Default" }, "note"],
])("destroying %s with %j is a %s", async (type, values, severity) => {
  expect(await raisedBy("stateful-destroy", [resource(`${type}.a`, "delete", values)])).toEqual([
    `${severity} delete ${type}.a`,
  ]);
});
