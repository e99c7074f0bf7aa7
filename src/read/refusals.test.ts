import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { fixtureFile } from "../../fixtures/load.ts";
import { refusalOf, rezipped, textOf, zipEntriesOf } from "../../fixtures/reading.ts";
import { LIMITS } from "../model/limits.ts";

const json = textOf("other-inputs/plan.json").trim();
const SAVED = "features/basic-actions/plan.tfplan";
const saved = fixtureFile(SAVED).bytes;
const { tfplan } = zipEntriesOf(SAVED);
const flipped = (bytes, at) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte));
const change = (after) => `{"resource_changes":[{"address":"a.b","change":{"actions":["create"],"after":${after}}}]}`;
const nested = (depth) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;

describe("says what other input is, and which command gives a usable file", () => {
  it.each([
    ["progress log", textOf("other-inputs/plan-stream.jsonl"), "terraform plan -out"],
    ["progress log", '{"@level":"info","tofu":"1.9.1"}\n{"@level":"in', "tofu plan -out"],
    ["log of an apply", "a.b: Creating...\na.b: Creation complete after 1s", "--applied"],
    ["base64", Buffer.from(saved).toString("base64").replace(/.{76}/g, "$&\n"), "base64 --decode"],
    ["base64", btoa(json), "base64 --decode"],
    ["quoted as one string", JSON.stringify(json), "jq"],
    ["Git LFS pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 12\n", "git lfs pull"],
    [
      "ConvertTo-Json",
      JSON.stringify({ resource_changes: [{ change: "@{actions=System.Object[]}" }] }, null, 4),
      "show -json",
    ],
    ["state as show prints it", '# a.b:\nresource "a" "b" {\n    id = "1"\n}\n', "state pull"],
    ["plan that OpenTofu has encrypted", textOf("other-inputs/tofu-encrypted.tfplan"), "tofu show -json plan.tfplan"],
    ["state that OpenTofu has encrypted", textOf("other-inputs/tofu-encrypted.tfstate"), "tofu show -json >"],
    ["bookmark", { remote_plan_format: 1, run_id: "run-1", hostname: "example.com" }, "show -json plan.tfplan"],
    ["which backend", { version: 3, serial: 1, lineage: "x", backend: {}, modules: [] }, "state pull"],
    ["format other than 3 or 4", { version: 5, lineage: "x", resources: [] }, "show -json"],
    ["finds no state", { format_version: "1.0" }, "plan -out"],
    ["provider schemas", { format_version: "1.0", provider_schemas: {} }, "plan -out"],
    ["0.11 or older", "tfplan\x02\x01", "state pull"],
    ["empty", "", "plan -out"],
    ["empty", "\uFEFF \r\n", "plan -out"],
    ["neither a plan nor a state", { name: "a", version: 4 }, "plan -out"],
    ["neither a plan nor a state", [1, 2], "plan -out"],
    ["This is a review", { formatVersion: 3, stacks: [] }, "plan -out"],
    ["Terraform configuration", textOf("features/drift/after/main.tf"), "plan -out"],
    ["binary file", new Uint8Array([0x89, 0x50, 0, 0]), "plan -out"],
    ["holds no plan or state", "Error: no such file", "plan -out"],
    ["saved again as text", Buffer.from(`\uFEFF${Buffer.from(saved).toString("latin1")}`, "utf16le"), "plan -out"],
    ["cut off", json.slice(0, -1), "show -json"],
    ["cut off", json.slice(100), "show -json"],
    ["cut off", `${json}\n${json.slice(0, 8)}`, "show -json"],
    ["cut off", `${json.slice(0, 5000)}\n${json}`, "show -json"],
    ["cut off", json.replace('"actions"', '"act\nions"'), "show -json"],
    ["resource_changes should be a list", { resource_changes: "none" }, "plan -out"],
    ["no valid address", { resource_changes: [{ address: "a" }] }, "plan -out"],
    ["two changes for one object", { resource_changes: [{ address: "a.b" }, { address: "a.b" }] }, "plan -out"],
    ["gzip data is cut off", gzipSync(json).subarray(0, 900), "plan -out"],
    ["gzip data is cut off or corrupt", flipped(gzipSync(json, { level: 0 }), 200), "plan -out"],
    ["its end is missing", saved.subarray(0, -30), "plan -out"],
    ["zip archive is corrupt", flipped(zipSync({ tfplan }, { level: 0 }), 200), "plan -out"],
    ["changes in this saved plan cannot", rezipped(SAVED, { tfplan: tfplan.subarray(0, 100) }), "plan -out"],
    ["format that whyplan does not know", rezipped(SAVED, { tfplan: new Uint8Array([8, 4]) }), "show -json"],
  ])("%# %s", async (words, input, command) => {
    const refusal = await refusalOf(input);
    expect(refusal?.message).toContain(words);
    expect(refusal.commands.join("\n")).toContain(command);
  });

  it("quotes nothing from broken JSON", async () => {
    const refusal = await refusalOf(change("hunter2"));
    expect(refusal.message + refusal.advice).not.toContain("hunter2");
  });
});

describe("limits", () => {
  it("reads a value at the nesting limit, and refuses one level more", async () => {
    expect(await refusalOf(change(nested(LIMITS.nesting)))).toBeUndefined();
    expect((await refusalOf(change(nested(LIMITS.nesting + 1)))).message).toContain("200 levels");
  });

  it("refuses deep nesting before parsing it", async () => {
    expect((await refusalOf(change("[".repeat(1_000_000)))).message).toContain("1,000 levels");
  });

  it("refuses too many modules, characters, instances and plans", async () => {
    const address = `${"module.m.".repeat(LIMITS.moduleDepth + 1)}a.b`;
    expect((await refusalOf({ resource_changes: [{ address }] })).message).toContain("levels of modules");
    const long = { resource_changes: [{ address: `a.b["${"\\n".repeat(LIMITS.addressLength)}"]` }] };
    expect((await refusalOf(long)).message).toContain("characters in one address");
    const many = { resource_changes: Array(LIMITS.instances + 1).fill({}) };
    expect((await refusalOf(many)).message).toContain("200,000 resource instances");
    const lines = '{"resource_changes":[]}\n'.repeat(LIMITS.plansPerFile + 1);
    expect((await refusalOf(lines)).message).toContain("1,000 plans");
  });

  it("refuses an oversized file, and a zip entry that says it is", async () => {
    expect((await refusalOf(new Uint8Array(LIMITS.fileBytes + 1))).message).toContain("larger than 500 MB");
    const zip = Buffer.from(zipSync({ tfplan }));
    zip.writeUInt32LE(LIMITS.unpackedBytes + 1, zip.lastIndexOf("PK\x01\x02") + 24);
    expect((await refusalOf(zip)).message).toContain("unpacks to more than 500 MB");
  });

  it("advises the saved plan for JSON that is too large", async () => {
    const bytes = Buffer.alloc(LIMITS.fileBytes + 1);
    bytes.write(json);
    expect((await refusalOf(bytes)).commands).toEqual(["terraform plan -out=plan.tfplan"]);
  });
});
