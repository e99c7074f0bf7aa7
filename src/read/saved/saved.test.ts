import { ExtData, encode } from "@msgpack/msgpack";
import { zipSync } from "fflate";
import { describe, expect, it, vi } from "vitest";
import { inflate } from "#zlib";
import { fixtureFile } from "../../../fixtures/load.ts";
import { decoded, readFixture, readOne, rezipped, zipEntriesOf } from "../../../fixtures/reading.ts";
import { LIMITS } from "../../model/limits.ts";
import { ExactNumber, Unknown } from "../../model/value.ts";

vi.mock("#zlib", { spy: true });

import { applyExample } from "./decimals.ts";
import { unpackValue } from "./msgpack.ts";

const utf8 = (text) => new TextEncoder().encode(text);
const roundTrip = (value) => unpackValue(encode(value, { useBigInt64: true, maxDepth: 1000 }));

describe("packed values", () => {
  it("reads each width of string, list, map and number", () => {
    const lengths = [0, 15, 16, 31, 32, 255, 256, 65_536];
    const value = {
      strings: [...lengths.map((length) => "x".repeat(length)), "\uFEFFé😀"],
      lists: lengths.map((length) => Array(length).fill(null)),
      maps: lengths.map((length) => Object.fromEntries(Array.from({ length }, (_, index) => [`k${index}`, true]))),
      numbers: [0, 127, 128, 256, 65_536, 2n ** 40n, -1, -33, -129, -32_769, -(2n ** 40n), 0.5],
    };
    expect(roundTrip(value).value).toEqual({ ...value, numbers: value.numbers.map(Number) });
  });

  it("keeps large integers exact and __proto__ a key", () => {
    expect(roundTrip(2n ** 64n - 1n).value).toStrictEqual(new ExactNumber("18446744073709551615"));
    expect(Object.entries(roundTrip(JSON.parse('{"__proto__":{"a":1}}')).value)).toEqual([["__proto__", { a: 1 }]]);
  });

  it("reads the hints of an unknown", () => {
    const hints = new ExtData(12, encode({ 1: false, 2: "arn:", 3: [1, true], 6: 4 }));
    expect(roundTrip(hints).value).toStrictEqual(
      new Unknown({ notNull: true, prefix: "arn:", min: "1", maxLength: 4 }),
    );
  });

  it("tells a number from a string by its type, or else by the state", () => {
    const typed = [utf8('["object",{"n":["list","number"],"s":"string"}]'), { n: ["0.1"], s: "0.1" }];
    expect(roundTrip(typed)).toEqual({ value: { n: [0.1], s: "0.1" }, doubtful: false });
    const { value, doubtful } = roundTrip({ n: ["0.1", "0.2"], s: "15.4" });
    expect(doubtful).toBe(true);
    expect(applyExample(value, { n: [1], s: "15.3" })).toEqual({ n: [0.1, 0.2], s: "15.4" });
  });

  it("refuses a length past the end, and deep nesting", () => {
    expect(() => unpackValue(new Uint8Array([0xdd, 0xff, 0xff, 0xff, 0xff]))).toThrow("cannot be decoded");
    expect(() => unpackValue(new Uint8Array(100_000).fill(0x91))).toThrow("200 levels");
  });
});

describe("the states inside", () => {
  it("stay packed until asked for", async () => {
    const name = "features/create-before-destroy-spreads/plan.tfplan";
    inflate.mockClear();
    const sizes = () => inflate.mock.calls.map(([, , size]) => size);
    const plan = await readOne(fixtureFile(name).bytes);
    const { length } = zipEntriesOf(name).tfstate;
    expect(plan.instances.map((instance) => instance.after)).not.toContain(undefined);
    expect(sizes()).not.toContain(length);
    expect(plan.instances.map((instance) => plan.stored(instance)?.createBeforeDestroy)).toContain(true);
    expect(sizes().filter((size) => size === length)).toHaveLength(1);
  });

  it("read the same in any layout", async () => {
    const name = "features/target/plan.tfplan";
    const compact = JSON.stringify(JSON.parse(new TextDecoder().decode(zipEntriesOf(name).tfstate)));
    const plan = await readOne(rezipped(name, { tfstate: utf8(compact) }));
    expect(decoded(plan).instances).toEqual(decoded(await readFixture(name)).instances);
  });

  it("may be larger than any other entry, up to a limit of their own", async () => {
    const claiming = async (size) => {
      const { tfstate, ...others } = zipEntriesOf("features/target/plan.tfplan");
      const zip = Buffer.from(zipSync({ ...others, tfstate }));
      zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
      return readOne(zip);
    };
    // Only an entry that was unpacked can be found to have another size than it claims.
    await expect(claiming(LIMITS.unpackedBytes + 1)).rejects.toThrow("corrupt");
    await expect(claiming(LIMITS.stateBytes + 1)).rejects.toThrow("more than 2,000 MB");
  });

  it("give the last result of a read that now waits", async () => {
    const plan = await readFixture("aws/deferred-module-depends-on/plan.tfplan");
    const read = plan.instances.find(({ action }) => action === "read");
    expect(plan.previousResult(read.address)).toHaveProperty("id");
  });

  it("give the drift of a plan too old to list it", async () => {
    const name = "features/drift/plan.tfplan";
    const driftOf = (plan) =>
      decoded(plan).instances.flatMap(({ address, drift }) => (drift ? [[address, drift]] : []));
    // Of two values for one field, the last counts.
    const tfplan = Buffer.concat([zipEntriesOf(name).tfplan, Buffer.from("\x72\x051.0.0", "latin1")]);
    const old = await readOne(rezipped(name, { tfplan }));
    expect(old.version).toBe("1.0.0");
    expect(driftOf(old)).not.toEqual([]);
    expect(driftOf(old)).toEqual(driftOf(await readFixture(name)));
  });
});

it("records targets and excludes", async () => {
  expect((await readFixture("features/target/plan.tfplan")).targets).not.toEqual([]);
  expect(await readFixture("features/tofu-exclude/plan.tfplan")).toMatchObject({
    tool: "opentofu",
    targets: [],
    excludes: [expect.any(String)],
  });
});
