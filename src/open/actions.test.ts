import { expect, it } from "vitest";
import { fixtureFile } from "../../fixtures/load.ts";
import { readOne, textOf } from "../../fixtures/reading.ts";
import { reviewText } from "../report/terminal/index.ts";
import { openFiles } from "./index.ts";

const file = (name, text) => ({ name, bytes: Buffer.from(text) });
const saved = fixtureFile("actions/plan.tfplan");
const [printed, invoked] = [textOf("actions/plan.txt"), textOf("actions/invoke.txt")];
const opened = async (plan, log) => (await openFiles([plan], { applied: log ? [file("apply.log", log)] : [] })).review;
const textFor = (review) => reviewText(review, { colour: false, width: 500 });

it("reads the actions of a printed plan as its saved plan has them, but for their keys", async () => {
  const { invocations } = (await opened(saved)).stacks[0].detail;
  const plan = await readOne(printed);
  expect(plan.invocations).toEqual(invocations.map((one) => ({ ...one, address: one.address.replace(/\[\d\]$/, "") })));
  expect([plan.invocations.length, plan.gap]).toEqual([4, undefined]);
});

it("says so when the text lacks an action that it counts", async () => {
  expect((await readOne(invoked.slice(0, invoked.indexOf("Terraform will invoke")))).gap).toContain("1 to invoke");
});

it("does not call a plan that invokes an action harmless", async () => {
  const text = textFor(await opened(file("plan.txt", invoked)));
  expect(text).toMatch(/only invokes actions.*`action\.local_command\.migrate` runs on request/s);
  expect(text).not.toMatch(/No changes|changes no real object/);
});

it.each(["apply.txt", "apply.jsonl"])("puts an action's error at the action, from %s", async (name) => {
  const review = await opened(saved, textOf(`actions/${name}`));
  const { instances, detail } = review.stacks[0];
  expect(detail.apply.errors.map(({ address }) => address)).toEqual(["action.local_command.done"]);
  expect(instances.map(({ outcome }) => outcome)).toEqual(["done", "done", "done"]);
  expect(textFor(review)).toMatch(
    /3 steps in 2 waves, and 4 actions.*done` runs after `terraform_data\.app` is created\. It failed.*warm\[0\]` runs before .* It ran/s,
  );
});
