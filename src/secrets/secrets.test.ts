import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { cases, fixtureFile, fixtureFolder, fixtureJson, hasFixture } from "../../fixtures/load.ts";
import { readOne } from "../../fixtures/reading.ts";
import { analyse } from "../analyse/index.ts";
import { openFiles } from "../open/index.ts";
import { credentialsIn, mayHoldCredential, withoutLogin } from "./credentials.ts";
import { Scrubber } from "./scrubber.ts";

const planted = cases().filter((name) => fixtureJson(`${name}/truth.json`).canaries);

it.each(planted)("lets no secret of %s into the Review, and keeps the plain value beside them", async (name) => {
  const { canaries, plain } = fixtureJson(`${name}/truth.json`);
  const json = { ...fixtureFile(`${name}/plan.json`), name: "plan.json" };
  const withSource = hasFixture(`${name}/after`) ? [[json, ...fixtureFolder(`${name}/after`)]] : [];
  for (const files of [[fixtureFile(`${name}/plan.tfplan`)], [json], ...withSource]) {
    const text = JSON.stringify((await openFiles(files)).review);
    expect(canaries.filter((canary) => text.includes(canary) || text.includes(btoa(canary)))).toEqual([]);
    if (plain) expect(text).toContain(plain);
  }
});

async function shownAfter(...changes) {
  const resource_changes = changes.map(([after, after_sensitive], index) => ({
    address: `test_thing.t${index}`,
    change: { actions: ["create"], before: null, after, after_sensitive },
  }));
  return analyse(await readOne({ resource_changes })).instances.map(({ detail }) => detail.after);
}

it("does not mask one block for what another of its type marks", async () => {
  const shown = await shownAfter([{ setting: "first-value" }, { setting: true }], [{ setting: "second-value" }]);
  expect(shown).toEqual([{ setting: { $: "sensitive" } }, { setting: "second-value" }]);
});

it("masks only the marked items of a list", async () => {
  const env = [{ value: "plain-value" }, { value: "secret-value" }];
  const shown = await shownAfter([{ env }, { env: [{}, { value: true }] }], [{ copy: "plain-value" }]);
  expect(shown).toEqual([{ env: [env[0], { value: { $: "sensitive" } }] }, { copy: "plain-value" }]);
});

it("keeps the ordinary lines of a secret script visible in other scripts", async () => {
  const script = "apt-get install -y nginx\n/usr/local/bin/start-service\n";
  const token = "Zq81hT0aPx5Lm3Vb77";
  const shown = await shownAfter([{ data: script + token }, { data: true }], [{ data: script, copy: token }]);
  expect(shown[1]).toEqual({ data: script, copy: { $: "sensitive" } });
});

it("masks a script in base64, gzipped or not, that holds a secret or a credential, since the app decodes it", async () => {
  const encodings = (text) => [btoa(text), gzipSync(text).toString("base64")];
  const scripts = ["start Zq81hT0aPx5Lm3Vb77", "export DB_PASSWORD=swordfish42", "echo nothing to hide"];
  const shown = await shownAfter(
    [{ data: "Zq81hT0aPx5Lm3Vb77" }, { data: true }],
    ...scripts.map((script) => [{ user_data: encodings(`#!/bin/sh\n${script}\n`) }]),
  );
  const masked = shown.slice(1).map(({ user_data }) => user_data.map((one) => /sensitive/.test(JSON.stringify(one))));
  expect(masked.flat()).toEqual([true, true, true, true, false, false]);
});

it.each([
  ["auth:\n  existingSecret: payments-database\n", []],
  ['{"tlsSecret":"ingress-cert"}', []],
  ["Rotates the secret: every 30 days", []],
  ["Set the token: later.", []],
  ["auth:\n  password: swordfish\n", ["swordfish"]],
  ["log in with password: hunter22 today", ["hunter22"]],
  ["PGPASSWORD=swordfish psql", ["swordfish"]],
  ["DB_PASS=swordfish ./start", ["swordfish"]],
  ["kubeadm join --token swordfish --v 5", ["swordfish"]],
  ["docker login --password-stdin --token $TOKEN", []],
  ["curl -u deploy:swordfish https://example.com", ["swordfish"]],
  ["docker run -u 1000:1000 app", []],
  ["mysql -u root -pswordfish shop", ["swordfish"]],
  ["git::https://swordfish@example.com/app.git", ["swordfish"]],
])("finds the credentials in %j", (text, expected) => {
  expect(credentialsIn(text)).toEqual(expected);
});

it("looks into an object with a long value in base64, wherever that stands", () => {
  const objects = (length) =>
    Array.from({ length: 140 }, (_, at) => JSON.stringify(["a.".repeat(70).slice(at), "Q".repeat(length)]));
  expect(objects(66).filter(mayHoldCredential)).toHaveLength(140);
  expect(objects(65).filter(mayHoldCredential)).toEqual([]);
});

it("takes the login out of a module's address, and keeps its version", () => {
  expect(withoutLogin("git::https://ci:a@b@example.com/app.git?ref=v2&sshkey=abc")).toBe(
    "git::https://(sensitive)@example.com/app.git?ref=v2&sshkey=(sensitive)",
  );
});

const SECRET = "Zq81hT0aPx5Lm3Vb77Hs4K";

async function reviewBesideUnchanged(valuesJson, secret) {
  const unchanged = `{"address":"test_thing.old","change":{"actions":["no-op"],"before":${valuesJson},"after":${valuesJson}}}`;
  const created = { address: "test_thing.new", change: { actions: ["create"], after: { copy: secret } } };
  const plan = await readOne(`{"resource_changes":[${unchanged},${JSON.stringify(created)}]}`);
  return JSON.stringify(analyse(plan));
}

it.each([
  ...[
    "passphrase",
    "DB_PWD",
    "pass",
    "db_pass",
    "admin_pw",
    "client_key",
    "credentials",
    "connectionString",
    "kube-config",
    "apikey",
    "signing.key",
  ].map((name) => [{ [name]: SECRET }, SECRET]),
  [{ passwords: [SECRET] }, SECRET],
  [{ api_keys: { billing: SECRET } }, SECRET],
  [{ env: [{ name: "LICENSE_KEY", value: SECRET }] }, SECRET],
  ...[`https://app:${SECRET}@db`, `Bearer ${SECRET}`, `?sig=${SECRET}`, `sig: "${SECRET}"`, `AccountKey=${SECRET}`].map(
    (text) => [{ text }, SECRET],
  ),
  [{ text: `glpat-${SECRET}` }, `glpat-${SECRET}`],
])("masks a copy of the secret in the unchanged object %j", async (values, secret) => {
  expect(await reviewBesideUnchanged(JSON.stringify(values), secret)).not.toContain(secret);
});

it("finds the name of a secret that is written with escapes", async () => {
  expect(await reviewBesideUnchanged(`{"t\\u006fken":"${SECRET}"}`, SECRET)).not.toContain(SECRET);
  expect(await reviewBesideUnchanged(`{"n\\u006fte":"${SECRET}"}`, SECRET)).toContain(SECRET);
});

it("reads a value of several megabytes beside a secret", async () => {
  const archive = "QUJD".repeat(1_700_000);
  const [, shown] = await shownAfter([{ a: "first-value" }, true], [{ archive, note: `token=${archive.slice(1)}` }]);
  expect(Object.keys(shown)).toEqual(["archive", "note"]);
});

it("finds each of many secrets that start alike, the longest first", () => {
  const scrubber = new Scrubber();
  scrubber.add(Array.from({ length: 300 }, (_, index) => `arn:aws:secret:${index}`));
  expect(scrubber.scrub("arn:aws:secret:299, arn:aws:secret:2 and arn:aws:secret:x")).toBe(
    "(sensitive), (sensitive) and arn:aws:secret:x",
  );
});

it("leaves an address as Terraform prints it, though a secret has the same text", async () => {
  const address = 'test_thing.service["orders-service"]';
  const change = { actions: ["create"], after: { login: "orders-service" }, after_sensitive: { login: true } };
  const [instance] = analyse(await readOne({ resource_changes: [{ address, change }] })).instances;
  expect(instance).toMatchObject({ address, detail: { after: { login: { $: "sensitive" } } } });
});

it("does not blank the review for a short or common secret", async () => {
  const shown = await shownAfter([{ a: "admin", b: "1" }, true], [{ user: "admin", note: "admin of zone 1" }]);
  expect(JSON.stringify(shown)).toContain("admin of zone 1");
});

it("tells that a secret changes, though both sides look alike", async () => {
  const change = { actions: ["update"], before: { password: "old-secret-1" }, after: { password: "new-secret-2" } };
  const [{ detail }] = analyse(await readOne({ resource_changes: [{ address: "test_thing.t", change }] })).instances;
  expect(detail.before).toEqual(detail.after);
  expect(detail.secretChanges).toEqual([["password"]]);
});
