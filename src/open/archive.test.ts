import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { expect, it } from "vitest";
import { fixtureFile, fixtureFolder } from "../../fixtures/load.ts";
import { LIMITS } from "../model/limits.ts";
import { openFiles } from "./index.ts";

const [saved, json, text] = ["tfplan", "json", "txt"].map((end) => fixtureFile(`features/moved/plan.${end}`).bytes);
const tarOf = (files) =>
  packTar(Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body })));
const open = async (bytes) => (await openFiles([{ name: "artifact", bytes }])).review;
const stacksIn = async (bytes) => (await open(bytes)).stacks.map(({ detail }) => `${detail.name} ${detail.input}`);

it.each(
  Object.entries({
    zip: zipSync,
    tar: tarOf,
    "tar.gz": async (files) => gzipSync(await tarOf(files)),
    "tar.gz in a zip": async (files) => zipSync({ "plans.tar.gz": gzipSync(await tarOf(files)) }),
  }),
)("opens every plan in a %s, each once", async (_, pack) => {
  const files = {
    "dev/plan.json": json,
    "prod/plan.tfplan": saved,
    "prod/plan.txt": text,
    "test/plan.log": text,
    "README.md": text,
    "job.log": text,
    "__MACOSX/prod/._plan.tfplan": Buffer.from("x"),
  };
  expect(await stacksIn(await pack(files))).toEqual(["dev plan-json", "prod saved-plan", "test printed-plan"]);
});

it("tells an artifact that holds `tfplan` from a saved plan", async () => {
  expect(await stacksIn(zipSync({ tfplan: saved }))).toEqual(["artifact saved-plan"]);
});

it("gives a plan the source that lies beside it", async () => {
  const sources = Object.fromEntries(fixtureFolder("features/moved/after").map(({ name, bytes }) => [name, bytes]));
  expect((await open(zipSync({ ...sources, "plan.json": json }))).stacks[0].detail.configuration).toBe("source");
});

it("lists a plan that it cannot read", async () => {
  const { detail } = await open(zipSync({ "dev/plan.json": json, "prod/plan.tfplan": saved.subarray(0, 200) }));
  expect(detail.unreadable).toMatchObject([{ name: "prod" }]);
});

it("refuses an archive that is cut off, holds no plan or is past a limit", async () => {
  const tar = await tarOf({ "dev/plan.json": json, "prod/plan.tfplan": saved });
  await expect(open(tar.subarray(0, json.length + 1500))).rejects.toThrow("cut off");
  await expect(open(zipSync({ "a/x.py": Buffer.from("x"), "a/y.py": Buffer.from("y") }))).rejects.toThrow("no plan");
  const large = Buffer.from(zipSync({ a: json, b: json }));
  for (const record of [large.indexOf("PK\x01\x02"), large.lastIndexOf("PK\x01\x02")])
    large.writeUInt32LE(LIMITS.unpackedBytes * 0.6, record + 24);
  await expect(open(large)).rejects.toThrow("unpacks to more than");
  const nested = [1, 2, 3, 4].reduce((inner) => zipSync({ "inner.zip": inner }), json);
  await expect(open(nested)).rejects.toThrow("levels of archives");
});

it("gives each of several wrong files its own advice", async () => {
  const files = [btoa("PK\x03\x04".repeat(30)), "version https://git-lfs.github.com/spec/v1"];
  const refusal = await openFiles(files.map((content, at) => ({ name: `f${at}`, bytes: Buffer.from(content) }))).catch(
    (error) => error,
  );
  expect(refusal.message).toMatch(/f0: .*Decode it.*f1: .*Fetch the file/);
  expect(refusal.commands).toEqual([expect.stringContaining("base64"), "git lfs pull"]);
  await expect(openFiles([fixtureFile("features/moved/after/main.tf")])).rejects.toThrow("Terraform configuration");
});
