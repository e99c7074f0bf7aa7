// Makes large plans from the 1k plan, which is two root resources and two instances of the module `cell`.
// A large plan has more copies of the first cell, each with its own key and ids.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { constants, crc32, deflateRawSync, gunzipSync } from "node:zlib";
import { unzipSync, Zip } from "fflate";
import { PbfReader } from "pbf";

/** A cell has 500 instances. */
const CELLS = { "1k": 2, "10k": 20, "100k": 200 };
const [FIRST, SECOND] = ["cell-01", "cell-02"];
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const DEFLATED = 8;
const ROOT_SOURCE = "tfconfig/m-/main.tf";

const committed = (name) => readFileSync(new URL(`plans/${name}`, import.meta.url));
/** Latin-1 has one character for each byte, so binary data comes back unchanged. */
const asText = (bytes) => Buffer.from(bytes).toString("latin1");

/** A saved plan stores the length of each string, so all keys have the same length: `cell-a0` follows `cell-99`. */
function keysOf(size) {
  const suffix = (number) => (number < 100 ? String(number).padStart(2, "0") : (number + 260).toString(36));
  return Array.from({ length: CELLS[size] }, (_, at) => `cell-${suffix(at + 1)}`);
}

function newId(id, key) {
  const hex = createHash("md5").update(`${key}${id}`).digest("hex");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** Takes the items of a list as text. Gives the items outside the cells, then the first cell's items for each key. */
function* withCopies(items, keys, separator = "") {
  const outside = items.filter((item) => !item.includes(FIRST) && !item.includes(SECOND));
  const cell = items.filter((item) => item.includes(FIRST)).join(separator);
  const second = new Set(items.flatMap((item) => (item.includes(SECOND) && item.match(UUID)) || []));
  yield outside.join(separator);
  for (const [at, key] of keys.entries()) {
    // An id that both cells hold belongs to a root resource.
    const copy = cell.replaceAll(FIRST, key).replace(UUID, (id) => (second.has(id) ? id : newId(id, key)));
    yield outside.length + at > 0 ? separator + copy : copy;
  }
}

function protobufFields(bytes) {
  const [reader, text, fields] = [new PbfReader(bytes), asText(bytes), []];
  while (reader.pos < bytes.length) {
    const start = reader.pos;
    reader.skip(reader.readVarint());
    fields.push(text.slice(start, reader.pos));
  }
  return fields;
}

function* stateParts(bytes, keys) {
  const [, head, resources, tail] = /^(.*?\n {2}"resources": \[\n)(.*?)(\n {2}\].*)$/s.exec(asText(bytes));
  yield head;
  yield* withCopies(resources.split(/(?<=\n {4}\}),\n/), keys, ",\n");
  yield tail;
}

function withCells(source, keys) {
  const list = (names) => `[${names.map((name) => `"${name}"`).join(", ")}]`;
  return source.replace(list([FIRST, SECOND]), list(keys));
}

function partsOf(name, bytes, keys) {
  if (name === "tfplan") return withCopies(protobufFields(bytes), keys);
  return name.startsWith("tfstate") ? stateParts(bytes, keys) : [asText(bytes)];
}

/** Packs part by part, because the largest state is too long for one string. */
function pack(parts) {
  const packed = { size: 0, crc: 0, chunks: [] };
  for (const part of parts) {
    const bytes = Buffer.from(part, "latin1");
    packed.size += bytes.length;
    packed.crc = crc32(bytes, packed.crc);
    packed.chunks.push(deflateRawSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH }));
  }
  return packed;
}

function zipOf(entries) {
  const output = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    output.push(chunk);
  });
  for (const [filename, { size, crc, chunks }] of Object.entries(entries)) {
    const entry = { filename, compression: DEFLATED, size, crc, mtime: "2026-01-01" };
    zip.add(entry);
    entry.ondata(null, Buffer.concat([...chunks, deflateRawSync("")]), true);
  }
  zip.end();
  return Buffer.concat(output);
}

/** By size. Packing takes a long time at 100k, and plans of one size differ only in their source. */
const packedEntries = {};

/** `moreSource` is added to the root module. */
export function savedPlan(size, moreSource = "") {
  if (size === "1k" && !moreSource) return committed("1k.tfplan");
  packedEntries[size] ??= Object.fromEntries(
    Object.entries(unzipSync(committed("1k.tfplan"))).map(([name, bytes]) => [
      name,
      pack(partsOf(name, bytes, keysOf(size))),
    ]),
  );
  return zipOf({ ...packedEntries[size], [ROOT_SOURCE]: pack([sourceFiles(size)["main.tf"], moreSource]) });
}

/** A plan of everyday size, with 111 instances: the first cell with three of its services. */
function smallPlanJson(text) {
  const services = ["accounts", "billing", "catalog"];
  const otherService = new RegExp(`\\]\\.module\\.(?!${services.join("|")})`);
  const isKept = (item) => {
    const address = item?.address ?? item?.resource ?? "";
    return !address.includes(SECOND) && !otherService.test(address);
  };
  const plan = JSON.parse(text, (_, value) => (Array.isArray(value) ? value.filter(isKept) : value));
  const { variables, module_calls: calls } = plan.configuration.root_module;
  const cell = calls.cell.module;
  cell.module_calls = Object.fromEntries(services.map((name) => [name, cell.module_calls[name]]));
  plan.variables.cells.value = [FIRST];
  variables.cells.default = [FIRST];
  return JSON.stringify(plan);
}

export function planJson(size) {
  const text = gunzipSync(committed("1k.json.gz")).toString();
  if (size === "1k") return text;
  if (size === "100") return smallPlanJson(text);
  const [plan, keys] = [JSON.parse(text), keysOf(size)];
  const grow = (owner, list) => {
    const items = owner[list].map((item) => JSON.stringify(item));
    owner[list] = JSON.parse(`[${[...withCopies(items, keys, ",")].join("")}]`);
  };
  grow(plan, "resource_changes");
  grow(plan, "relevant_attributes");
  grow(plan.planned_values.root_module, "child_modules");
  grow(plan.prior_state.values.root_module, "child_modules");
  plan.variables.cells.value = keys;
  plan.configuration.root_module.variables.cells.default = keys;
  return JSON.stringify(plan);
}

/** The plan's source files, by their path from the root module's folder. */
export function sourceFiles(size) {
  const entries = unzipSync(committed("1k.tfplan"), { filter: ({ name }) => name.startsWith("tfconfig/") });
  const modules = JSON.parse(asText(entries["tfconfig/modules.json"]));
  const sourceOf = (key) => withCells(asText(entries[`tfconfig/m-${key}/main.tf`]), keysOf(size));
  return Object.fromEntries(modules.map(({ Key, Dir }) => [Key ? `${Dir}/main.tf` : "main.tf", sourceOf(Key)]));
}

/** The source files with the plan's six edits undone. */
export function earlierSourceFiles(size) {
  const files = sourceFiles(size);
  const root = files["main.tf"]
    .replaceAll(":2.5.0", ":2.4.1")
    .replace("generation-4", "generation-3")
    .replace("default = 90", "default = 30");
  return { ...files, "main.tf": root };
}
