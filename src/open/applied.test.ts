import { describe, expect, it } from "vitest";
import { fixtureFile } from "../../fixtures/load.ts";
import { textOf } from "../../fixtures/reading.ts";
import { markedSince } from "../cli/since.ts";
import { reviewMarkdown } from "../report/markdown/index.ts";
import { reviewText } from "../report/terminal/index.ts";
import { withoutValues } from "../share/omit.ts";
import { openFiles } from "./index.ts";

const file = (name, text) => ({ name, bytes: Buffer.from(text) });
const plan = { ...fixtureFile("applied/first.tfplan"), name: "first.tfplan" };
const printed = textOf("applied/apply.txt");
const applied = async (log, ...plans) =>
  (await openFiles([...(plans.length ? plans : [plan])], { applied: [file("apply.log", log)] })).review;
const outcomesIn = ({ stacks }) =>
  Object.fromEntries(
    stacks[0].instances.map(({ address, outcome, detail }) => [
      address.split(".")[1],
      [outcome, detail.applied?.left].join(" ").trim(),
    ]),
  );
const textFor = (review) => reviewText(review, { colour: false, width: 500 });

// The next plan, which Terraform made after this apply, shows the same: see the last test.
const OUTCOMES = {
  balancer: "done",
  database: "done",
  dns: "skipped",
  migration: "failed tainted",
  service: "partial missing",
  'worker["a b"]': "partial deposed",
};

it.each(
  Object.entries({
    printed,
    "-json": textOf("applied/apply.jsonl"),
    "with colours, after its plan": textOf("applied/plan-and-apply.txt"),
    "printed in CI": printed.replace(/^/gm, "apply\tRun\t2025-03-01T10:00:00.1Z "),
    "-json in CI": textOf("applied/apply.jsonl").replace(/^/gm, "2025-03-01T10:00:00.1Z "),
  }),
)("gives each change its outcome, and each error its resource, from a log %s", async (_, log) => {
  const review = await applied(log);
  expect(outcomesIn(review)).toEqual(OUTCOMES);
  expect(review.stacks[0].detail.apply.errors.map(({ address }) => address)).toEqual([
    "terraform_data.migration",
    "terraform_data.balancer",
  ]);
  expect(JSON.stringify(review)).not.toContain("CANARY");
});

it("takes a log that is dropped with its plan, or that prints its plan", async () => {
  expect(outcomesIn((await openFiles([file("apply.log", printed), plan])).review)).toEqual(OUTCOMES);
  expect(outcomesIn((await openFiles([file("ci.log", textOf("applied/plan-and-apply.txt"))])).review)).toEqual(
    OUTCOMES,
  );
});

it("leads with what is broken, and keeps an error as text", async () => {
  const review = await applied(printed);
  expect(textFor(review)).toMatch(
    /Apply failed.*BROKEN NOW.*service.*ERRORS.*\(sensitive\).*local\.release.*because of it:\s+± terraform_data.service.*CAUSES/s,
  );
  expect(reviewMarkdown(review).replace(/`[^`\n]*`/g, "")).not.toContain("<b>");
  expect(JSON.stringify(withoutValues(review))).not.toContain("sleep 1");
});

it("keeps only the first words of an error when the plan's secrets are not known", async () => {
  const shared = file("review.json", JSON.stringify((await openFiles([plan])).review));
  expect((await applied(printed, shared)).stacks[0].detail.apply.errors[0].message).toBe(
    "local-exec provisioner error …",
  );
});

describe("a log that departs from the plan", () => {
  it("gives no outcome to what comes after its end", async () => {
    const review = await applied(printed.slice(0, printed.indexOf("terraform_data.migration: Provisioning")));
    expect(outcomesIn(review)).toMatchObject({ database: "done", dns: "", service: "missing" });
    expect(textFor(review)).toContain("did not finish in this log");
  });

  it("shows what it skipped while reporting success, and what it added", async () => {
    const steps = [
      "terraform_data.dns: Modifying...",
      "terraform_data.dns: Modifications complete after 1m5s",
      "a.b: Creating...",
    ];
    const review = await applied([...steps, "Apply complete! Resources: 1 added, 1 changed, 0 destroyed."].join("\n"));
    expect(outcomesIn(review)).toMatchObject({ dns: "done", database: "skipped" });
    expect(textFor(review)).toMatch(/creating `a\.b`.*reported success, but never ran.*slowest step took 1m 5s/s);
  });

  it("does not say of a change before its first line that it never started", async () => {
    const review = await applied(printed.slice(printed.indexOf("terraform_data.database: Creation complete")));
    expect(outcomesIn(review)).toMatchObject({ database: "done", dns: "skipped", service: "" });
  });

  it.each([
    ["fails", printed, "failed"],
    ["is cut off", printed.slice(0, printed.indexOf("terraform_data.migration: Provisioning")), "unknown"],
  ])("does not take the next stack's success for its own when it %s", async (_, log, result) => {
    const next =
      "\na.b: Creating...\na.b: Creation complete after 1s\n\nApply complete! Resources: 1 added, 0 changed, 0 destroyed.";
    expect((await applied(log + next)).stacks[0].detail.apply).toMatchObject({ result, unplanned: [] });
  });

  it("places an error that names its resource only in its text", async () => {
    const log =
      "Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for\nterraform_data.dns to include new values";
    expect(outcomesIn(await applied(log))).toMatchObject({ dns: "failed", database: "" });
  });

  it("is refused if it is about another plan, or fits two", async () => {
    await expect(applied("a.b: Creating...")).rejects.toThrow("another plan");
    await expect(applied("Apply complete! Resources: 0 added, 0 changed, 0 destroyed.")).rejects.toThrow(
      "another plan",
    );
    await expect(applied("Hello")).rejects.toThrow("not the log of an apply");
    await expect(applied(printed, plan, { ...plan, name: "second.tfplan" })).rejects.toThrow("more than one");
  });
});

it("tells which changes of the next plan finish the failed apply", async () => {
  const next = markedSince((await openFiles([fixtureFile("applied/next.tfplan")])).review, await applied(printed));
  const changes = next.stacks[0].instances.filter(({ action }) => action !== "no-op");
  expect(changes.map(({ detail }) => detail.finishesApply)).toEqual([true, true, true, true]);
  expect(next.stacks[0].detail.earlierApply.dropped).toEqual([]);
  expect(textFor(next)).toContain("The failed apply left `terraform_data.service` destroyed");
});

it("a value that an apply set, and that the next plan sets again, is one that the cloud does not keep", async () => {
  const same = fixtureFile("claims/az-value-never-kept/plan.tfplan");
  const { review } = await openFiles([same]);
  const { address } = review.stacks[0].instances.find(({ action }) => action === "update");
  const log = `${address}: Modifying... [id=a]\n${address}: Modifications complete after 1s [id=a]\n
Apply complete! Resources: 0 added, 1 changed, 0 destroyed.\n`;
  expect(textFor(markedSince(review, await applied(log, same)))).toContain("the cloud does not keep it");
  expect(textFor(markedSince(review, review))).not.toContain("the cloud does not keep it");
});
