import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI, scratchFolder, whyplan } from "../../fixtures/cli.ts";
import { fixturePath } from "../../fixtures/load.ts";
import { readLink } from "../share/link.ts";
import { readPage } from "../share/page.ts";

const PLAN = fixturePath("aws/shop-pr/plan.tfplan");
const reviewFrom = (...args) => JSON.parse(whyplan(["explain", ...args, "--format", "json"]).stdout);
const link = (...flags) => whyplan(["link", PLAN, "--app-url", "https://example.com/app/", ...flags]);

describe("link", () => {
  test("prints only the link, previews it on standard error, and reads it back as an argument", () => {
    const { status, stdout, stderr } = link();
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^https:\/\/example\.com\/app\/#review=[\w-]+\n$/)]);
    expect(stderr).toMatch(/Includes: .*Masked: .*Left out: the values that do not change.*Length: .*Slack button/s);
    expect(reviewFrom(stdout.trim()).stacks[0].summary).toEqual(reviewFrom(PLAN).stacks[0].summary);
  });

  test("has a flag for each trimming", async () => {
    const { causes } = reviewFrom(PLAN).stacks[0];
    const omitted = async (...flags) =>
      (await readLink(link("--values", "all", ...flags).stdout)).review.detail.omitted;
    expect(await omitted()).toEqual([]);
    expect(await omitted("--values", "none")).toEqual(["source", "values"]);
    expect(await omitted("--no-excerpts")).toEqual(["source"]);
    expect(await omitted("--cause", causes[0].id)).toEqual(["other-changes"]);
    expect(await omitted("--address", causes[0].roots[0])).toEqual(["other-changes"]);
    expect(await omitted("--hide", '*:["cidr_block"]')).toEqual(["some-values"]);
  });

  test.each([
    ["--hide", "*:no_such"],
    ["--hide", "*:a[b"],
    ["--cause", "none"],
    ["--app-url", "example.com"],
  ])("shares nothing with %s %s", (...flags) => expect(link(...flags)).toMatchObject({ status: 1, stdout: "" }));

  test("offers remedies for a long link, and prints none that no browser opens", () => {
    const review = reviewFrom(PLAN);
    const linkWith = (size) => {
      const padding = Array.from({ length: size }, (_, index) => Math.sin(index));
      review.stacks[0].detail.outputs = [{ name: "big", action: "create", after: padding }];
      return whyplan(["link", "-", "--app-url", "https://example.com/"], { input: JSON.stringify(review) });
    };
    expect(linkWith(9_000)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/GitHub comment.*whyplan html.*--cause/s),
    });
    expect(linkWith(250_000)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(/No browser/) });
  });
});

describe("html", () => {
  test("does not write over a plan that it found in a folder", () => {
    const folder = join(scratchFolder(), "node_modules", "stack");
    const plan = join(folder, "plan.tfplan");
    cpSync(PLAN, plan);
    expect(whyplan(["explain", folder]).status).toBe(0);
    expect(whyplan(["html", folder, "--out", plan])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/overwrite/),
    });
    expect(readFileSync(plan)).toEqual(readFileSync(PLAN));
  });

  test("writes one page with what JSON holds and its notices, and reads it back", () => {
    const folder = scratchFolder();
    const page = join(folder, "review.html");
    expect(whyplan(["html", PLAN, "--out", page])).toMatchObject({ status: 0, stdout: "" });
    expect(readdirSync(folder)).toEqual(["review.html"]);
    expect(readFileSync(page, "utf8")).toMatch(/SIL OPEN FONT LICENSE/s);
    expect(reviewFrom(page)).toEqual(reviewFrom(PLAN));
    expect(whyplan(["explain", fixturePath("../dist/index.html")]).stderr).toMatch(/holds no review/);
  });

  test("--encrypt prints the key as a fragment", () => {
    const page = join(scratchFolder(), "review.html");
    const key = whyplan(["html", PLAN, "--out", page, "--encrypt"]).stdout.trim();
    expect(key).toMatch(/^#key=[\w-]{43}$/);
    expect(reviewFrom(page, "--page-key", key)).toEqual(reviewFrom(PLAN));
    expect(whyplan(["explain", page])).toMatchObject({ status: 1, stderr: expect.stringMatching(/--page-key/) });
  });

  test.runIf(process.platform !== "win32")("leaves the earlier file whole when the write fails part-way", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "review.html"), "earlier");
    const limited = ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, CLI, "html", PLAN, "--out", "review.html"];
    const { status, stderr } = spawnSync("sh", limited, { cwd, encoding: "utf8" });
    expect([status, stderr]).toEqual([1, "whyplan: Cannot write review.html: file too large.\n"]);
    expect([readdirSync(cwd), readFileSync(join(cwd, "review.html"), "utf8")]).toEqual([["review.html"], "earlier"]);
  });
});

describe("whyplan FILE", () => {
  async function start(args, cwd, env = {}) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, TMPDIR: cwd, ...env } });
    onTestFinished(() => void child.kill());
    const [line] = await once(child.stdout, "data");
    return { child, url: String(line).trim() };
  }

  async function statusOf(url, headers) {
    const [response] = await once(get(url, { headers }), "response");
    return response.resume().statusCode;
  }

  test("serves the review at its own address only, and leaves nothing behind", async () => {
    const cwd = scratchFolder();
    const { child, url } = await start([PLAN, "--no-open"], cwd);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
    expect((await readPage(await (await fetch(url)).text())).review).toEqual(reviewFrom(PLAN, "--values", "all"));
    expect(await statusOf(new URL("/", url))).toBe(404);
    expect(await statusOf(url, { host: "example.com" })).toBe(403);
    const second = await start(["--no-open"], cwd);
    expect(await statusOf(second.url)).toBe(200);
    child.kill("SIGINT");
    await once(child, "exit");
    expect(readdirSync(cwd)).toEqual([]);
  });

  test.runIf(process.platform !== "win32")("hands the address to the browser", async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "browser"), '#!/bin/sh\nprintf %s "$1" > opened\n', { mode: 0o755 });
    const { url } = await start([], cwd, { BROWSER: join(cwd, "browser") });
    await expect.poll(() => readFileSync(join(cwd, "opened"), "utf8"), { timeout: 60_000 }).toBe(url);
  });
});
