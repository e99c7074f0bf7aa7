import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { fixtureFile, fixturePath } from "../fixtures/load.ts";
import { expect, test } from "./app.ts";

const textOf = (name: string) => readFileSync(fixturePath(name), "utf8");

function atlantisComment(plan: string): string {
  const diff = plan.replace(/^( +)([-+~] )/gm, "$2$1").replace(/^~/gm, "!");
  return `Ran Plan for dir: \`live/app\` workspace: \`default\`\n\n<details><summary>Show Output</summary>\n\n\`\`\`diff\n${diff}\n\`\`\`\n</details>\n`;
}

test("a pasted Atlantis comment opens, and says when it is cut off", async ({ app, page }) => {
  const comment = atlantisComment(textOf("aws/replaced-role/plan.txt"));
  await app.paste(comment);
  await expect(page.getByRole("banner")).toContainText("live/app");
  await expect(page.getByRole("banner")).toContainText("printed plan");
  await expect(app.explanation).toContainText("forces replacement");
  await app.paste(comment.slice(0, comment.indexOf("Plan: ")));
  await expect(page.getByText("This is not the whole plan.")).toBeVisible();
});

test("source dropped on a pasted plan traces it", async ({ app, page }) => {
  await app.paste(textOf("aws/replaced-role/plan.txt"));
  await expect(page.getByRole("banner")).toContainText("printed plan");
  await app.drop("aws/replaced-role/after/main.tf");
  await expect(page.getByRole("banner")).toContainText("printed plan, with source");
});

test("a CI artifact opens with every plan in it", async ({ app, page }) => {
  const bytes = zipSync({
    "dev/plan.json": fixtureFile("features/moved/plan.json").bytes,
    "prod/plan.tfplan": fixtureFile("features/deposed/plan.tfplan").bytes,
  });
  await app.drop({ name: "artifact.zip", bytes });
  await expect(page.getByText(/2 stacks/).first()).toBeVisible();
});

test("an apply log dropped on its plan shows what is broken, and how each step went", async ({ app, page }) => {
  await app.open("applied/first.tfplan");
  await app.paste(textOf("applied/apply.txt"));
  await expect(app.headline).toHaveText("Apply failed");
  await expect(page.getByText("Destroyed, and not created again:")).toBeVisible();
  await expect(page.getByText(/test 2 = 1 # \(sensitive\) <b>/)).toBeVisible();
  await app.lens("Apply order").click();
  await expect(app.card("never started").first()).toBeVisible();
});
