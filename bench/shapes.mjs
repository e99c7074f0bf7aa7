// Plans whose shape would show work that grows faster than the plan. Each is plan JSON and its source.
import { createHash } from "node:crypto";

const PROVIDER = "terraform.io/builtin/terraform";
const MODULE_DEPTH = 50;

const range = (length) => Array.from({ length }, (_, index) => index);
const SIZE = 'variable "size" {\n  default = 8\n}\n';

/** One module's blocks, as HCL and as plan JSON lists them. */
class Module {
  source = "";
  json = { resources: [] };

  resource(name, argument, hcl, references, count) {
    const counted = count ? `  count = ${count}\n` : "";
    this.source += `resource "terraform_data" "${name}" {\n${counted}  ${argument} = ${hcl}\n}\n`;
    this.json.resources.push({
      address: `terraform_data.${name}`,
      mode: "managed",
      type: "terraform_data",
      name,
      expressions: { [argument]: references ? { references } : { constant_value: JSON.parse(hcl) } },
      count_expression: count ? { constant_value: count } : undefined,
    });
  }

  /** A resource that is replaced whenever the one named is. */
  follower(name, leader, count) {
    const address = `terraform_data.${leader}`;
    this.resource(name, "triggers_replace", `${address}.id`, [`${address}.id`, address], count);
  }
}

/** A replacement, as `resource_changes` lists it. An `after` of undefined is unknown. */
function replaced({ module, name, index, before, after }) {
  const local = `terraform_data.${name}${index === undefined ? "" : `[${index}]`}`;
  return {
    address: module ? `${module}.${local}` : local,
    module_address: module,
    mode: "managed",
    type: "terraform_data",
    name,
    index,
    provider_name: PROVIDER,
    action_reason: "replace_because_cannot_update",
    change: {
      actions: ["delete", "create"],
      before: { id: idOf(name, index), input: null, output: null, triggers_replace: before },
      after: { input: null, output: null, triggers_replace: after },
      after_unknown: { id: true, triggers_replace: after === undefined || undefined },
      replace_paths: [["triggers_replace"]],
    },
  };
}

const idOf = (name, index = 0) => `id-${name}-${index}-5f3a9c1e`;
const follows = (name, leader, index) => replaced({ name, index, before: idOf(leader) });
const resized = (name, index, module) => replaced({ module, name, index, before: 4, after: 8 });

function planOf(root, changes, files = {}) {
  const json = {
    format_version: "1.2",
    terraform_version: "1.9.8",
    variables: { size: { value: 8 } },
    resource_changes: changes,
    configuration: { root_module: { ...root.json, variables: { size: { default: 8 } } } },
    complete: true,
    errored: false,
  };
  return { json, files: { "main.tf": SIZE + root.source, ...files } };
}

function sized(name, count) {
  const root = new Module();
  root.resource(name, "triggers_replace", "var.size", ["var.size"], count);
  return root;
}

/** One resource, read by as many separate blocks as there are instances. */
function wide(size) {
  const root = sized("hub");
  const names = range(size - 1).map((index) => `spoke${index}`);
  for (const name of names) root.follower(name, "hub");
  return planOf(root, [resized("hub"), ...names.map((name) => follows(name, "hub"))]);
}

function chain(size) {
  const root = sized("link0");
  const changes = [resized("link0")];
  for (const index of range(size - 1)) {
    root.follower(`link${index + 1}`, `link${index}`);
    changes.push(follows(`link${index + 1}`, `link${index}`));
  }
  return planOf(root, changes);
}

/** Half the instances each read a digest of the other half, so that the file itself stays linear. */
function splat(size) {
  const half = range(size / 2);
  const root = sized("source", half.length);
  const digest = 'md5(join(",", terraform_data.source[*].id))';
  root.resource("reader", "triggers_replace", digest, ["terraform_data.source"], half.length);
  const before = createHash("md5")
    .update(half.map((index) => idOf("source", index)).join())
    .digest("hex");
  const reader = (index) => replaced({ name: "reader", index, before });
  return planOf(root, [...half.map((index) => resized("source", index)), ...half.map(reader)]);
}

/** A variable handed down through every level, each of which has its share of the instances. */
function deepModules(size) {
  const count = size / MODULE_DEPTH;
  const levels = range(MODULE_DEPTH).map(() => sized("item", count));
  const files = {};
  for (const [depth, level] of levels.entries()) {
    const inner = levels[depth + 1];
    if (inner) {
      level.source += 'module "inner" {\n  source = "./inner"\n  size = var.size\n}\n';
      inner.json.variables = { size: { default: 8 } };
      const call = { source: "./inner", expressions: { size: { references: ["var.size"] } }, module: inner.json };
      level.json.module_calls = { inner: call };
    }
    files[`${"inner/".repeat(depth)}main.tf`] = SIZE + level.source;
  }
  const changes = levels.flatMap((_, depth) =>
    range(count).map((index) => resized("item", index, Array(depth).fill("module.inner").join(".") || undefined)),
  );
  return planOf(levels[0], changes, files);
}

/** Locals that split and join again, once for every hundred instances: 2^100 ways from the variable at 10,000. */
function diamonds(size) {
  const depth = size / 100;
  const root = new Module();
  root.resource("item", "triggers_replace", `local.joined${depth}`, [`local.joined${depth}`], size);
  const diamond = (at) =>
    `  left${at} = local.joined${at}\n  right${at} = local.joined${at}\n  joined${at + 1} = max(local.left${at}, local.right${at})\n`;
  root.source += `locals {\n  joined0 = var.size\n${range(depth).map(diamond).join("")}}\n`;
  return planOf(
    root,
    range(size).map((index) => resized("item", index)),
  );
}

/** Every block has an edit of its own. */
function editedBlocks(size) {
  const root = new Module();
  for (const index of range(size)) root.resource(`item${index}`, "triggers_replace", `"new-${index}"`);
  const change = (index) => replaced({ name: `item${index}`, before: `old-${index}`, after: `new-${index}` });
  return planOf(root, range(size).map(change));
}

/** Each instance has 50 lines in a variable file, and one of them is edited. */
function editedEntries(size) {
  const root = new Module();
  root.source = 'variable "items" {}\n';
  root.resource("item", "triggers_replace", "var.items[count.index].size", ["var.items", "count.index"], size);
  const entry = (index) => [["size", `new-${index}`], ...range(47).map((at) => [`setting${at}`, `${index}-${at}`])];
  const hcl = (fields) => `  {\n${fields.map(([key, value]) => `    ${key} = "${value}"\n`).join("")}  },\n`;
  const change = (index) => replaced({ name: "item", index, before: `old-${index}`, after: `new-${index}` });
  const entries = range(size).map(entry);
  const plan = planOf(root, range(size).map(change), {
    "terraform.tfvars": `items = [\n${entries.map(hcl).join("")}]\n`,
  });
  plan.json.variables.items = { value: entries.map(Object.fromEntries) };
  plan.json.configuration.root_module.variables.items = {};
  return plan;
}

/** The earlier configuration has `old-` wherever these have `new-`. */
export const MANY_EDITS = {
  "3,000 edited blocks": () => editedBlocks(3000),
  "400 edits in a `.tfvars` of 20,000 lines": () => editedEntries(400),
};

export const SHAPES = { wide, chain, splat, "deep modules": deepModules, diamonds };
