import { expect, it } from "vitest";
import { cardAt, stackAt } from "../../../fixtures/findings.ts";
import { NO_WHAT_IF } from "../../query/lenses/scope.ts";
import { commandsFor } from "../lenses/commands.ts";
import { targetedReport } from "../lenses/targeted.ts";
import { plainText } from "../phrase.ts";
import { command, targetsFirst } from "./paste.ts";

it.each([
  [
    "two-owners-added",
    "two-owners",
    /aws_s3_bucket_policy.flow and aws_s3_bucket_policy.trail are one object/,
    /do not add/,
  ],
  ["two-owners-next", "two-owners", /Only the one applied last/, /terraform state rm aws_s3_bucket_policy/],
  ["inline-vs-separate-rule", "two-owners", /aws_security_group_rule.postgres adds/, /ignore_changes = \[ingress\]/],
  [
    "cbd-inherited-name-clash",
    "name-clash",
    /inherits create_before_destroy from aws_launch_template.web/,
    /name_prefix/,
  ],
  ["rename-race", "name-clash", /Nothing makes the create wait/, /from = aws_iam_role.ci/],
  [
    "cbd-attachment-detached",
    "destroy-undoes-create",
    /Apply reports success/,
    /-target=aws_cloudwatch_log_group.audit/,
  ],
  [
    "sg-rename-in-use",
    "destroy-in-use",
    /before aws_network_interface.jump is updated/,
    /create_before_destroy = true/,
  ],
  [
    "order-cbd-removed",
    "apply-cycle",
    /destroying terraform_data.server waits for creating/,
    /-target=terraform_data.server/,
  ],
  ["provider-from-unknown", "provider-unknown", /kubernetes_config_map_v1.auth/, /-target=aws_eks_cluster.main/],
  [
    "foreach-unknown",
    "unknown-keys",
    /zones\/main.tf:4.*depends_on of module.zones/,
    /Remove aws_cloudwatch_log_group.audit/,
  ],
])("%s raises %s, with its steps and a fix", async (name, rule, says, fix) => {
  const file = `foresee/${name}.tfplan`;
  const { text, steps, advice, code } = await cardAt(file, rule);
  expect(text).toMatch(says);
  expect(steps.length).toBeGreaterThan(1);
  expect(`${advice}\n${code}`).toMatch(fix);
  expect((await stackAt(file)).findings.map((finding) => finding.rule)).not.toContain("drift-reverted");
});

it.each(["name-prefix-ok", "two-rule-resources-ok"])("%s raises nothing", async (name) => {
  expect((await stackAt(`foresee/${name}.tfplan`)).findings).toEqual([]);
});

it("says why one target pulls in every index", async () => {
  const { brief } = targetedReport(await stackAt("foresee/target-count.tfplan"));
  expect(brief.map(plainText).join()).toMatch(/All 3 instances of terraform_data.server.*whole blocks/);
});

it("keeps -replace in a command, but only in the step that covers it", async () => {
  const stack = await stackAt("aws/replaced-lambda");
  const { address } = stack.instances.find(({ detail }) => detail.reason === "replace_by_request");
  const [replace, target] = [`-replace=${address}`, `-target=${address}`];
  expect(commandsFor(stack, { ...NO_WHAT_IF, addresses: [address] }).posix).toBe(`terraform plan ${replace} ${target}`);
  expect(commandsFor(stack, { ...NO_WHAT_IF, addresses: [address], destroy: true }).posix).not.toContain("-replace");
  expect(targetsFirst(stack, [address], "plan")).toBe(`terraform apply ${replace} ${target}\nterraform plan`);
  expect(targetsFirst(stack, ["t.other"], "plan")).toBe(`terraform apply -target=t.other\nterraform plan ${replace}`);
});

it("keeps -destroy in a command", async () => {
  const stack = await stackAt("features/destroy-mode");
  expect(command(stack, "plan")).toBe("terraform plan -destroy");
  expect(commandsFor(stack, { ...NO_WHAT_IF, addresses: ["t.a"] }).posix).toBe("terraform plan -destroy -target=t.a");
});
