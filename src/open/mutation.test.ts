import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { expect, it } from "vitest";
import { fixtureFile, fixtureJson } from "../../fixtures/load.ts";
import { decoded, readAll, readOne, zipEntriesOf } from "../../fixtures/reading.ts";
import { reviewOf } from "../../fixtures/sketch.ts";
import { analyse } from "../analyse/index.ts";
import { formatAddress, formatKey, parseAddress } from "../model/address.ts";
import { Refusal } from "../model/refusal.ts";
import { ExactNumber, eachLeaf, isFields, Unknown } from "../model/value.ts";
import { unpackValue } from "../read/saved/msgpack.ts";
import { reviewMarkdown } from "../report/markdown/index.ts";
import { reviewText } from "../report/terminal/index.ts";
import { parseReview } from "../share/pack.ts";
import { openInputs } from "./index.ts";

const runs = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 150) };

const CASES = ["check-blocks", "secrets", "drift", "deposed", "ephemeral-and-actions", "awkward-keys", "big-numbers"]
  .map((name) => `features/${name}`)
  .concat("versions/terraform-0.12.31", "aws/deferred-module-depends-on", "causal/01-delta");
const STATES = ["state-show.json", "state-v4.tfstate", "state-v3.tfstate"].map((name) => `other-inputs/${name}`);
const jsonFile = fc.constantFrom(...CASES.map((name) => `${name}/plan.json`), ...STATES);
const savedFile = fc.constantFrom(...CASES.map((name) => `${name}/plan.tfplan`));

function assertThat(condition, what) {
  if (!condition) throw new Error(`Wrong type: ${what}`);
}

const isText = (text) => typeof text === "string";
const isPath = (path) => path.every((step) => isText(step) || Number.isSafeInteger(step));

function checkValue(value) {
  assertThat(value !== undefined, "value");
  eachLeaf(value, (leaf) => {
    const special = leaf === null || leaf instanceof Unknown || leaf instanceof ExactNumber;
    assertThat(special || ["string", "number", "boolean"].includes(typeof leaf), "leaf");
  });
}

function checkChange({ action, before, after, sensitiveBefore, sensitiveAfter }) {
  assertThat(isText(action) && [...sensitiveBefore, ...sensitiveAfter].every(isPath), "change");
  [before, after].forEach(checkValue);
}

function checkPlan(plan) {
  const { instances, outputs, checks, variables } = decoded(plan);
  [...instances, ...outputs, ...instances.flatMap(({ drift }) => drift ?? [])].forEach(checkChange);
  variables.forEach(checkValue);
  assertThat(checks.flatMap(({ address, status, messages }) => [address, status, ...messages]).every(isText), "check");
  for (const { address, type, name, key, provider, replacePaths, stored, before, after } of instances) {
    const parsed = parseAddress(address);
    assertThat(parsed && formatAddress(parsed) === address, `address ${address}`);
    assertThat(parsed.resource.type === type && parsed.resource.name === name && parsed.resource.key === key, address);
    assertThat([provider, ...(stored?.dependencies ?? [])].every(isText) && replacePaths.every(isPath), "instance");
    assertThat(
      [before, after].every((side) => side === null || side instanceof Unknown || isFields(side)),
      "object",
    );
  }
}

function allowRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  expect(error.message).toMatch(/^This .+\.$/);
}

/** What reads must also analyse, print, and pass as a Review when it comes back from a link. */
function checkReview(plans) {
  const review = reviewOf(...plans.map((plan) => analyse(plan)));
  const changed = review.stacks[0].instances.find(({ action }) => action !== "no-op");
  for (const address of [undefined, changed?.address]) reviewText(review, { colour: false, width: 100, address });
  reviewMarkdown(review);
  return JSON.stringify(review);
}

async function readsOrRefuses(input) {
  const printed = await readAll(input)
    .then((plans) => {
      plans.forEach(checkPlan);
      return checkReview(plans);
    })
    .catch(allowRefusal);
  if (printed) parseReview(printed);
}

const position = fc.noBias(fc.nat());
const byteEdits = fc.array(
  fc.record({ at: position, drop: fc.constantFrom(1, 1, 1, 1, 0, 7), byte: fc.noBias(fc.nat(255)) }),
  { minLength: 1, maxLength: 3 },
);

function edited(bytes, edits) {
  return edits.reduce((current, { at, drop, byte }) => {
    const cut = at % current.length;
    return Buffer.concat([current.subarray(0, cut), Buffer.of(byte), current.subarray(cut + drop)]);
  }, bytes);
}

function slotsOf(json) {
  if (typeof json !== "object" || json === null) return [];
  return Object.keys(json).flatMap((key) => [[json, key], ...slotsOf(json[key])]);
}

const oddJson = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(undefined, true, -1, 1.5, 1e20, "", "__proto__", "module", "data.a", "a.b[0]", [[]], [null], {}),
);

it("reads or refuses JSON with any part replaced", () =>
  fc.assert(
    fc.asyncProperty(jsonFile, fc.array(fc.tuple(position, oddJson), { minLength: 1, maxLength: 4 }), (name, edits) => {
      const json = fixtureJson(name);
      const slots = slotsOf(json);
      for (const [at, value] of edits) {
        const [parent, key] = slots[at % slots.length];
        parent[key] = value;
      }
      return readsOrRefuses(json);
    }),
    runs,
  ));

it.each([
  ["JSON", jsonFile, (name) => fixtureFile(name).bytes],
  ["gzip", jsonFile, (name) => gzipSync(fixtureFile(name).bytes)],
  ["a zip", savedFile, (name) => fixtureFile(name).bytes],
])("reads or refuses %s with changed bytes", (_, file, bytesOf) =>
  fc.assert(
    fc.asyncProperty(file, byteEdits, (name, edits) => readsOrRefuses(edited(bytesOf(name), edits))),
    runs,
  ),
);

it.each(["tfplan", "tfstate", "tfconfig/m-/main.tf"])(
  "reads or refuses a sound zip whose %s has changed bytes",
  (entry) =>
    fc.assert(
      fc.asyncProperty(savedFile, byteEdits, (name, edits) => {
        const entries = zipEntriesOf(name);
        return readsOrRefuses(zipSync({ ...entries, [entry]: edited(entries[entry], edits) }, { level: 0 }));
      }),
      runs,
    ),
);

async function opensOrRefuses(bytes, options = {}) {
  const opened = await openInputs([{ file: { name: "input", bytes } }], options).catch((error) => {
    // A fault in whyplan reaches the user as a refusal too.
    if (!(error instanceof Refusal) || error.cause) throw error.cause ?? error;
  });
  if (!opened) return;
  expect(JSON.stringify(opened.review.detail.unreadable)).not.toContain("could not make sense");
  reviewText(opened.review, { colour: false, width: 100 });
  reviewMarkdown(opened.review);
  parseReview(JSON.stringify(opened.review));
}

/** Drops, repeats and swaps whole lines. */
const lineEdits = fc.array(fc.tuple(position, position, fc.nat(3)), { maxLength: 3 });

function withLinesEdited(name, moves, edits) {
  const lines = Buffer.from(fixtureFile(name).bytes).toString().split("\n");
  for (const [to, from, drop] of moves) lines.splice(to % lines.length, drop, lines[from % lines.length]);
  return edited(Buffer.from(lines.join("\n")), edits);
}

it("opens or refuses a printed plan with changed lines and bytes", () => {
  const names = ["string-diffs", "drift", "import", "secrets", "awkward-keys"].map(
    (name) => `features/${name}/plan.txt`,
  );
  const file = fc.constantFrom(...names, "versions/terraform-0.12.31/plan.txt", "applied/plan-and-apply.txt");
  return fc.assert(
    fc.asyncProperty(file, lineEdits, byteEdits, (...edit) => opensOrRefuses(withLinesEdited(...edit))),
    runs,
  );
});

it("opens or refuses an apply log with changed lines and bytes", () => {
  const file = fc.constantFrom("applied/apply.txt", "applied/apply.jsonl", "applied/plan-and-apply.txt");
  const { bytes } = fixtureFile("applied/first.tfplan");
  return fc.assert(
    fc.asyncProperty(file, lineEdits, byteEdits, (...edit) =>
      opensOrRefuses(bytes, { applied: [{ name: "log", bytes: withLinesEdited(...edit) }] }),
    ),
    runs,
  );
});

it("opens or refuses an archive with changed bytes", async () => {
  const body = fixtureFile("features/deposed/plan.txt").bytes;
  const tar = await packTar([{ header: { name: "dev/plan.txt", size: body.length, mtime: new Date(0) }, body }]);
  const archive = fc.constantFrom(tar, zipSync({ "dev/plan.txt": body }), zipSync({ "all.tar.gz": gzipSync(tar) }));
  await fc.assert(
    fc.asyncProperty(archive, byteEdits, (bytes, edits) => opensOrRefuses(edited(bytes, edits))),
    runs,
  );
});

it("decodes or refuses any bytes as a packed value", () => {
  const byte = fc.oneof(fc.nat(3), fc.constantFrom(0x81, 0x91, 0x92, 0xa1, 0xc4, 0xc7, 12), fc.noBias(fc.nat(255)));
  fc.assert(
    fc.property(fc.array(byte, { maxLength: 12 }), (bytes) => {
      try {
        checkValue(unpackValue(Uint8Array.from(bytes)).value);
      } catch (error) {
        allowRefusal(error);
      }
    }),
    { ...runs, numRuns: runs.numRuns * 10 },
  );
});

it("reads or refuses any address", () => {
  const pieces = ["module.", "data.", "ephemeral.", "a.", "a.b", "b", ".", "[0]", "[01]", '["x"]', '["\\', "[", "${"];
  const text = fc.array(fc.constantFrom(...pieces, `[${"9".repeat(30)}]`), { maxLength: 5 }).map((all) => all.join(""));
  const entry = fc.record({ address: text, module_address: text, type: text, name: text }, { requiredKeys: [] });
  return fc.assert(
    fc.asyncProperty(entry, (parts) => readsOrRefuses({ resource_changes: [parts] })),
    { ...runs, numRuns: runs.numRuns * 10 },
  );
});

it("gives back any instance key", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (key) => {
      const { instances } = await readOne({ resource_changes: [{ address: `a.b${formatKey(key)}` }] });
      expect(instances[0].key).toBe(key);
    }),
    runs,
  ));
