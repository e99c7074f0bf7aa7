import { expect, test } from "vitest";
import { whyplan } from "../../fixtures/cli.ts";
import { fixturePath } from "../../fixtures/load.ts";

const explain = (name, ...flags) => whyplan(["explain", fixturePath(`${name}/plan.tfplan`), ...flags]);

test.each([
  ["aws/replaced-role", "danger", 2],
  ["aws/replaced-role-ok", "warning", 0],
  ["aws/stale-s3-etag", "danger", 0],
  ["aws/stale-s3-etag", "warning", 2],
  ["features/string-diffs", "warning", 0],
])("%s with --fail-on %s exits %i", (name, severity, status) => {
  expect(explain(name, "--fail-on", severity).status).toBe(status);
});

test("--ignore lists a finding last, as accepted", () => {
  const { status, stdout } = explain(
    "findings/owned",
    "--fail-on",
    "danger",
    "--ignore",
    "replaced-parent",
    "--ignore",
    "stateful-destroy:aws_ecr_*",
  );
  expect(status).toBe(0);
  const titles = stdout.matchAll(/^(Accepted )?(?:danger|warning):.*?\[(replaced-parent|stateful-destroy)\]/gims);
  expect(Array.from(titles, ([, accepted = "", rule]) => accepted + rule)).toEqual([
    "stateful-destroy",
    "Accepted stateful-destroy",
    "Accepted replaced-parent",
    "Accepted replaced-parent",
  ]);
});

test("--ignore says when it matches nothing", () => {
  expect(explain("features/renamed", "--ignore", "missing-move").stderr).toContain("matches no finding");
});
