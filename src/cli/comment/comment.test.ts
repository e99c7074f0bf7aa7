import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { scratchFolder } from "../../../fixtures/cli.ts";
import { startForge, TOKEN } from "../../../fixtures/forge.ts";
import { fixtureFile } from "../../../fixtures/load.ts";
import { openFiles } from "../../open/index.ts";
import { readLink } from "../../share/link.ts";
import { publish } from "./index.ts";

const printed = vi.hoisted(() => ({ out: "" }));
vi.mock("../output.ts", async (original) => {
  const write = async (text) => {
    printed.out += text;
  };
  return { ...(await original()), writeResult: write, writeText: write };
});

const open = async (name) => (await openFiles([fixtureFile(`${name}/plan.tfplan`)], { unchangedValues: false })).review;
const [shop, small] = [await open("aws/shop-pr"), await open("features/errored")];

/** The next push: one change differs, and one is gone. */
const pushed = structuredClone(shop);
const [altered, dropped] = pushed.stacks[0].instances.filter(({ action }) => action === "replace");
altered.detail.fingerprint = "another.another";
dropped.action = "no-op";

async function run(forge, review = small, options = {}, env = {}) {
  const [waits, stderr] = [[], vi.spyOn(process.stderr, "write").mockReturnValue(true)];
  printed.out = "";
  try {
    await publish(review, options, { ...forge.env, ...env }, async (seconds) => waits.push(seconds));
    const err = stderr.mock.calls.map(([text]) => text).join("");
    expect(err + printed.out).not.toContain(TOKEN);
    return { code: process.exitCode ?? 0, err, out: printed.out, waits };
  } finally {
    stderr.mockRestore();
    process.exitCode = undefined;
  }
}

describe.each(["github", "gitlab"])("%s", (name) => {
  const update = name === "github" ? "PATCH" : "PUT";

  test("keeps one comment for each key, on any page, and touches no one else's", async () => {
    const forge = await startForge(name);
    const forged = forge.add("<!-- whyplan key=prod -->\nNothing to see", "someone");
    forge.add("> <!-- whyplan key=prod -->\nA quotation");
    for (let count = 0; count < 230; count++) forge.add("Looks good", count % 2 ? "someone" : null);
    const others = structuredClone(forge.comments);
    for (const key of ["prod-eu", "prod", "--> x"]) expect((await run(forge, small, { key })).err).toMatch(/^Posted/);
    expect(await run(forge, shop, { key: "prod" })).toMatchObject({ code: 0, err: expect.stringMatching(/^Updated/) });
    expect(forge.comments.slice(0, others.length)).toEqual(others);
    expect(forged.body).toContain("Nothing to see");
    expect(forge.comments.slice(others.length).map(({ body }) => body.split("\n")[2])).toEqual([
      "## 🔴 whyplan `prod-eu`: Planning failed",
      expect.stringContaining("## 🔴 whyplan `prod`: 2 dangers and 2 warnings. Replaces"),
      "## 🔴 whyplan `--> x`: Planning failed",
    ]);
  });

  test.each([
    ["a 502 that was saved", { status: 502, saved: true }],
    ["a 503 that was not", { status: 503 }],
    ["a lost connection", { saved: true }],
  ])("posts once through %s", async (_, fault) => {
    const forge = await startForge(name);
    forge.faults.push({ method: "POST", ...fault });
    expect(await run(forge)).toMatchObject({ code: 0, waits: [2] });
    expect(forge.comments).toHaveLength(1);
    expect(forge.comments[0].body).not.toContain("Since the earlier plan");
  });

  test("removes the double that a post saved late has left", async () => {
    const forge = await startForge(name);
    const late = { method: "POST", status: 201, data: { id: 9 }, saved: true };
    forge.faults.push({ method: "POST", status: 504 }, { ...late, meanwhile: () => forge.add(forge.comments[0].body) });
    expect((await run(forge)).code).toBe(0);
    expect(forge.comments).toHaveLength(1);
  });

  test("waits as long as a rate limit asks", async () => {
    const forge = await startForge(name);
    const reset = Math.floor(Date.now() / 1000) + 100;
    forge.faults.push(
      { method: "GET", status: 429, headers: { "retry-after": "17" } },
      { method: "GET", status: 403, headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset } },
    );
    const { code, waits } = await run(forge);
    expect([code, waits[0], forge.comments.length]).toEqual([0, 17, 1]);
    expect(waits[1]).toBeGreaterThan(60);
  });

  test("waits longer each time that a secondary rate limit comes back", async () => {
    const forge = await startForge(name);
    const limited = { method: "POST", status: 403, data: { message: "You have exceeded a secondary rate limit." } };
    forge.faults.push(limited, limited, limited);
    expect(await run(forge)).toMatchObject({ code: 0, waits: [60, 120, 240] });
  });

  test("two first runs at once leave one comment", async () => {
    const forge = await startForge(name);
    const quiet = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    await Promise.all([small, shop].map((review) => publish(review, {}, forge.env)));
    quiet.mockRestore();
    expect([forge.requests.filter((method) => method === "POST").length, forge.comments.length]).toEqual([2, 1]);
  });

  test("under Atlantis, the first line does not say plan, and an earlier comment is still found", async () => {
    const forge = await startForge(name);
    await run(forge);
    for (const review of [shop, pushed]) await run(forge, review, {}, { PULL_NUM: "7", BASE_REPO_NAME: "infra" });
    expect(forge.comments.map(({ body }) => body.split("\n")[0])).toEqual(["<!-- -->"]);
    expect(forge.comments[0].body).toContain("Since the earlier plan");
  });

  test("gives up on a server that stays down, and on a wait of an hour", async () => {
    const forge = await startForge(name);
    forge.faults.push(...Array(5).fill({ method: "GET", status: 500 }));
    expect(await run(forge)).toMatchObject({ code: 1, waits: [2, 4, 8, 16] });
    forge.faults.push({ method: "GET", status: 429, headers: { "retry-after": "3600" } });
    expect(await run(forge)).toMatchObject({ code: 1, waits: [], err: expect.stringContaining("again later") });
  });

  test("posts anew when its comment is deleted under it", async () => {
    const forge = await startForge(name);
    await run(forge);
    forge.faults.push({ method: update, status: 404, meanwhile: () => forge.comments.pop() });
    expect((await run(forge, shop)).code).toBe(0);
    expect(forge.comments.map(({ body }) => body)).toEqual([expect.stringContaining("14 to change")]);
  });

  test.each([
    [{ method: "GET", status: 401, data: { message: `Bad credentials ${TOKEN}` } }, /401.*\*\*\*.*expired/s],
    [{ method: "GET", status: 404, data: { message: "Not Found" } }, /404.*Check the API's address/s],
    [{ method: "POST", status: 403, data: { error: "insufficient_scope" } }, /insufficient_scope.*api scope/s],
    [{ method: "POST", status: 422, data: { message: "Failed", errors: [{ message: "Spam" }] } }, /Failed: Spam/],
    [{ method: "GET", status: 200, data: "<html>Sign in</html>" }, /not as its API does/],
    [{ method: "POST", status: 301, headers: { location: "/elsewhere" } }, /a redirect/],
  ])("says why it failed, without another try: %j", async (fault, reason) => {
    const forge = await startForge(name);
    forge.faults.push(fault);
    expect(await run(forge)).toMatchObject({ code: 1, waits: [], err: expect.stringMatching(reason) });
    expect(forge.comments).toEqual([]);
  });

  test("tells what a push changed, also when the job is run again", async () => {
    const forge = await startForge(name);
    await run(forge, shop, {}, { HEAD_COMMIT: "a".repeat(40) });
    expect(forge.comments[0].body).not.toContain("Since the earlier plan");
    for (let again = 0; again < 2; again++) {
      await run(forge, pushed, {}, { HEAD_COMMIT: "b".repeat(40) });
      expect(forge.comments[0].body).toContain("1 different, 1 gone and 19 as before");
    }
    expect(forge.requests.filter((method) => method === update)).toHaveLength(1);
    await run(forge, pushed, {}, { HEAD_COMMIT: "c".repeat(40) });
    expect(forge.comments[0].body).toContain("no change is new, different or gone");
  });
});

test.each(["a-person", "deploy-app[bot]"])("knows its comments on GitHub as %s", async (self) => {
  const forge = await startForge("github");
  forge.add("<!-- whyplan key= -->", "github-actions[bot]");
  forge.self = self;
  forge.add("<!-- whyplan key= seen=damaged -->");
  expect((await run(forge)).code).toBe(0);
  expect(forge.comments.map(({ body }) => body.includes("Planning failed"))).toEqual([false, true]);
});

test("with a read-only token, or no pull request, it writes the job summary and says why", async () => {
  const forge = await startForge("github");
  const GITHUB_STEP_SUMMARY = join(scratchFolder(), "summary");
  forge.faults.push({ method: "POST", status: 403, data: { message: "Resource not accessible by integration" } });
  const { code, err } = await run(forge, small, {}, { GITHUB_STEP_SUMMARY });
  expect([code, err]).toEqual([0, expect.stringMatching(/may not write.*job summary/s)]);
  expect(readFileSync(GITHUB_STEP_SUMMARY, "utf8")).toMatch(/^> \*\*No comment was posted.*forks.*Planning failed/s);
  expect((await run(forge, small, {}, { GITHUB_STEP_SUMMARY, GITHUB_REF: "refs/heads/main" })).code).toBe(0);
  expect(readFileSync(GITHUB_STEP_SUMMARY, "utf8")).toContain("not for a pull request");
  expect(forge.comments).toEqual([]);
});

test("finds the pull request in an Actions event, and in the variables of Atlantis", async () => {
  const forge = await startForge("github");
  const GITHUB_EVENT_PATH = join(scratchFolder(), "event.json");
  writeFileSync(GITHUB_EVENT_PATH, JSON.stringify({ issue: { number: 7, pull_request: {} } }));
  await run(forge, small, {}, { GITHUB_EVENT_PATH, GITHUB_REF: "refs/heads/main" });
  const atlantis = { BASE_REPO_OWNER: "acme", BASE_REPO_NAME: "infra", PULL_NUM: "7", WHYPLAN_TOKEN: `${TOKEN}\n` };
  await run({ env: atlantis }, small, { forge: "github", apiUrl: `${forge.url}/`, key: "atlantis" });
  expect(forge.comments).toHaveLength(2);
});

test.each([
  [{}, { GITHUB_TOKEN: "" }, /a token.*WHYPLAN_TOKEN/s],
  [{}, { GITHUB_TOKEN: `${TOKEN}\nmore` }, /line break/],
  [{}, { GITHUB_REF: "" }, /--pull/],
  [{ pull: "7/.." }, {}, /takes the number/],
  [{ repo: "infra" }, {}, /OWNER\/NAME/],
])("makes no request with bad settings: %j %j", async (options, env, reason) => {
  const forge = await startForge("github");
  expect(await run(forge, small, options, env)).toMatchObject({ code: 1, err: expect.stringMatching(reason) });
  expect(forge.requests).toEqual([]);
});

test("a dry run prints what would be posted, and makes no request", async () => {
  const forge = await startForge("github");
  const GITHUB_STEP_SUMMARY = join(scratchFolder(), "summary");
  const { out } = await run(forge, shop, { dryRun: true }, { GITHUB_STEP_SUMMARY });
  expect([forge.requests, existsSync(GITHUB_STEP_SUMMARY)]).toEqual([[], false]);
  await run(forge, shop);
  expect(forge.comments[0].body).toBe(out.trim());
});

test("adds a link where it fits", async () => {
  const forge = await startForge("github");
  const options = { dryRun: true, appUrl: "https://example.com/whyplan/" };
  const { review } = await readLink((await run(forge, small, options)).out);
  expect(review.stacks[0].summary).toEqual(small.stacks[0].summary);
  expect((await run(forge, shop, options)).out).toContain("too long for a link");
  expect((await run(forge, shop, { ...options, forge: "gitlab" })).out).toContain("#review=");
});

test.each([
  [1_200, true],
  [4_000, false],
])("the marker counts toward the size, with %i changes", async (count, remembers) => {
  const forge = await startForge("github");
  const big = structuredClone(small);
  const [stack] = big.stacks;
  const model = stack.instances.find(({ action }) => action === "update");
  for (let at = 0; at < count; at++) {
    const detail = { ...model.detail, fingerprint: randomBytes(5).toString("hex") };
    stack.instances.push({ ...model, address: `terraform_data.a_rather_long_name_${at}`, action: "delete", detail });
  }
  const { out } = await run(forge, big, { dryRun: true });
  expect(out.length).toBeLessThanOrEqual(60_000);
  expect([out.includes(" seen="), out.includes("too many changes to remember")]).toEqual([remembers, !remembers]);
});
