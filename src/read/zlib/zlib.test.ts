import { deflateRawSync, gzipSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import { inflate } from "#zlib";
import { fixtureFile } from "../../../fixtures/load.ts";
import { refusalOf } from "../../../fixtures/reading.ts";

vi.mock("#zlib", () => ({ inflate: vi.fn() }));

const { bytes } = fixtureFile("aws/shop-pr/plan.json");

describe.each(["node", "portable"])("the %s zlib", async (name) => {
  const zlib = await vi.importActual(`./${name}.ts`);

  it("unpacks both formats, and has the usual checksum", () => {
    expect(Buffer.compare(zlib.inflate(gzipSync(bytes), "gzip", bytes.length), bytes)).toBe(0);
    expect(Buffer.compare(zlib.inflate(deflateRawSync(bytes), "raw", bytes.length), bytes)).toBe(0);
    expect(zlib.crc32(Buffer.from("123456789"))).toBe(0xcbf43926);
  });

  it("stops unpacking at the limit", async () => {
    inflate.mockImplementation((packed, format) => zlib.inflate(packed, format, 1000));
    expect((await refusalOf(gzipSync(new Uint8Array(100_000)), "a.gz")).message).toContain("unpacks to more than");
    expect((await refusalOf(gzipSync(bytes), "a.gz")).advice).toContain("Open the saved plan");
  });
});
