// A provider binary, asked through Terraform's plugin protocol 5 or 6: gRPC on a Unix socket.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, constants } from "node:http2";
import { createConnection } from "node:net";
import { decode, encode } from "@msgpack/msgpack";
import { PbfReader, PbfWriter } from "pbf";
import { environmentFor, refusingServer } from "./offline.mjs";

const METHODS = {
  5: { configure: "Configure", validate: "ValidateResourceTypeConfig", plan: "PlanResourceChange" },
  6: { configure: "ConfigureProvider", validate: "ValidateResourceConfig", plan: "PlanResourceChange" },
};
const PLUGIN_ENVIRONMENT = {
  // The same in every provider: it only tells one that Terraform, not a person, has started it.
  TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
  PLUGIN_PROTOCOL_VERSIONS: "5,6",
  GOGC: "400",
  GOMAXPROCS: "1",
  ...Object.fromEntries(
    "SDK SDK_PROTO SDK_MUX SDK_FRAMEWORK SDK_HELPER_SCHEMA PROVIDER PROVIDER_AWS"
      .split(" ")
      .map((log) => [`TF_LOG_${log}`, "off"]),
  ),
};
const PATIENCE_MS = 60_000;

/** A request is a name and then values, in fields 1, 2 and so on. */
export function requestOf(name, ...values) {
  const writer = new PbfWriter();
  writer.writeStringField(1, name);
  for (const [at, value] of values.entries()) {
    writer.writeMessage(at + 2, (bytes, inner) => inner.writeBytesField(1, bytes), encode(value));
  }
  return writer.finish();
}

/** Reads a message with one reader for each field number, into a list for each. */
const message = (readers) => (reader, end) =>
  reader.readFields(
    (tag, fields) => {
      if (readers[tag]) fields[tag] = [...(fields[tag] ?? []), readers[tag](reader)];
    },
    {},
    end,
  );
const inner = (readers) => (reader) => message(readers)(reader, reader.readVarint() + reader.pos);
const text = (reader) => reader.readString();
const number = (reader) => reader.readVarint();
/** Only the names: a probe has one object in each list. */
const path = (reader) => (inner({ 1: inner({ 1: text }) })(reader)[1] ?? []).flatMap((step) => step[1] ?? []);
const diagnostic = inner({ 1: number, 2: text, 3: text, 4: path });
const errorsOf = (diagnostics = []) =>
  diagnostics
    .filter((fields) => fields[1]?.[0] === 1)
    .map((fields) => ({ text: `${fields[2]} ${fields[3] ?? ""}`, path: fields[4]?.[0] ?? [] }));

export const readErrors = (bytes) => errorsOf(message({ 1: diagnostic })(new PbfReader(bytes))[1]);

export function readPlan(bytes) {
  const value = inner({ 1: (reader) => decode(reader.readBytes()) });
  const fields = message({ 1: value, 2: path, 4: diagnostic, 5: number })(new PbfReader(bytes));
  return {
    planned: fields[1]?.[0][1]?.[0],
    replacePaths: fields[2] ?? [],
    errors: errorsOf(fields[4]),
    legacy: 5 in fields,
  };
}

export class Plugin {
  #process;
  #session;
  #protocol;
  #server;

  constructor(binary, settings, home) {
    Object.assign(this, { binary, settings, home });
  }

  async #start() {
    this.#server ??= await refusingServer();
    const env = { ...environmentFor(`127.0.0.1:${this.#server.address().port}`, this.home), ...PLUGIN_ENVIRONMENT };
    this.#process = spawn(this.binary, [], { env, cwd: this.home, stdio: ["ignore", "pipe", "ignore"] });
    const [handshake] = await once(this.#process.stdout, "data", { signal: AbortSignal.timeout(5 * PATIENCE_MS) });
    const [, protocol, , socket] = String(handshake).split("|");
    this.#protocol = protocol;
    this.#session = connect("http://localhost", {
      createConnection: () => createConnection(socket),
      maxSessionMemory: 200,
    });
    this.#session.on("error", () => {});
    const answer = await this.#send("configure", requestOf("1.15.0", this.settings), () => {});
    const [error] = answer ? readErrors(answer) : [{ text: "no answer" }];
    if (error) throw new Error(`${this.binary} cannot be configured: ${error.text}`);
  }

  stop() {
    this.#session?.destroy();
    this.#process?.kill("SIGKILL");
    this.#process = undefined;
  }

  #send(method, request, onRefused) {
    const stream = this.#session.request({
      ":method": "POST",
      ":path": `/tfplugin${this.#protocol}.Provider/${METHODS[this.#protocol][method]}`,
      "content-type": "application/grpc",
      te: "trailers",
    });
    const frame = Buffer.alloc(5);
    frame.writeUInt32BE(request.length, 1);
    stream.end(Buffer.concat([frame, request]));
    const chunks = [];
    const refused = () => onRefused(stream);
    const timer = setTimeout(() => stream.destroy(), PATIENCE_MS);
    this.#server.once("refused", refused);
    stream.on("data", (chunk) => chunks.push(chunk)).on("error", () => {});
    return new Promise((resolve) =>
      stream.on("close", () => {
        clearTimeout(timer);
        this.#server.off("refused", refused);
        resolve(chunks.length > 0 ? Buffer.concat(chunks).subarray(5) : undefined);
      }),
    );
  }

  /**
   * The response, or why there is none. What a provider says after it has tried its cloud does not count.
   * @returns {Promise<Uint8Array | "cloud" | "crash">}
   */
  async ask(method, request, mayTryCloud) {
    if (!this.#process) await this.#start();
    let needsCloud = false;
    const answer = await this.#send(method, request, (stream) => {
      if (mayTryCloud) return;
      needsCloud = true;
      // Cancelling the call ends the provider's retries.
      setTimeout(() => stream.close(constants.NGHTTP2_CANCEL), 100).unref();
    });
    if (!answer && !needsCloud) this.stop();
    return needsCloud ? "cloud" : (answer ?? "crash");
  }
}
