// The parts that a planted configuration is put together from. `p` is one planting:
//   p.id      a name of its own
//   p.value   the value that the change edits, as it is on this side
//   p.word()  a new random word, the same on both sides
//   p.add(file, text) and p.local(expression)

const variable = (p, body = "") => {
  p.add("main.tf", `variable "${p.id}" {${body}}`);
  return `var.${p.id}`;
};
const decoded = (p, format, text) => {
  p.add(`${p.id}.${format}`, text);
  return p.local(`${format}decode(file("\${path.module}/${p.id}.${format}"))`);
};

/** Each writes the edited value beside words that nothing reads, and gives an expression for that value. */
export const HOLDERS = {
  literal: (p) => `"${p.value}"`,
  local: (p) => `${p.local(`{ used = "${p.value}", other = "${p.word()}", ${p.word()} = 1 } # ${p.word()}`)}.used`,
  default: (p) => `${variable(p, ` default = ["${p.word()}", "${p.value}"] `)}[1]`,
  tfvars(p) {
    p.add("terraform.tfvars", `${p.id} = { used = "${p.value}", "${p.word()}" = "${p.word()}" } // ${p.word()}`);
    return `${variable(p)}.used`;
  },
  tfvarsJson(p) {
    p.add(`${p.id}.auto.tfvars.json`, `{"${p.id}":{"${p.word()}":["${p.word()}"],"used":"${p.value}"}}`);
    return `${variable(p)}["used"]`;
  },
  tfJson(p) {
    p.add(`${p.id}.tf.json`, `{"locals":{"${p.id}":{"used":"${p.value}","${p.word()}":"${p.word()}"}}}`);
    return `local.${p.id}.used`;
  },
  json: (p) => `${decoded(p, "json", `{"a":{"used":"${p.value}","b":"${p.word()}"},"${p.word()}":2}`)}.a.used`,
  yamlFlow: (p) => `${decoded(p, "yaml", `a: {b: &${p.word()} ${p.word()}, used: ${p.value}} # ${p.word()}`)}.a.used`,
  yamlItem(p) {
    const item = (name) => `- name: ${name}\n  login: ${p.word()}\n  notes: |\n    ${p.word()}`;
    const [first, second] = [item("first"), item(p.value)];
    return `join("-", ${decoded(p, "yaml", p.isAfter ? `${first}\n${second}` : first)}[*].name)`;
  },
  csv(p) {
    p.add(`${p.id}.csv`, `used,other\n${p.value},${p.word()}`);
    return `csvdecode(file("${p.id}.csv"))[0].used`;
  },
  template(p) {
    p.add(`${p.id}.tftpl`, `${p.word()}\nrun ${p.word()} \${flag} =${p.value}= ${p.word()}`);
    return `split("=", templatefile("${p.id}.tftpl", { flag = "${p.word()}" }))[1]`;
  },
  heredoc: (p) => `split(" ", ${p.local(`<<-END\n    ${p.word()} ${p.value} ${p.word()}\n    ${p.word()}\n  END`)})[1]`,
};

/** Each passes a value on, past a word that it does not take. */
export const ROUTES = {
  direct: (_, value) => value,
  branch: (p, value) => p.local(`terraform.workspace == "${p.word()}" ? "${p.word()}" : ${value}`),
  fallback: (p, value) => `coalesce(${value}, "${p.word()}")`,
  lookup: (p, value) => p.local(`lookup({ here = ${value}, there = "${p.word()}" }, "here", "${p.word()}")`),
  filter: (p, value) => `[for one in [${value}, "${p.word()}"] : one if one != "${p.word()}"][0]`,
  replace: (p, value) => `replace(${value}, "${p.word()}", "${p.word()}")`,
  encoded: (p, value) => `jsondecode(base64decode(base64encode(jsonencode([${value}, "${p.word()}"]))))[0]`,
  module(p, value) {
    p.add(`${p.id}/main.tf`, `variable "in" {}\noutput "out" { value = try(var.in.used, "${p.word()}") }`);
    p.add("main.tf", `module "${p.id}" {\n  source = "./${p.id}"\n  in = { used = ${value}, x = "${p.word()}" }\n}`);
    return `module.${p.id}.out`;
  },
};

const resource = (p, body, name = p.id) => p.add("main.tf", `resource "terraform_data" "${name}" {\n  ${body}\n}`);
const trigger = (write) => (p, value) => resource(p, `triggers_replace = ${write(p, value)}`);
const hashed = (write) => trigger((p, value) => write(`"${p.word()}:\${${value}}"`));
const behindUnknown = (p, value) => `"${p.word()} \${terraform_data.replaced.id} \${${value}} ${p.word()}"`;

/** Terraform prints the edited value of these, so whyplan must show it too. */
export const PRINTING_USES = {
  whole: trigger((_, value) => value),
  object: trigger((p, value) => `{ a = ${value}, b = "${p.word()}", c = { ${p.word()} = ["${p.word()}"] } }`),
  list: trigger((p, value) => `["${p.word()}", "${p.word()}", "x", ${value}, "y", "${p.word()}"]`),
  json: trigger((p, value) => `jsonencode({ a = [{ b = ${value}, c = "${p.word()}" }], ${p.word()} = "${p.word()}" })`),
  besideUnchanged: (p, value) => resource(p, `input = "${p.word()}"\n  triggers_replace = ${value}`),
  output: (p, value) => p.add("main.tf", `output "${p.id}" { value = { a = ${value}, b = "${p.word()}" } }`),
};

/** Terraform does not print the edited value of these, and it is on no chain or may be a secret. */
export const HIDING_USES = {
  sha256: hashed((text) => `sha256(${text})`),
  shortMd5: hashed((text) => `substr(md5(${text}), 0, 8)`),
  base64sha512: hashed((text) => `base64sha512(${text})`),
  uuid: hashed((text) => `uuidv5("dns", ${text})`),
  sensitive: trigger((_, value) => `sensitive(${value})`),
  ignored: (p, value) => resource(p, `triggers_replace = ${value}\n  lifecycle { ignore_changes = all }`),
  unread: (p, value) => p.local(value),
  providerDigest(p, value) {
    const source = `source {\n    filename = "a"\n    content = "${p.word()} \${${value}}"\n  }`;
    p.add("main.tf", `data "archive_file" "${p.id}" {\n  type = "zip"\n  output_path = "${p.id}.zip"\n  ${source}\n}`);
    resource(p, `triggers_replace = data.archive_file.${p.id}.output_base64sha256`);
  },
};

/** Terraform prints an unknown for these. */
export const UNKNOWN_USES = {
  created(p, value) {
    const text = behindUnknown(p, value);
    if (p.isAfter) resource(p, `triggers_replace = ${text}`);
  },
  rewritten(p, value) {
    const text = behindUnknown(p, value);
    resource(p, `triggers_replace = ${p.isAfter ? text : '"first"'}`);
  },
};

/** What holds words and has no edited value. */
export const BYSTANDERS = {
  unchanged: (p) => resource(p, `input = { a = "${p.word()}" }`),
  unchangedOutput: (p) => p.add("main.tf", `output "${p.id}" { value = "${p.word()}" }`),
  moved(p) {
    resource(p, `input = "${p.word()}"`, p.isAfter ? `${p.id}_new` : p.id);
    if (p.isAfter) p.add("main.tf", `moved {\n  from = terraform_data.${p.id}\n  to = terraform_data.${p.id}_new\n}`);
  },
  forgotten(p) {
    const body = `input = "${p.word()}"`;
    if (!p.isAfter) resource(p, body);
    else p.add("main.tf", `removed {\n  from = terraform_data.${p.id}\n  lifecycle { destroy = false }\n}`);
  },
  deferredRead(p) {
    p.add(`${p.id}.txt`, p.word());
    const waits = "depends_on = [terraform_data.replaced]";
    p.add("main.tf", `data "local_file" "${p.id}" {\n  filename = "${p.id}.txt"\n  ${waits}\n}`);
    resource(p, `triggers_replace = length(data.local_file.${p.id}.content)`);
  },
  remoteState(p) {
    p.add("../up/main.tf", `output "${p.id}" { value = { a = "${p.value}", b = "${p.word()}" } }`);
    p.add("../up/main.tf", `output "${p.id}_unread" {\n  value = "${p.word()}"\n  sensitive = true\n}`);
    const config = `config = { path = "../up/terraform.tfstate" }`;
    p.add("main.tf", `data "terraform_remote_state" "${p.id}" {\n  backend = "local"\n  ${config}\n}`);
    resource(p, `input = "${p.word()} \${data.terraform_remote_state.${p.id}.outputs.${p.id}.a}"`);
  },
  failingCommand(p) {
    const command = `command = "false ${p.word()} --with=${p.word()} '${p.word()}' \${self.id}"`;
    if (p.isAfter) resource(p, `provisioner "local-exec" {\n    ${command}\n  }`);
  },
};
