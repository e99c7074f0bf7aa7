import { expect, it } from "vitest";
import { raisedBy, ref, resource, writtenStack } from "../../fixtures/written-plan.ts";

const IGNORING = (name) => ({ hcl: `lifecycle {\nignore_changes = [${name}]\n}` });

const table = (action, settings, more = {}) =>
  resource("aws_route_table.a", action, settings, { computed: { id: "rtb-1" }, ...more });
const route = (id) =>
  resource("aws_route.b", "create", {
    route_table_id: ref("aws_route_table.a.id", id),
    destination_cidr_block: "0.0.0.0/0",
  });
const INLINE_ROUTE = { route: [{ cidr_block: "10.0.0.0/8" }] };
const NO_ROUTES = { hcl: 'dynamic "route" {\nfor_each = []\ncontent {}\n}' };

const group = resource("aws_security_group.a", "no-op", { ingress: [{ from_port: 22 }] }, { computed: { id: "sg-1" } });
const rule = (direction) =>
  resource(`aws_vpc_security_group_${direction}_rule.b`, "create", { security_group_id: "sg-1", from_port: 443 });

const exclusive = (...arns) =>
  resource("aws_iam_role_policy_attachments_exclusive.a", "no-op", { role_name: "app", policy_arns: arns });
const attachment = (name, action = "create") =>
  resource(`aws_iam_role_policy_attachment.${name}`, action, { role: "app", policy_arn: "arn:two" });

const newPolicies = ["p", "q"].map((name) =>
  resource(`aws_iam_policy.${name}`, "create", { name }, { computed: { arn: "" } }),
);
const newArn = (name) => ref(`aws_iam_policy.${name}.arn`);
const attachingNew = (name) =>
  resource("aws_iam_role_policy_attachment.b", "create", { role: "app", policy_arn: newArn(name) });

const queue = (settings) =>
  resource("aws_sqs_queue.a", "create", { name: "jobs", ...settings }, { computed: { id: "", url: "" } });
const queuePolicy = (name, attribute) =>
  resource(`aws_sqs_queue_policy.${name}`, "create", { queue_url: ref(`aws_sqs_queue.a.${attribute}`), policy: name });

const role = (name, more) => resource(`aws_iam_role.${name}`, "create", { name: "deploy" }, more);

const nsg = resource("azurerm_network_security_group.a", "no-op", {
  name: "web",
  resource_group_name: "prod",
  security_rule: [{ name: "ssh" }],
});
const nsgRule = (resource_group_name) =>
  resource("azurerm_network_security_rule.b", "create", {
    name: "https",
    network_security_group_name: "web",
    resource_group_name,
  });

const container = (name, storage_account_name, action = "create") =>
  resource(
    `azurerm_storage_container.${name}`,
    action,
    { name: "logs", storage_account_name },
    { computed: { id: `https://${storage_account_name}.example/logs` } },
  );

const binding = resource(
  "google_storage_bucket_iam_binding.a",
  "no-op",
  { bucket: "logs", role: "roles/reader", members: ["user:a"] },
  { was: { bucket: "b/logs" } },
);
const member = (settings) =>
  resource("google_storage_bucket_iam_member.b", "create", {
    bucket: "logs",
    role: "roles/reader",
    member: "user:b",
    ...settings,
  });
const projectBinding = (name, project) =>
  resource(`google_project_iam_binding.${name}`, "create", {
    project,
    role: "roles/viewer",
    members: [`user:${name}`],
  });

const configMap = (address, action, namespace) =>
  resource(address, action, { metadata: [{ name: "settings", namespace }], data: { a: "1" } });

it.each([
  ["an inline route and a route", [table("no-op", INLINE_ROUTE), route("rtb-1")], "danger inline aws_route.b"],
  ["the same on a first apply", [table("create", INLINE_ROUTE), route()], "danger inline aws_route.b"],
  ["an empty list, which claims all", [table("no-op", { route: [] }), route("rtb-1")], "danger inline aws_route.b"],
  [
    "inline ingress and an ingress rule",
    [group, rule("ingress")],
    "danger inline aws_vpc_security_group_ingress_rule.b",
  ],
  ["an exclusive list", [exclusive("arn:one"), attachment("b")], "danger exclusive aws_iam_role_policy_attachment.b"],
  [
    "two policies on a new queue",
    [queue(), queuePolicy("b", "id"), queuePolicy("c", "url")],
    "danger setting aws_sqs_queue_policy.c",
  ],
  [
    "a pair that only its names show",
    [queue({ policy: "a" }), queuePolicy("b", "id")],
    "warning inline aws_sqs_queue_policy.b",
  ],
  [
    "a list of other unknown ARNs",
    [...newPolicies, exclusive(newArn("p")), attachingNew("q")],
    "danger exclusive aws_iam_role_policy_attachment.b",
  ],
  ["one role name twice", [role("a"), role("b")], "danger name aws_iam_role.b"],
  [
    "one queue name twice",
    [queue(), resource("aws_sqs_queue.b", "no-op", { name: "jobs" })],
    "warning copy aws_sqs_queue.a",
  ],
  [
    "two new Azure objects of one name",
    [container("a", "one"), container("b", "one")],
    "danger name azurerm_storage_container.b",
  ],
  ["Azure rules", [nsg, nsgRule("prod")], "danger inline azurerm_network_security_rule.b"],
  ["a Google binding and a member", [binding, member()], "danger exclusive google_storage_bucket_iam_member.b"],
  [
    "two Google bindings",
    [projectBinding("a", "p"), projectBinding("b", "p")],
    "danger setting google_project_iam_binding.b",
  ],
  [
    "one Kubernetes object under two types",
    [configMap("kubernetes_config_map.a", "no-op", "web"), configMap("kubernetes_config_map_v1.b", "create", "web")],
    "danger name kubernetes_config_map_v1.b",
  ],
])("raises %s", async (_, parts, expected) => {
  expect(await raisedBy("two-owners", parts)).toEqual([expected]);
});

it.each([
  ["a table without inline routes", [table("no-op", {}), route("rtb-1")]],
  ["a null list", [table("no-op", { route: null }), route("rtb-1")]],
  ["a dynamic block that gives nothing", [table("no-op", {}, NO_ROUTES), route("rtb-1")]],
  ["a list that is ignored", [table("no-op", INLINE_ROUTE, IGNORING("route")), route("rtb-1")]],
  ["a route in another table", [table("no-op", INLINE_ROUTE), route("rtb-2")]],
  ["inline ingress and an egress rule", [group, rule("egress")]],
  ["an exclusive list that has it", [exclusive("arn:one", "arn:two"), attachment("b")]],
  ["an exclusive list that has its unknown ARN", [...newPolicies, exclusive(newArn("p")), attachingNew("p")]],
  ["two copies of one attachment", [attachment("a", "no-op"), attachment("b")]],
  ["a queue with one policy", [queue(), queuePolicy("b", "id")]],
  [
    "one name in two accounts",
    [role("a"), role("b", { hcl: "provider = aws.other" }), 'provider "aws" {\nalias = "other"\n}'],
  ],
  ["a namesake in another resource group", [nsg, nsgRule("test")]],
  ["one name under two new parents", [container("a", "one"), container("b", "two")]],
  ["the same, where the id does not show the parent whole", [container("a", "one", "no-op"), container("b", "two")]],
  ["a member of another role", [binding, member({ role: "roles/writer" })]],
  ["a member that the binding has", [binding, member({ member: "user:a" })]],
  ["a member under a condition", [binding, member({ condition: [{ expression: "true" }] })]],
  ["bindings in two projects", [projectBinding("a", "p"), projectBinding("b", "q")]],
  [
    "one name in two namespaces",
    [
      configMap("kubernetes_config_map_v1.a", "no-op", "web"),
      configMap("kubernetes_config_map_v1.b", "create", "jobs"),
    ],
  ],
])("is quiet on %s", async (_, parts) => {
  expect(await raisedBy("two-owners", parts)).toEqual([]);
});

it("takes the place of the drift warning, but only for what the two fight over", async () => {
  const both = [{ cidr_block: "10.0.0.0/8" }, { cidr_block: "0.0.0.0/0" }];
  const fought = table(
    "update",
    { ...INLINE_ROUTE, tags: { team: "a" } },
    { was: { route: both, tags: { team: "b" } }, drifted: { ...INLINE_ROUTE, tags: { team: "a" } } },
  );
  const { findings } = await writtenStack([fought, resource("aws_route.b", "no-op", { route_table_id: "rtb-1" })]);
  expect(findings.map(({ rule, detail }) => [rule, detail.paths])).toEqual([
    ["two-owners", [["route_table_id"]]],
    ["drift-reverted", [["tags", "team"]]],
  ]);
});
