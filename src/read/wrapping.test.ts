import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { fixtureFile, fixtureJson } from "../../fixtures/load.ts";
import { decoded, readAll, readOne, textOf } from "../../fixtures/reading.ts";

const compact = textOf("other-inputs/plan.json").trim();
const pretty = JSON.stringify(JSON.parse(compact), null, 2);
const stamped = (text) => text.replace(/^/gm, "2025-03-01T10:00:00.1234567Z ");

/** Unlike `toEqual`, this notices the order of keys and maps. */
const spelled = (plans) => JSON.stringify(plans.map(decoded), (_, part) => (part instanceof Map ? [...part] : part));

function reordered(json, order) {
  if (Array.isArray(json)) return json.map((item) => reordered(item, order));
  if (typeof json !== "object" || json === null) return json;
  return Object.fromEntries(order(Object.keys(json)).map((key) => [key, reordered(json[key], order)]));
}

describe("a plan reads the same", () => {
  it.each(
    Object.entries({
      "with a byte order mark": fixtureFile("other-inputs/plan-utf8-bom.json").bytes,
      "in UTF-16": fixtureFile("other-inputs/plan-utf16le-bom.json").bytes,
      gzipped: gzipSync(compact),
      "gzipped in two members": Buffer.concat([gzipSync(compact.slice(0, 999)), gzipSync(compact.slice(999))]),
      "indented, with CRLF": ` \r\n${pretty.replaceAll("\n", "\r\n")}`,
      "from a CI wrapper": fixtureFile("other-inputs/plan-ci-wrapper.txt").bytes,
      "with an escaped and shortened repeat": `${compact}\n::set-output name=stdout::${compact.slice(0, 900)}%0A\n`,
      "with a labelled repeat": `${compact}\nstdout: ${compact}\n`,
      "after a timestamp": stamped(`Run terraform show\n${compact}\n##[debug]stdout: ${compact}\nDone`),
      "indented in a log with timestamps": stamped(`Run jq .\n${pretty}\nDone {ok}`),
      "after a job's name and colours": `Run\n${pretty}`.replace(/^/gm, "plan\tShow\t2025-03-01T10:00:00.12Z \x1b[0m"),
      "from Terragrunt": `10:00:00.123 INFO   [app] Downloading\n10:00:01.456 STDOUT [app] terraform: ${compact}\n`,
      "in a Markdown fence": `Here is "the plan {\n\n\`\`\`json\n${pretty}\n\`\`\`\n`,
      "after a progress log": `${textOf("other-inputs/plan-stream.jsonl")}${compact}`,
    }),
  )("%s", async (_, input) => {
    expect(spelled(await readAll(input))).toBe(spelled(await readAll(compact)));
  });

  it("as a gzipped saved plan", async () => {
    const { bytes } = fixtureFile("features/drift/plan.tfplan");
    expect(decoded(await readOne(gzipSync(bytes))).instances).toEqual(decoded(await readOne(bytes)).instances);
  });

  it.each([
    "aws/shop-pr/plan.json",
    "features/secrets/plan.json",
    "features/check-blocks/plan.json",
    "other-inputs/state-show.json",
    "other-inputs/state-v4.tfstate",
    "other-inputs/state-v3.tfstate",
  ])("whatever the order of keys in %s", async (name) => {
    const json = fixtureJson(name);
    const expected = spelled(await readAll(json));
    expect(spelled(await readAll(reordered(json, (keys) => keys.reverse())))).toBe(expected);
    expect(spelled(await readAll(reordered(json, (keys) => keys.sort())))).toBe(expected);
  });
});

it("gives one plan for each line, even where two are alike", async () => {
  const plans = await readAll(`${compact}\n${textOf("features/drift/plan.json").trim()}\n${compact}\n`, "all.json");
  expect(plans.map((plan) => plan.name)).toEqual(["all.json (1)", "all.json (2)", "all.json (3)"]);
});
