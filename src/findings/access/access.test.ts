import { describe, expect, it } from "vitest";
import { cardAt, raised } from "../../../fixtures/findings.ts";
import { openFiles } from "../../open/index.ts";

/** The findings for changes given as [type, before, after], beside a resource that stays. */
async function widened(...changes) {
  const resource_changes = [["terraform_data", {}, {}], ...changes].map(([type, before, after], at) => ({
    address: `${type}.r${at}`,
    mode: "managed",
    type,
    name: `r${at}`,
    provider_name: `registry.terraform.io/hashicorp/${type.split("_")[0]}`,
    change: {
      actions: [
        !before ? "create" : !after ? "delete" : JSON.stringify(before) === JSON.stringify(after) ? "no-op" : "update",
      ],
      before,
      after,
    },
  }));
  const plan = { format_version: "1.2", terraform_version: "1.15.5", planned_values: {}, resource_changes };
  const { review } = await openFiles([{ name: "plan.json", bytes: Buffer.from(JSON.stringify(plan)) }]);
  const found = review.stacks[0].findings.filter(({ rule }) => rule === "access-widened");
  return found.map(({ severity, detail }) => `${severity} ${detail.variant}`).join();
}

const WORLD = "0.0.0.0/0";
const RULE = "aws_vpc_security_group_ingress_rule";
const rule = (cidr_ipv4, from_port, to_port = from_port) => ({
  security_group_id: "sg-1",
  ip_protocol: "tcp",
  cidr_ipv4,
  from_port,
  to_port,
});
const group = (...ports) => ({
  id: "sg-1",
  ingress: ports.map((port) => ({ protocol: "tcp", from_port: port, to_port: port, cidr_blocks: [WORLD] })),
});
const azure = (source_address_prefix, more) => ({
  direction: "Inbound",
  access: "Allow",
  protocol: "Tcp",
  destination_port_range: "22",
  source_address_prefix,
  ...more,
});
const google = (range, ports, more) => ({
  network: "main",
  source_ranges: [range],
  allow: [{ protocol: "tcp", ports }],
  ...more,
});

describe("ingress", () => {
  it.each([
    ["SSH opens", "danger world", [RULE, rule("10.0.0.0/8", 22), rule(WORLD, 22)]],
    ["HTTPS opens", "warning world", [RULE, null, rule(WORLD, 443)]],
    ["an open range grows", "danger world", [RULE, rule(WORLD, 80), rule(WORLD, 80, 90)]],
    ["a private range grows", "warning ports", [RULE, rule("10.0.0.0/8", 80), rule("10.0.0.0/8", 0, 65535)]],
    ["a private port moves", "", [RULE, rule("10.0.0.0/8", 80), rule("10.0.0.0/8", 81)]],
    ["an open range shrinks", "", [RULE, rule(WORLD, 20, 30), rule(WORLD, 22)]],
    ["a rule moves out of its group", "", ["aws_security_group", group(22), group()], [RULE, null, rule(WORLD, 22)]],
    [
      "another group has the port open",
      "danger world",
      ["aws_security_group", group(22), group(22)],
      [RULE, null, { ...rule(WORLD, 22), security_group_id: "sg-2" }],
    ],
    ["a new group serves the web", "", ["aws_security_group", null, group(80, 443)]],
    ["a new group has SSH open", "danger world", ["aws_security_group", null, group(22)]],
    ["egress opens", "", ["aws_security_group_rule", null, { type: "egress", protocol: "-1", cidr_blocks: [WORLD] }]],
    [
      "Azure's Internet tag",
      "danger world",
      ["azurerm_network_security_rule", azure("VirtualNetwork"), azure("Internet")],
    ],
    ["an Azure deny", "", ["azurerm_network_security_rule", null, azure("*", { access: "Deny" })]],
    [
      "a Google rule gains a port",
      "danger world",
      ["google_compute_firewall", google(WORLD, ["443"]), google(WORLD, ["443", "22"])],
    ],
    [
      "a Google rule loses its targets",
      "danger world",
      ["google_compute_firewall", google(WORLD, ["22"], { target_tags: ["a"] }), google(WORLD, ["22"])],
    ],
    ["a disabled Google rule", "", ["google_compute_firewall", null, google(WORLD, [], { disabled: true })]],
  ])("%s: %s", async (_, expected, ...changes) => {
    expect(await widened(...changes)).toBe(expected);
  });
});

const allow = (Action, Resource = "arn:aws:s3:::a/in/*", more = {}) => ({ Effect: "Allow", Action, Resource, ...more });
const deny = (Action, Resource = "arn:aws:s3:::a") => ({ Effect: "Deny", Action, Resource });
const get = (more) => allow("s3:GetObject", undefined, more);
const IN_VPC = { Condition: { StringEquals: { "aws:SourceVpc": "vpc-1" } } };

describe("an AWS policy", () => {
  it.each([
    ["gains a wildcard action", "warning action", [get()], [allow("s3:*")]],
    ["gains everything", "danger action", [get()], [allow("*", "*")]],
    ["narrows a wildcard", "", [allow("s3:*")], [allow("s3:Get*")]],
    ["gains a named action beside a wildcard resource", "", [allow("ec2:A", "*")], [allow(["ec2:A", "ec2:B"], "*")]],
    [
      "gains a wildcard resource",
      "warning resource",
      [get(), allow("ec2:A", "*")],
      [allow(["ec2:A", "s3:GetObject"], "*")],
    ],
    ["loses a prefix", "warning resource", [get()], [allow("s3:GetObject", "arn:aws:s3:::a/*")]],
    ["covers a second bucket", "", [get()], [get(), allow("s3:GetObject", "arn:aws:s3:::b/*")]],
    ["opens to anyone", "danger principal", [get({ Principal: { AWS: "1" } })], [get({ Principal: { AWS: "*" } })]],
    [
      "opens to anyone in a VPC",
      "warning principal",
      [get({ Principal: { AWS: "1" } })],
      [get({ Principal: "*", ...IN_VPC })],
    ],
    ["loses a condition", "warning condition", [get(IN_VPC)], [get()]],
    ["loses what limited anyone", "danger principal", [get({ Principal: "*", ...IN_VPC })], [get({ Principal: "*" })]],
    ["gains a condition", "", [get()], [get(IN_VPC)]],
    ["loses a deny", "warning deny", [get(), deny("s3:Delete*")], [get()]],
    ["follows a renamed bucket", "", [deny("s3:*")], [deny("s3:*", "arn:aws:s3:::b")]],
    [
      "excepts less",
      "warning deny",
      [{ Effect: "Allow", NotAction: ["iam:*", "kms:*"], Resource: "*" }],
      [{ Effect: "Allow", NotAction: "iam:*", Resource: "*" }],
    ],
    ["is new, and ordinary", "", null, [allow("ec2:Describe*", "*")]],
    ["is new, for a whole service", "warning action", null, [allow("s3:*", "*")]],
  ])("%s: %s", async (_, expected, before, after) => {
    const values = (Statement) => Statement && { policy: JSON.stringify({ Version: "2012-10-17", Statement }) };
    expect(await widened(["aws_iam_policy", values(before), values(after)])).toBe(expected);
  });
});

const BLOCK = ["aws_s3_bucket_public_access_block", { bucket: "a", block_public_acls: true }, null];
const sql = (value) => ({ settings: [{ ip_configuration: [{ authorized_networks: [{ value }] }] }] });

it.each([
  [
    "a database is made public",
    "danger public",
    ["aws_db_instance", { publicly_accessible: false }, { publicly_accessible: true }],
  ],
  [
    "a public database grows",
    "",
    ["aws_db_instance", { publicly_accessible: true, iops: 1 }, { publicly_accessible: true, iops: 2 }],
  ],
  ["a public access block goes", "warning unblocked", BLOCK],
  ["it goes with its bucket", "", BLOCK, ["aws_s3_bucket", { bucket: "a" }, null]],
  [
    "an Azure container is made public",
    "danger public",
    ["azurerm_storage_container", { container_access_type: "private" }, { container_access_type: "blob" }],
  ],
  ["a new Azure server has the default", "", ["azurerm_mssql_server", null, { public_network_access_enabled: true }]],
  [
    "an Azure role gains a wildcard",
    "warning action",
    [
      "azurerm_role_definition",
      { permissions: [{ actions: ["Microsoft.Compute/disks/read"] }] },
      { permissions: [{ actions: ["Microsoft.Compute/*"] }] },
    ],
  ],
  [
    "a Google bucket is shared with all",
    "danger principal",
    ["google_storage_bucket_iam_member", null, { role: "roles/storage.objectViewer", member: "allUsers" }],
  ],
  [
    "a Google binding gains a person",
    "",
    [
      "google_project_iam_binding",
      { role: "roles/viewer", members: ["user:a"] },
      { role: "roles/viewer", members: ["user:a", "user:b"] },
    ],
  ],
  [
    "a Google grant loses its condition",
    "warning condition",
    [
      "google_project_iam_member",
      { role: "r", member: "user:a", condition: [{ title: "t" }] },
      { role: "r", member: "user:a", condition: [] },
    ],
  ],
  ["Cloud SQL lets the world in", "danger public", ["google_sql_database_instance", sql("10.0.0.0/8"), sql(WORLD)]],
  [
    "a role becomes an administrator",
    "warning admin",
    ["aws_iam_role_policy_attachment", null, { policy_arn: "arn:aws:iam::aws:policy/AdministratorAccess" }],
  ],
])("%s: %s", async (_, expected, ...changes) => {
  expect(await widened(...changes)).toBe(expected);
});

it("looks behind a deferred document and an unknown ARN, and takes an unknown for no change", async () => {
  expect(await raised("findings/access", "access-widened")).toEqual({
    "aws_security_group.web": "danger",
    "aws_iam_policy.publish": "warning",
    "aws_iam_policy.push": "warning",
  });
});

it("names the port and the line, in the block that opens it", async () => {
  const { title, text } = await cardAt("findings/access", "access-widened", "aws_security_group.web");
  expect(title).toBe("aws_security_group.web opens TCP port 22 to the whole internet");
  expect(text).toContain("main.tf:22");
});

it("follows a policy back to the line in its document", async () => {
  const { steps } = await cardAt("findings/access", "access-widened", "aws_iam_policy.publish");
  expect(steps[0]).toContain("sns:*");
});
