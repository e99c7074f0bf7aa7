import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { filesUnder, fixturePath, withEditedLines } from "../../fixtures/load.ts";
import { reviewOf } from "../library.ts";

// The method of docs/causes.md: Terraform planned each edited line alone, so it is known which lines cause a change.

const home = resolve(process.env.LINE_CASES ?? fixturePath("lines"));
const place = ({ file, line }) => `${file}:${line}`;
const same = (a, b) => String([...new Set(a)].sort()) === String([...new Set(b)].sort());

async function open(folder, { plan, edits, interacting = [] }) {
  const before = filesUnder(join(folder, "before"));
  const sources = withEditedLines(before, edits);
  const stackWith = async (options) => (await reviewOf(readFileSync(join(folder, plan)), options)).stacks[0];
  const isSingle = edits.length === 1;
  return {
    plan,
    edits,
    interacting,
    proved: await stackWith({ sources, before }),
    alone: isSingle && (await stackWith({ sources })),
  };
}

function isExact({ edits, interacting, proved }) {
  return proved.instances.every(({ address, causes }) => {
    const real = edits.filter(({ changes }) => changes.includes(address)).map(place);
    const given = proved.causes
      .filter(({ id }) => causes.includes(id))
      .flatMap(({ edited }) => edited?.map(place) ?? ["?"]);
    return real.length === 0 || interacting.includes(address) || same(real, given);
  });
}

const isAmongFirst =
  (count) =>
  ({ edits: [edit], alone }) =>
    alone.causes.every(({ origins }) => origins.slice(0, count).map(place).includes(place(edit)));
const isSingle = ({ alone }) => alone;
// A deleted line is in no plan, so only the earlier configuration can name it.
const isKept = ({ alone, edits }) => alone && edits[0].to !== null;

describe.each(readdirSync(home))("in %s", (name) => {
  let cases = [];
  beforeAll(async () => {
    const listed = JSON.parse(readFileSync(join(home, name, "lines.json"), "utf8"));
    cases = await Promise.all(listed.map((one) => open(join(home, name), one)));
  });

  it.each([
    ["ties every change to exactly its lines", 1, () => true, isExact],
    [
      "proves every cause",
      0.95,
      () => true,
      ({ proved }) => proved.causes.every(({ certainty }) => certainty === "proved"),
    ],
    ["reads one edit as one cause", 1, isSingle, ({ proved }) => proved.causes.length === 1],
    [
      "lists the edits that change nothing",
      1,
      ({ edits }) => edits.length > 1,
      ({ edits, interacting, proved }) =>
        edits
          .filter(({ changes }) => changes.length === 0 || changes.some((address) => !interacting.includes(address)))
          .every((edit) => (edit.changes.length === 0) === proved.idleEdits.map(place).includes(place(edit))),
    ],
    ["guesses one cause for one edit", 0.97, isSingle, ({ alone }) => alone.causes.length === 1],
    ["guesses the edited line first", 0.9, isKept, isAmongFirst(1)],
    ["guesses the edited line among the first three", 0.95, isKept, isAmongFirst(3)],
    [
      "is sure of no wrong line",
      1,
      isKept,
      ({ edits, alone }) =>
        alone.causes.every(
          ({ certainty, origins }) => certainty === "likely" || same(origins.map(place), edits.map(place)),
        ),
    ],
  ])("%s", async (_, least, applies, isRight) => {
    const judged = cases.filter(applies);
    const missed = judged.filter((one) => !isRight(one)).map(({ plan }) => plan);
    const figure = `${judged.length - missed.length} of ${judged.length}; missed: ${missed}`;
    if (process.env.LINE_CASES) console.info(name, _, figure);
    expect(1 - missed.length / judged.length, figure).toBeGreaterThanOrEqual(least);
  });
});
