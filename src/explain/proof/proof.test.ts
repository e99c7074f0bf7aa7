import { describe, expect, it } from "vitest";
import { fixtureFile, fixtureFolder } from "../../../fixtures/load.ts";
import { reviewOf } from "../../library.ts";
import { openFiles } from "../../open/index.ts";
import { reviewMarkdown } from "../../report/markdown/index.ts";

// Each case is a small pull request that Terraform planned: `before` was applied, unless the test says otherwise.

async function open(name, before = fixtureFolder(`proof/${name}/before`)) {
  const sources = fixtureFolder(`proof/${name}/after`);
  return reviewOf(fixtureFile(`proof/${name}/plan.tfplan`).bytes, { sources, before: before ?? undefined });
}

const place = ({ file, line }) => `${file}:${line}`;

/** Each cause as "kind name certainty lines", and each other edit as "reason line". */
function told({ stacks: [{ causes, idleEdits = [], detail }] }) {
  const lines = ({ edited, detail: { untied } }) =>
    edited === undefined ? "" : (edited?.map(place).join() ?? untied) || "elsewhere";
  return [
    ...causes.map((cause) => `${cause.detail.kind} ${cause.detail.name} ${cause.certainty} ${lines(cause)}`.trim()),
    ...[...idleEdits, ...(detail.otherEdits ?? [])].map((edit) => `${edit.detail.reason} ${place(edit)}`),
  ].sort();
}

describe("with the earlier configuration", () => {
  it.each([
    ["cause-env-switch", ["value var.env proved terraform.tfvars:1"]],
    ["new-variable", ["unused variables.tf:5", "value input proved main.tf:2,terraform.tfvars:1,variables.tf:1"]],
    // The state has zone "a", and the earlier configuration already says "b".
    ["never-applied", ["value local.tier proved main.tf:4", "value local.zone likely elsewhere"]],
    ["ignore-changes", ["ignored main.tf:6", "value lifecycle proved main.tf:4"]],
    ["command-line-variable", ["value input proved main.tf:8", "value var.tag likely variable"]],
    [
      "named-variable-file",
      [
        "keys var.zones proved envs/prod.tfvars:3",
        "other-file envs/dev.tfvars:2",
        "value var.size proved envs/prod.tfvars:2",
      ],
    ],
    ["wrong-variable-file", ["variable-file envs/dev.tfvars only elsewhere"]],
    [
      "files",
      [
        "file pages proved pages/b.txt:null",
        "file pages/a.txt proved pages/a.txt:2",
        "file users.json proved users.json:4",
        "same-value terraform.tfvars.json:4",
        "value input proved main.tf:19",
        "value var.limits.cpu proved terraform.tfvars.json:3",
      ],
    ],
    [
      "moved-and-edited",
      ["moved terraform_data.new proved main.tf:1,main.tf:11", "needed main.tf:8", "value input.size proved main.tf:3"],
    ],
    [
      "blocks",
      ["added terraform_data.bucket proved main.tf:13,main.tf:13,main.tf:17", "value input proved main.tf:10"],
    ],
    [
      "together",
      ["keys local.enabled proved main.tf:2,main.tf:3", "together main.tf:5", "value local.env proved main.tf:4"],
    ],
    ["default-tags", ["value local.tags.release proved main.tf:8"]],
    ["default-tags-added", ["value default_tags.tags proved main.tf:5"]],
    ["taskdef-env-order", ["value container_definitions[0].image proved main.tf:9"]],
    ["refactor-splits", ["renamed module.service.terraform_data.logs proved main.tf:1,main.tf:1,main.tf:2,main.tf:4"]],
    ["upgrade-not-named", ["upgrade module.queue likely main.tf:2"]],
    ["provider-upgrade", ["provider-upgrade tls likely .terraform.lock.hcl:5,main.tf:3", "together main.tf:12"]],
    ["inline-rule-removed", ["blocks-stay main.tf:9"]],
    ["az-imported-replace", ["not-imported custom_data likely elsewhere"]],
    ["instance-sg-perpetual", ["read-back security_groups only elsewhere"]],
    ["cert-renewal", ["provider-forced ready_for_renewal only elsewhere"]],
  ])("%s", async (name, expected) => expect(told(await open(name))).toEqual(expected));

  it("shows the edited line before and after, and names the key that goes", async () => {
    const text = reviewMarkdown(await open("named-variable-file"));
    expect(text).toContain("`b` is removed from `var.zones`");
    expect(text).toContain('- zones = ["a", "b"]\n+ zones = ["a"]');
  });

  it("blames an upgrade only for what it can have made", async () => {
    expect(told(await open("upgrade-takes-blame"))).toEqual([
      "upgrade module.queue likely main.tf:2",
      "value tags.Team likely old-module",
    ]);
  });

  it("proves an upgrade from an earlier saved plan, down to the module's line", async () => {
    const review = await open("upgrade-not-named", fixtureFile("proof/upgrade-not-named/earlier.tfplan").bytes);
    expect(told(review)).toEqual(["upgrade module.queue proved main.tf:2"]);
    expect(reviewMarkdown(review)).toMatch(/v1\.0\.0.{0,8}v2\.0\.0.*try\(s\.sid, k\)/s);
  });

  it("takes a dropped folder named before, with nothing but the saved plan beside it", async () => {
    const before = fixtureFolder("proof/cause-env-switch/before").map((file) => ({
      ...file,
      name: `before/${file.name}`,
    }));
    const plan = { ...fixtureFile("proof/cause-env-switch/plan.tfplan"), name: "plan.tfplan" };
    expect(told((await openFiles([plan, ...before])).review)).toEqual(["value var.env proved terraform.tfvars:1"]);
  });

  it("refuses an earlier plan that holds no source", async () => {
    await expect(open("blocks", fixtureFile("aws/shop-pr/plan.json").bytes)).rejects.toThrow(/holds no source/);
  });
});

describe("without it", () => {
  it.each([
    ["cause-env-switch", ["value var.env likely"]],
    ["default-tags", ["value local.tags.release likely"]],
    ["wrong-variable-file", ["variable-file envs/dev.tfvars only"]],
    ["refactor-splits", ["renamed module.service.terraform_data.logs only"]],
    ["taskdef-env-order", ["value container_definitions[0].image only"]],
  ])("%s", async (name, expected) => expect(told(await open(name, null))).toEqual(expected));

  it("words a likely cause as one of several, and says how to get proof", async () => {
    expect(reviewMarkdown(await open("never-applied", null))).toMatch(/The likeliest of 2 candidates.*`main\.tf:12`/);
    expect(reviewMarkdown(await open("never-applied", null))).toContain("--before DIR");
  });
});

it.each([undefined, null])(
  "masks the secrets in .tfvars, YAML, templates and hashed files, on both sides (%s)",
  async (before) => {
    const review = await open("secrets", before);
    expect(JSON.stringify(review)).not.toMatch(/Zq\d+x/);
    expect(JSON.stringify(review)).toContain("size: 2");
  },
);
