// The rule of what may be shared, on plans that scripts/record-planted-words.mjs made with Terraform.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { notesOf, picturesOf } from "../../fixtures/exports.ts";
import { fixturePath } from "../../fixtures/load.ts";
import { openFiles } from "../open/index.ts";
import { reviewMarkdown } from "../report/markdown/index.ts";
import { reviewText } from "../report/terminal/index.ts";
import { withValuesToTell } from "./chosen-values.ts";
import { linkTo, readLink } from "./link.ts";
import { pageOf, readPage } from "./page.ts";
import { trim } from "./trim.ts";

const FOLDER = process.env.PLANTED_WORDS ?? fixturePath("planted-words");

const file = (name, text, encoding = "utf8") => ({ name, bytes: new Uint8Array(Buffer.from(text, encoding)) });
const saved = (stack, name = "plan.tfplan") => file(name, stack.saved, "base64");
const folder = (files) =>
  Object.entries(files).flatMap(([path, text]) => (path.startsWith("main/") ? file(path.slice(5), text) : []));

const INPUTS = {
  "a saved plan": ({ main }) => openFiles([saved(main)]),
  "a saved plan and its files": ({ main, after }) => openFiles([saved(main), ...folder(after)]),
  "a saved plan and the earlier files": ({ main, before, after }) =>
    openFiles([saved(main), ...folder(after)], { before: folder(before) }),
  "plan JSON": ({ main }) => openFiles([file("plan.json", main.json)]),
  "plan JSON and the earlier files": ({ main, before, after }) =>
    openFiles([file("plan.json", main.json), ...folder(after)], { before: folder(before) }),
  "a printed plan and the earlier files": ({ main, before, after }) =>
    openFiles([file("plan.txt", main.printed), ...folder(after)], { before: folder(before) }),
  "two stacks": ({ main, up }) => openFiles([saved(up, "up/plan.tfplan"), saved(main, "main/plan.tfplan")]),
  "a saved plan and its apply": ({ main, applyLog }) =>
    openFiles([saved(main)], { applied: [file("apply.log", applyLog)] }),
};

async function outputsOf(whole) {
  const { review } = trim(whole, { source: true });
  const told = withValuesToTell(whole);
  const text = (address) => reviewText(told, { colour: false, width: 1000, all: true, address });
  const addresses = whole.stacks.flatMap(({ instances }) => instances.map(({ address }) => address));
  return {
    json: JSON.stringify(review),
    link: JSON.stringify(await readLink(linkTo("https://example.com/", review))),
    page: JSON.stringify(await readPage((await pageOf("<html></html>", review)).html)),
    text: [undefined, ...addresses].map(text).join("\n"),
    markdown: reviewMarkdown(told),
  };
}

describe.each(readdirSync(FOLDER))("the words planted in %s", (name) => {
  const record = JSON.parse(gunzipSync(readFileSync(join(FOLDER, name))).toString());
  const isPrinted = (word) => record.main.printed.includes(word) || record.up.printed.includes(word);
  const labelled = (choose) =>
    record.planted.flatMap((one) =>
      choose(one).map((word) => ({ word, where: one.bystander ?? `${one.holder}, ${one.route}, ${one.use}` })),
    );
  const unprinted = labelled(({ unchanged, edited, showsEdited }) => [
    ...unchanged,
    ...(showsEdited === "never" ? Object.values(edited) : []),
  ]).filter(({ word }) => !isPrinted(word));
  const edits = labelled(({ edited, showsEdited }) => (showsEdited === "must" ? [edited.after] : []));

  test.each(Object.keys(INPUTS))("are shared from %s only if Terraform prints them", async (input) => {
    const outputs = await outputsOf((await INPUTS[input](record)).review);
    const leaks = Object.entries(outputs).flatMap(([output, text]) =>
      unprinted.filter(({ word }) => text.includes(word)).map(({ word, where }) => `${output}: ${word} (${where})`),
    );
    expect(leaks).toEqual([]);
    expect(edits.filter(({ word }) => !outputs.json.includes(word))).toEqual([]);
  });

  test.each(["a saved plan and its files", "a saved plan and the earlier files"])(
    "are in no picture or notes of %s",
    async (input) => {
      const opened = await INPUTS[input](record);
      const exported = [...picturesOf(opened), notesOf(opened.review)].join("\n");
      expect(exported).toContain("<svg");
      expect(unprinted.filter(({ word }) => exported.includes(word))).toEqual([]);
    },
    120_000,
  );

  test("are there for someone who asks for all values", async () => {
    const { review } = await INPUTS["a saved plan"](record);
    const all = JSON.stringify(trim(review, { values: "all", source: true }).review);
    expect(unprinted.filter(({ word }) => all.includes(word)).length).toBeGreaterThan(10);
  });
});
