import { describe, expect, it } from "vitest";
import { cases, hasFixture } from "../../../fixtures/load.ts";
import { decoded, instanceAt, readAll, readFixture, readOne, textOf } from "../../../fixtures/reading.ts";
import { NOT_SHOWN } from "../../model/not-shown.ts";

const printed = (name) => textOf(`features/${name}/plan.txt`);
const [basic, strings, moved] = ["basic-actions", "string-diffs", "moved"].map(printed);
const contents = async (text) =>
  (await readAll(text)).map((plan) => {
    const { instances, outputs, gap } = decoded(plan);
    return { instances: instances.filter(({ action }) => action !== "no-op"), outputs, gap };
  });
const prefixed = (text, prefix) =>
  text
    .split("\n")
    .map((line, at) => prefix(10 + (at % 50)) + line)
    .join("\n");

it.each(cases().filter((name) => hasFixture(`${name}/plan.txt`)))(
  "reads the changes of %s as its JSON has them",
  async (name) => {
    const changes = ({ instances }) =>
      instances
        .filter(({ action, movedFrom, imported }) => action !== "no-op" || movedFrom || imported)
        .map(({ address, deposed, action, movedFrom, imported, createsFirst }) => [
          address,
          deposed,
          action,
          movedFrom,
          imported,
          createsFirst,
        ]);
    const [text, json] = [await readFixture(`${name}/plan.txt`), await readFixture(`${name}/plan.json`)];
    expect(changes(text)).toEqual(changes(json));
    expect([text.gap, text.tool]).toEqual([undefined, json.tool]);
  },
);

describe("values", () => {
  it("has both sides of a heredoc and of JSON, and counts what is hidden", async () => {
    const plan = await readOne(`
  # a.b must be replaced
-/+ resource "a" "b" {
      ~ script = <<-EOT # forces replacement
            - stays
          - old
          + new
        EOT
      ~ policy = jsonencode(
          ~ {
              ~ Action = [
                    # (2 unchanged elements hidden)
                  + "say \\"hi\\"",
                ]
            }
        )
      ~ token  = (sensitive value)
        # (3 unchanged attributes hidden)

      - rule {
          - port = 80 -> null
        }
    }

Plan: 1 to add, 0 to change, 1 to destroy.`);
    const { before, after, replacePaths, sensitiveAfter } = plan.instances[0];
    expect(before).toMatchObject({
      script: "- stays\nold\n",
      rule: [{ port: 80 }],
      [NOT_SHOWN]: "3 unchanged attributes",
    });
    expect(after).toMatchObject({ script: "- stays\nnew\n", rule: [] });
    expect(JSON.parse(after.policy)).toEqual({ Action: [NOT_SHOWN, NOT_SHOWN, 'say "hi"'] });
    expect(after.token).not.toBe(before.token);
    expect([replacePaths, sensitiveAfter]).toEqual([[["script"]], [["token"]]]);
  });

  it("takes no line of a heredoc for a line of the plan", async () => {
    const quoted = moved.replace(/^/gm, "            ");
    const text = `  # a.b will be created\n  + resource "a" "b" {\n      + text = <<-EOT\n${quoted}\n        EOT\n    }\n\nPlan: 1 to add, 0 to change, 0 to destroy.`;
    expect(await contents(text)).toMatchObject([{ instances: [{ address: "a.b" }], gap: undefined }]);
  });

  it("reads a deposed object that is forgotten", async () => {
    const heading = "# a.b (deposed object 1a2b) will be removed from Terraform state, but will not be destroyed";
    const plan = await readOne(
      `Terraform will perform the following actions:\n\n ${heading}\n . resource "a" "b" {\n    }`,
    );
    expect(plan.instances).toMatchObject([{ action: "forget", deposed: "1a2b" }]);
  });

  it("keeps drift and stated reasons", async () => {
    expect(instanceAt(await readOne(printed("drift")), "local_file.deleted").drift.action).toBe("delete");
    const reasons = async (file) =>
      (await readFixture(`features/delete-reasons/${file}`)).instances.flatMap(({ reason }) => reason ?? []);
    expect(await reasons("plan.txt")).toEqual(await reasons("plan.json"));
  });
});

const signsFirst = (text) => text.replace(/^( +)([-+~] )(?!\d)/gm, "$2$1").replace(/^~/gm, "!");
const atlantis = (folder, text) =>
  `### 1. dir: \`${folder}\` workspace: \`default\`\n<details><summary>Show Output</summary>\n\n\`\`\`diff\n${text}\n\`\`\`\n</details>\n\n${/Plan: .*/.exec(text)}\n`;
const SPLIT =
  "\n```\n</details>\n<br>\n\n**Warning**: Output length greater than max comment size. Continued in next comment.\n\nContinued plan output from previous comment.\n<details><summary>Show Output</summary>\n\n```diff\n";

it.each(
  Object.entries({
    "with CRLF": (text) => text.replaceAll("\n", "\r\n"),
    "with colours": (text) => text.replace(/[#~]|Plan:/g, "\x1b[1m$&\x1b[0m"),
    "from GitHub or Azure Pipelines": (text) => prefixed(text, (time) => `2025-03-01T10:00:${time}.1234567Z `),
    "from gh run view": (text) => prefixed(text, (time) => `plan (dev)\tRun terraform\t2025-03-01T10:00:${time}.12Z `),
    "from GitLab": (text) => prefixed(text, (time) => `2025-03-01T10:00:${time}.123456Z 01O `),
    "from Jenkins": (text) => prefixed(text, (time) => `[2025-03-01T10:00:${time}.123Z] [Plan] `),
    "from Jenkins' console": (text) => prefixed(text, (time) => `10:00:${time}  `),
    "from Terragrunt, as keys and values": (text) =>
      prefixed(text, (time) => `time=2025-03-01UTC10:00:${time}Z level=stdout prefix=app msg=`),
    "from Docker": (text) => prefixed(text, (time) => `#12 3.${time} `),
    "quoted in a reply": (text) => prefixed(text, () => "> "),
    "printed twice": (text) => text + text,
    "from Atlantis": (text) => atlantis("dev", signsFirst(text)),
    "split by Atlantis inside a line": (text) => atlantis("dev", text.slice(0, 1500) + SPLIT + text.slice(1500)),
    "from tfcmt": (text) =>
      `## Plan Result\n\n<pre><code>${/Plan: .*/.exec(text)}</code></pre>\n\n<details><summary>Change Result (Click me)</summary>\n\n\`\`\`hcl\n${text.split("actions:\n")[1]}\n\`\`\`\n</details>`,
  }),
)("reads the same %s", async (_, wrap) => {
  for (const text of [basic, strings]) expect(await contents(wrap(text))).toEqual(await contents(text));
});

describe("several plans", () => {
  it("are sorted out of Terragrunt's interleaved lines", async () => {
    const [first, second] = [basic, moved].map((text, at) =>
      prefixed(text, (time) => `10:00:${time}.123 STDOUT [live/app${at}] terraform: `).split("\n"),
    );
    const mixed = Array.from({ length: first.length + second.length }, (_, at) => [first[at], second[at]]).flat();
    const text = mixed.filter(Boolean).join("\n");
    expect((await readAll(text)).map(({ name }) => name)).toEqual(["live/app0", "live/app1"]);
    expect(await contents(text)).toEqual(await contents(basic + moved));
  });

  it("include a project that failed, and say when one is missing", async () => {
    const failed = "### 2. dir: `prod` workspace: `default`\n**Plan Error**\n```\nexit status 1\n```\n";
    expect(await readAll(atlantis("dev", basic) + failed)).toMatchObject([
      { name: "dev", gap: undefined },
      { name: "prod", errored: true },
    ]);
    expect((await readOne(`Ran Plan for 2 projects:\n${atlantis("dev", basic)}`)).gap).toContain("2 projects");
  });
});

it("says so wherever the text is cut off", async () => {
  const lines = moved.split("\n");
  const [first, last] = [/will perform/, /^Plan:/].map((pattern) => lines.findIndex((line) => pattern.test(line)));
  for (let end = first + 1; end <= last; end++) {
    expect((await readOne(lines.slice(0, end).join("\n"))).gap, `after line ${end}`).toBeDefined();
  }
  const withoutOne = basic.replace(/ {2}# \S+ will be created[\s\S]*?\n {4}\}\n/, "");
  expect((await readOne(withoutOne)).gap).toContain('Its "Plan:" line says');
});
