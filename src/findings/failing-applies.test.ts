import { describe, expect, it } from "vitest";
import { raisedBy, ref, resource } from "../../fixtures/written-plan.ts";

const createdFirst = (address, settings, computed = {}, was = { size: 1 }) =>
  resource(address, "create-first", { size: 2, ...settings }, { computed, was });
const renamed = (type, settings, computed = {}, newType = type) => [
  resource(`${type}.old`, "delete", settings, { computed }),
  resource(`${newType}.new`, "create", settings, { computed }),
];
const AZURE = { name: "web", resource_group_name: "prod" };
const AZURE_ID = { id: "/subscriptions/1/resourceGroups/prod/providers/Microsoft.Network/publicIPAddresses/web" };
const GOOGLE_ID = { id: "projects/p/global/healthChecks/web" };
const JOB = { metadata: [{ name: "migrate", namespace: "web" }] };
const GRANT = { project: "p", role: "roles/viewer", member: "user:a" };
const ATTACHMENT = { role: "app", policy_arn: "arn:one" };

describe("name-clash", () => {
  it.each([
    [
      "a target group",
      [createdFirst("aws_lb_target_group.a", { name: "web" })],
      "danger created-first aws_lb_target_group.a",
    ],
    [
      "an Azure type in no table",
      [createdFirst("azurerm_public_ip.a", AZURE, AZURE_ID)],
      "danger created-first azurerm_public_ip.a",
    ],
    [
      "a Google type in no table",
      [createdFirst("google_compute_health_check.a", { name: "web" }, GOOGLE_ID)],
      "danger created-first google_compute_health_check.a",
    ],
    ["a Kubernetes job", [createdFirst("kubernetes_job_v1.a", JOB)], "danger created-first kubernetes_job_v1.a"],
    [
      "any type whose id is its name",
      [createdFirst("other_thing.a", { name: "web" }, { id: "web" })],
      "warning created-first other_thing.a",
    ],
    ["a renamed bucket", renamed("google_storage_bucket", { name: "logs" }), "danger race google_storage_bucket.new"],
    ["a rename in Azure", renamed("azurerm_public_ip", AZURE, AZURE_ID), "danger race azurerm_public_ip.new"],
    ["a change of type", renamed("kubernetes_job", JOB, {}, "kubernetes_job_v1"), "danger race kubernetes_job_v1.new"],
    [
      "a name that is only forgotten",
      [resource("aws_iam_role.old", "forget", { name: "a" }), resource("aws_iam_role.new", "create", { name: "a" })],
      "danger forgotten aws_iam_role.new",
    ],
  ])("raises %s", async (_, parts, expected) => {
    expect(await raisedBy("name-clash", parts)).toEqual([expected]);
  });

  it.each([
    ["a new name", [createdFirst("aws_lb_target_group.a", { name: "web" }, {}, { name: "old" })]],
    ["a generated name", [createdFirst("aws_lb_target_group.a", { name_prefix: "web" }, { name: "web1" })]],
    [
      "a destroy that comes first",
      [resource("aws_lb_target_group.a", "replace", { name: "web", port: 2 }, { was: { port: 1 } })],
    ],
    ["another VPC", [createdFirst("aws_security_group.a", { name: "web", vpc_id: "vpc-2" }, {}, { vpc_id: "vpc-1" })]],
    ["another region", [createdFirst("aws_dynamodb_table.a", { name: "a", region: "b" }, {}, { region: "c" })]],
    [
      "another resource group",
      [
        createdFirst("azurerm_public_ip.a", { ...AZURE, resource_group_name: "new" }, AZURE_ID, {
          resource_group_name: "prod",
        }),
      ],
    ],
    ["an id that is generated", [createdFirst("other_thing.a", { name: "web" }, { id: "8f3a" })]],
    ["a new revision", [createdFirst("aws_ecs_task_definition.a", { family: "web" }, { id: "web" })]],
    ["a resource that lives in the state", [createdFirst("terraform_data.a", { name: "web" }, { id: "web" })]],
  ])("is quiet on %s", async (_, parts) => {
    expect(await raisedBy("name-clash", parts)).toEqual([]);
  });
});

describe("destroy-undoes-create", () => {
  const twin = (name, action) => resource(`aws_iam_role_policy_attachment.${name}`, action, ATTACHMENT);

  it.each([
    [
      "a bucket policy",
      [createdFirst("aws_s3_bucket_policy.a", { bucket: "logs" })],
      "danger created-first aws_s3_bucket_policy.a",
    ],
    [
      "a Google grant",
      [createdFirst("google_project_iam_member.a", GRANT)].map(withoutSize),
      "danger created-first google_project_iam_member.a",
    ],
    ["a renamed grant", renamed("google_project_iam_member", GRANT), "danger race google_project_iam_member.new"],
    [
      "one of two copies going",
      [twin("a", "no-op"), twin("b", "delete")],
      "danger shared aws_iam_role_policy_attachment.a",
    ],
    [
      "a record that overwrites",
      [createdFirst("aws_route53_record.a", { name: "a", zone_id: "Z", type: "A", allow_overwrite: true })],
      "danger created-first aws_route53_record.a",
    ],
  ])("raises %s", async (_, parts, expected) => {
    expect(await raisedBy("destroy-undoes-create", parts)).toEqual([expected]);
    expect(await raisedBy("name-clash", parts)).toEqual([]);
  });

  const newPolicy = resource("aws_iam_policy.p", "create", { name: "two" }, { computed: { arn: "" } });
  const attaching = (policy_arn) =>
    createdFirst("aws_iam_role_policy_attachment.a", { role: "app", policy_arn }, {}, { policy_arn: "arn:one" });

  it.each([
    ["another policy", [attaching("arn:two")]],
    ["the unknown ARN of a new policy", [newPolicy, attaching(ref("aws_iam_policy.p.arn"))]],
    ["a copy that is only forgotten", [twin("a", "no-op"), twin("b", "forget")]],
  ])("is quiet on %s", async (_, parts) => {
    expect(await raisedBy("destroy-undoes-create", parts)).toEqual([]);
  });

  /** Every argument of a Google grant says what it is for. */
  function withoutSize({ source, instance }) {
    for (const side of [instance.before, instance.after]) delete side.size;
    return { source: source.replace("size = 2\n", ""), instance };
  }
});

describe("destroy-in-use", () => {
  /** A resource that gets a new name, and one that holds its `attribute` as `holder` gives it. */
  function pair(type, attribute, old, user, holder, { action = "replace", userAction = "update" } = {}) {
    return [
      resource(`${type}.a`, action, { name: "new" }, { computed: { [attribute]: old }, was: { name: "old" } }),
      resource(`${user}.b`, userAction, holder(action === "delete" ? "other" : ref(`${type}.a.${attribute}`)), {
        was: holder(old),
      }),
    ];
  }
  const listener = (options) =>
    pair(
      "aws_lb_target_group",
      "arn",
      "arn:tg",
      "aws_lb_listener",
      (arn) => ({ default_action: [{ target_group_arn: arn }] }),
      options,
    );
  const claim = (namespace) => [
    resource(
      "kubernetes_persistent_volume_claim_v1.a",
      "replace",
      { metadata: [{ name: "data", namespace: "web" }], size: 2 },
      { was: { size: 1 } },
    ),
    resource("kubernetes_deployment_v1.b", "no-op", {
      metadata: [{ name: "app", namespace }],
      spec: [{ volume: [{ claim_name: "data" }] }],
    }),
  ];

  it.each([
    ["a target group behind a listener", listener(), "danger replaced aws_lb_target_group.a"],
    ["the same, removed", listener({ action: "delete" }), "danger deleted aws_lb_target_group.a"],
    [
      "an Azure address on an interface",
      pair("azurerm_public_ip", "id", "/subscriptions/1/ip", "azurerm_network_interface", (id) => ({
        ip_configuration: [{ public_ip_address_id: id }],
      })),
      "danger replaced azurerm_public_ip.a",
    ],
    [
      "a Google template",
      pair("google_compute_instance_template", "id", "projects/p/t", "google_compute_instance_group_manager", (id) => ({
        version: [{ instance_template: id }],
      })),
      "danger replaced google_compute_instance_template.a",
    ],
    [
      "a Compute Engine type in no table",
      pair("google_compute_url_map", "id", "projects/p/m", "google_compute_target_http_proxy", (url_map) => ({
        url_map,
      })),
      "warning replaced google_compute_url_map.a",
    ],
    ["a mounted claim", claim("web"), "danger replaced kubernetes_persistent_volume_claim_v1.a"],
  ])("raises %s", async (_, parts, expected) => {
    expect(await raisedBy("destroy-in-use", parts)).toEqual([expected]);
  });

  it.each([
    ["a replacement that is created first", listener({ action: "create-first" })],
    ["a user that is replaced too", listener({ userAction: "replace" })],
    [
      "a template that only mentions a group",
      pair("aws_security_group", "id", "sg-1", "aws_launch_template", (id) => ({ vpc_security_group_ids: [id] })),
    ],
    [
      "a tag that holds the id",
      pair("aws_security_group", "id", "sg-1", "aws_instance", (id) => ({ tags: { group: id } })),
    ],
    ["a claim of that name in another namespace", claim("jobs")],
  ])("is quiet on %s", async (_, parts) => {
    expect(await raisedBy("destroy-in-use", parts)).toEqual([]);
  });
});

describe("provider-unknown", () => {
  const cluster = (action) =>
    resource(
      "google_container_cluster.a",
      action,
      { name: "main", size: 2 },
      { computed: { endpoint: "one" }, was: { size: 1 } },
    );
  const release = (action) => resource("helm_release.b", action, { name: "app" });
  const helm = `locals {\nhost = "https://\${google_container_cluster.a.endpoint}"\n}\nprovider "helm" {\nkubernetes {\nhost = local.host\n}\n}`;
  const labelled = 'provider "helm" {\ndefault_labels = { a = google_container_cluster.a.endpoint }\n}';

  it("follows a nested setting through a local", async () => {
    expect(await raisedBy("provider-unknown", [cluster("replace"), release("no-op"), helm])).toEqual([
      "danger lost google_container_cluster.a",
    ]);
  });

  it.each([
    ["a first apply", [cluster("create"), release("create"), helm]],
    ["an update that keeps the endpoint", [cluster("update"), release("no-op"), helm]],
    ["a label", [cluster("replace"), release("no-op"), labelled]],
  ])("is quiet on %s", async (_, parts) => {
    expect(await raisedBy("provider-unknown", parts)).toEqual([]);
  });
});

describe("unknown-keys", () => {
  const subnet = resource("azurerm_subnet.a", "create", { name: "a" }, { computed: { id: "" } });
  const failed = (repetition) =>
    raisedBy("unknown-keys", [subnet, `resource "azurerm_route" "b" {\n${repetition}\n}`], true);

  it.each([
    "for_each = toset([azurerm_subnet.a.id])",
    "count = azurerm_subnet.a.id != null ? 1 : 0",
    "for_each = { (azurerm_subnet.a.id) = 1 }",
  ])("raises %s", async (repetition) => {
    expect(await failed(repetition)).toEqual(["danger computed azurerm_route.b"]);
  });

  it.each(["for_each = { a = azurerm_subnet.a.id }", "count = length([azurerm_subnet.a.id])"])(
    "is quiet on a plan that failed for another reason than %s",
    async (repetition) => {
      expect(await failed(repetition)).toEqual([]);
    },
  );
});
