import { expect, it } from "vitest";
import { readOne } from "../../../fixtures/reading.ts";
import { ref, resource, writtenStack } from "../../../fixtures/written-plan.ts";
import { analyse } from "../../analyse/index.ts";

/** The links into the last resource, each as "kind attribute source". */
async function linksInto(address, parts) {
  const { instances, detail } = await writtenStack(parts);
  return detail.links
    .filter(({ to }) => instances[to].address === address)
    .map(({ kind, into, source }) => {
      const from = detail.sources[source];
      return [kind, into.join("."), from && [instances[from.instances[0]].address, ...from.path].join(".")]
        .filter(Boolean)
        .join(" ");
    });
}

const causesOf = async (parts, undo) =>
  (await writtenStack(parts, false, undo)).causes.map(
    ({ detail, edited }) => `${detail.kind} ${detail.name}${edited?.length ? " edited" : ""}`,
  );

const queue = (action, was) => resource("t_queue.q", action, { name: "b", size: 2 }, { computed: { id: "q-1" }, was });

it("follows the attribute that is read, and not the resource", async () => {
  const reader = (expression, was) => resource("t_user.u", was ? "update" : "no-op", { queue: expression }, { was });
  const resized = queue("update", { size: 1 });
  expect(await linksInto("t_user.u", [resized, reader(ref("t_queue.q.size", 2), { queue: 1 })])).toEqual([
    "value queue t_queue.q.size",
  ]);
  expect(await linksInto("t_user.u", [resized, reader(ref("t_queue.q.name", "b"))])).toEqual([
    "same queue t_queue.q.name",
  ]);
});

it("finds an edit behind an unknown, and none where the old value comes out", async () => {
  const reader = (old) => resource("t_user.u", "update", { url: ref('"v2/${t_queue.q.id}"') }, { was: { url: old } });
  const replaced = queue("replace", { name: "a" });
  expect(await linksInto("t_user.u", [replaced, reader("v2/q-1")])).toEqual(["unknown url t_queue.q.id"]);
  expect(await linksInto("t_user.u", [replaced, reader("v1/q-1")])).toEqual(["unknown url t_queue.q.id", "root url"]);
});

it("passes on through an unknown only what made it unknown", async () => {
  const replaced = resource(
    "t_queue.q",
    "replace",
    { name: ref("local.name", "b"), size: ref("local.size", 2) },
    { computed: { id: "q-1" }, was: { name: "a", size: 1 } },
  );
  replaced.instance.replacePaths = [["name"]];
  const reader = resource("t_user.u", "update", { queue: ref("t_queue.q.id") }, { was: { queue: "q-1" } });
  const { causes, instances } = await writtenStack(['locals {\nname = "b"\nsize = 2\n}', replaced, reader]);
  expect(instances[1].causes.map((id) => causes.find((cause) => cause.id === id).detail.name)).toEqual(["local.name"]);
});

it.each([
  ["a name that comes back as an ARN", "app", "arn:aws:iam::123456789012:role/app", "read-back role"],
  ["an alias that comes back as its key", "alias/app", "arn:aws:kms:eu-west-1:123456789012:key/1234", "read-back role"],
  ["another spelling", "App.", "app", "read-back role"],
  ["another value", "app", "admin", "drift t_job.j"],
])("tells what the refresh found: %s", async (_, given, returned, expected) => {
  const job = resource("t_job.j", "update", { role: given }, { was: { role: returned }, drifted: { role: given } });
  expect(await causesOf([job])).toEqual([expected]);
});

it("puts objects that seem to be gone down to an edited region", async () => {
  const bucket = resource("aws_s3_bucket.b", "create", { bucket: "logs" });
  bucket.instance.drift = {
    action: "delete",
    before: { bucket: "logs" },
    after: null,
    sensitiveBefore: [],
    sensitiveAfter: [],
  };
  const parts = ['provider "aws" {\nregion = "eu-west-1"\n}', bucket];
  expect(await causesOf(parts, (source) => source)).toEqual(["drift aws_s3_bucket.b"]);
  expect(await causesOf(parts, (source) => source.replace("eu-west-1", "us-east-1"))).toEqual(["value region edited"]);
});

it("takes labels and the project from the provider block that a resource uses", async () => {
  const providers =
    'provider "google" {\nproject = "x"\n}\nprovider "google" {\nalias = "b"\nproject = "new"\ndefault_labels = { team = "b" }\n}';
  const changed = (computed, was) =>
    resource("google_topic.t", "update", { name: "t" }, { computed, was, hcl: "provider = google.b" });
  const labels = (team) => ({ terraform_labels: { team }, effective_labels: { team, other: "x" } });
  expect(await causesOf([providers, changed(labels("b"), labels("a"))])).toEqual(["value default_labels.team"]);
  expect(
    await causesOf([providers, changed({ project: "new" }, { project: "old" })], (source) =>
      source.replace('"new"', '"old"'),
    ),
  ).toEqual(["value project edited"]);
});

it.each([
  ['"[${jsonencode({ image = "api:2", queue = t_queue.q.id })}]"'],
  ['"[{\\"image\\": \\"api:2\\", \\"queue\\": \\"${t_queue.q.id}\\"}]"'],
])("sees no edit in the defaults that a provider added to %s", async (expression) => {
  const task = (image) => {
    const stored = JSON.stringify([{ essential: true, image, mountPoints: [], queue: "q-1" }]);
    return resource(
      "aws_ecs_task_definition.t",
      "update",
      { container_definitions: ref(expression) },
      { was: { container_definitions: stored } },
    );
  };
  const kindsFor = async (image) =>
    (await linksInto("aws_ecs_task_definition.t", [queue("replace", { name: "a" }), task(image)])).map(
      (link) => link.split(" ")[0],
    );
  expect(await kindsFor("api:2")).toEqual(["unknown"]);
  expect(await kindsFor("api:1")).toContain("root");
});

it("leads with a task's new image, as one cause, where plan JSON also has its lists in another order", async () => {
  const environment = ["A", "B"].map((name) => ({ name, value: "1" }));
  const logs = { name: "logs", image: "logs:1" };
  const [before, after] = [
    [{ name: "api", image: "api:1", environment, essential: true }, logs],
    [logs, { name: "api", image: "api:2", environment: environment.toReversed() }],
  ].map((containers) => ({ container_definitions: JSON.stringify(containers) }));
  const task = { address: "aws_ecs_task_definition.t", mode: "managed", type: "aws_ecs_task_definition", name: "t" };
  const change = { actions: ["delete", "create"], before, after, replace_paths: [["container_definitions"]] };
  const { causes } = analyse(
    await readOne({
      resource_changes: [{ ...task, change }],
      configuration: { root_module: { resources: [{ ...task, expressions: { container_definitions: {} } }] } },
    }),
  );
  expect(causes.map(({ detail }) => [detail.name, detail.after])).toEqual([["container_definitions.image", "api:2"]]);
});
