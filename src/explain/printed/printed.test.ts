import { expect, it } from "vitest";
import { fixtureFile, fixtureFolder } from "../../../fixtures/load.ts";
import { reviewOf } from "../../library.ts";

const stackOf = async (text, files = {}) => {
  const sources = Object.entries(files).map(([name, content]) => ({ name, bytes: Buffer.from(content) }));
  return (await reviewOf(Buffer.from(text), { sources: sources.length > 0 ? sources : undefined })).stacks[0];
};

const PLAN = `
  # aws_db_instance.main must be replaced
-/+ resource "aws_db_instance" "main" {
      ~ tags = { # forces replacement
          ~ "size" = "small" -> "large"
            # (1 unchanged element hidden)
        }
        # (9 unchanged attributes hidden)
    }

Plan: 1 to add, 0 to change, 1 to destroy.`;
const SOURCE = `
variable "size" { default = "tiny" }
variable "team" { default = "payments" }
resource "aws_db_instance" "main" { tags = { size = var.size, team = var.team } }`;

it("finds the same roots in the text with its source as in the saved plan", async () => {
  const roots = ({ causes }) => causes.map((cause) => cause.roots.join()).sort();
  const [text, saved] = ["plan.txt", "plan.tfplan"].map((name) => fixtureFile(`causal/01-delta/${name}`).bytes);
  const sources = fixtureFolder("causal/01-delta/after");
  expect(roots((await reviewOf(text, { sources })).stacks[0])).toEqual(roots((await reviewOf(saved)).stacks[0]));
});

it("takes the variable file that fits, and neither blames nor shows what the text hides", async () => {
  const files = { "main.tf": SOURCE, "dev.tfvars": 'size = "medium"', "prod.tfvars": 'size = "large"' };
  const { causes, instances } = await stackOf(PLAN, files);
  expect(causes.map(({ detail }) => detail.name)).toEqual(["var.size"]);
  expect(instances[0].evidence).toBe("traced");
  expect(instances[0].detail.after.tags).toEqual({ size: "large", "(not shown)": "1 unchanged element" });
});

it("only guesses without the source, or where the source gives another value", async () => {
  for (const files of [{}, { "main.tf": SOURCE }])
    expect((await stackOf(PLAN, files)).instances[0].evidence).toBe("inferred");
});

it("does not use the source of another configuration", async () => {
  const { detail } = await stackOf(PLAN, { "main.tf": SOURCE.replace('"main"', '"other"') });
  expect([detail.configuration, detail.problems]).toEqual(["none", [expect.stringContaining("does not match")]]);
});

it("says nothing of a protection that the text hides", async () => {
  const { findings } = await stackOf(PLAN);
  expect(findings).toMatchObject([{ rule: "stateful-destroy", detail: { protections: [] } }]);
});

it("takes the same edit to many documents for one cause, not for copies of each other", async () => {
  const changes = Array.from(
    { length: 60 },
    (_, index) => `
  # aws_iam_policy.p${index} will be updated in-place
  ~ resource "aws_iam_policy" "p${index}" {
      ~ policy = jsonencode(
          ~ {
              ~ Effect = "Deny" -> "Allow"
            }
        )
    }
`,
  );
  const { causes } = await stackOf(`${changes.join("")}\nPlan: 0 to add, 60 to change, 0 to destroy.`);
  expect(causes.map(({ roots, detail }) => [roots.length, detail.after])).toEqual([[60, "Allow"]]);
  const { candidates, moreCandidates } = causes[0].detail;
  expect(candidates.length + moreCandidates).toBe(59);
});
