// Writes a generated module as HCL. Only `terraform_data`, `terraform_remote_state` and `tls_private_key` are used.

const TYPES = { resource: "terraform_data", key: "tls_private_key", data: "data.terraform_remote_state" };

/** What the data sources read. */
const OTHER_STATE = JSON.stringify({ version: 4, terraform_version: "1.0.0", serial: 1, outputs: {}, resources: [] });

const addressOf = ({ kind, name }) => `${TYPES[kind] ?? (kind === "call" ? "module" : "local")}.${name}`;

function expressionFor(module, { to, whole }) {
  if (to === "in") return "var.in";
  const item = module.items.find(({ name }) => name === to);
  if (!item) return undefined;
  const address = addressOf(item);
  if (item.kind === "local" || (item.kind === "call" && whole)) return address;
  const attribute =
    { call: "out", data: "outputs" }[item.kind] ?? (whole && item.kind === "resource" ? "output" : "id");
  return item.repeat === undefined ? `${address}.${attribute}` : `[for one in ${address} : one.${attribute}]`;
}

function repetitionOf({ repeat }) {
  if (repeat === undefined) return [];
  return [typeof repeat === "number" ? `count = ${repeat}` : `for_each = toset(${JSON.stringify(repeat)})`];
}

function block(header, lines) {
  return `${header} {\n${lines.map((line) => `  ${line.replaceAll("\n", "\n  ")}\n`).join("")}}`;
}

function renderItem(module, item, folder) {
  const by = (way) => item.references.filter((reference) => reference.way === way);
  const values = (way) => by(way).flatMap((reference) => expressionFor(module, reference) ?? []);
  const list = (way, ...first) => `jsonencode([${[...first, ...values(way)].join(", ")}])`;
  const awaited = module.items.filter(({ name }) => by("depends_on").some(({ to }) => to === name)).map(addressOf);
  const meta = [...repetitionOf(item), ...(awaited.length > 0 ? [`depends_on = [${awaited.join(", ")}]`] : [])];
  const input = list("input", item.input);
  if (item.kind === "local") return block("locals", [`${item.name} = ${input}`]);
  if (item.kind === "call") {
    const inputs = [`in = ${input}`, `unread = ${list("unread")}`];
    return block(`module "${item.name}"`, [`source = "./${item.name}"`, ...inputs, ...meta]);
  }
  if (item.kind === "key") {
    const curve = `ecdsa_curve = "${item.trigger % 2 ? "P384" : "P256"}"`;
    return block(`resource "tls_private_key" "${item.name}"`, ['algorithm = "ECDSA"', curve, ...meta]);
  }
  if (item.kind === "data") {
    const settings = ['backend = "local"', 'config = { path = "other.json" }', `defaults = { value = ${input} }`];
    return block(`data "terraform_remote_state" "${item.name}"`, [...settings, ...meta]);
  }
  const conditions = values("precondition").map((value) =>
    block("precondition", [`condition = jsonencode(${value}) != ""`, `error_message = "Never in ${folder}."`]),
  );
  const lifecycle = [...(item.createsFirst ? ["create_before_destroy = true"] : []), ...conditions];
  return block(`resource "terraform_data" "${item.name}"`, [
    `input = ${input}`,
    `triggers_replace = ${list("trigger", item.trigger)}`,
    ...meta,
    ...(lifecycle.length > 0 ? [block("lifecycle", lifecycle)] : []),
  ]);
}

function surroundings(module) {
  if (!module.isRoot) {
    const output = expressionFor(module, { to: module.output }) ?? "0";
    return ['variable "in" {}', 'variable "unread" {}', block('output "out"', [`value = ${output}`])];
  }
  if (!module.providerReads) return [];
  const read = expressionFor(module, { to: module.providerReads }) ?? "0";
  return [block('provider "tls"', [block("proxy", [`from_env = length([${read}]) == 0`])])];
}

/** The text of each file, by its path from the root module's folder. */
export function renderModule(module, folder = ".") {
  const blocks = [...surroundings(module), ...module.items.map((item) => renderItem(module, item, folder))];
  const calls = module.items.filter(({ kind }) => kind === "call");
  return Object.assign(
    { [`${folder}/main.tf`]: `${blocks.join("\n\n")}\n`, "other.json": OTHER_STATE },
    ...calls.map((call) => renderModule(call.module, `${folder}/${call.name}`)),
  );
}
