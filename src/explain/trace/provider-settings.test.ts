import { expect, test } from "vitest";
import { reviewOf } from "../../library.ts";

/** A topic's own tags and all of its tags: as applied, as the refresh found them, and as planned. */
async function findingsFor(...stages) {
  const [applied, refreshed, planned] = stages.map(([tags, all]) => ({ id: "t", tags, tags_all: all }));
  const topic = { address: "aws_sns_topic.t", mode: "managed", type: "aws_sns_topic", name: "t" };
  const entry = (before, after) => ({
    ...topic,
    provider_name: "registry.terraform.io/hashicorp/aws",
    change: { actions: ["update"], before, after, after_unknown: after.tags ? {} : { tags: true, tags_all: true } },
  });
  const expressions = { tags: { references: ["module.label.tags", "module.label"] } };
  const plan = {
    format_version: "1.2",
    resource_drift: [entry(applied, refreshed)],
    resource_changes: [entry(refreshed, planned)],
    configuration: { root_module: { resources: [{ ...topic, expressions }] } },
  };
  const { stacks } = await reviewOf(Buffer.from(JSON.stringify(plan)));
  return stacks[0].findings.map(({ rule }) => rule);
}

const [OWN, ALL] = [{ Stage: "prod" }, { Stage: "prod", Release: "41" }];

test("an edited default tag is no drift, when the resource's own tags are not known yet", async () => {
  expect(await findingsFor([OWN, ALL], [ALL, ALL], [])).toEqual([]);
});

test("nor when the default now equals one of the resource's own tags", async () => {
  expect(await findingsFor([ALL, ALL], [OWN, ALL], [ALL, { ...ALL, Team: "a" }])).toEqual([]);
});

test("a tag that was changed in the cloud is drift", async () => {
  const changed = { Stage: "test" };
  expect(await findingsFor([OWN, ALL], [changed, { ...ALL, ...changed }], [OWN, ALL])).toEqual(["drift-reverted"]);
});
