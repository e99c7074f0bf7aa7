import {
  block,
  bucket,
  chain,
  data,
  gate,
  lifecycle,
  ONE_TO_TWO,
  parameter,
  reader,
  repository,
  resource,
  role,
  rolePolicy,
} from "./hcl.mjs";

/**
 * One row for each kind of fix.
 *
 * @typedef {object} Case
 * @property {string} rule The finding that the change raises, and that the fix must end.
 * @property {string} name
 * @property {"tofu"} [cli]
 * @property {string} before `main.tf`, which is applied first.
 * @property {string} [local] A module at `./module`.
 * @property {string} [installed] A module with the source `INSTALLED`.
 * @property {string} [outside] A command that changes something behind Terraform's back.
 * @property {[string | RegExp, string, string?][]} [edits] The change.
 * @property {string} [flags] For the plan that raises the finding.
 * @property {true} [planFails] That plan ends in an error.
 * @property {string} [patch] The kind of patch that `whyplan fix` gives, where the fix is one.
 * @property {RegExp} says What the fix must say.
 * @property {[string | RegExp, string, string?][]} [byHand] What the fix asks for in words.
 * @property {string} plans Add/change/destroy once it is fixed. After that is applied, the next plan must be empty.
 */

/** @type {Case[]} */
export const CASES = [
  {
    rule: "replaced-parent",
    name: "-replace, for a child in an installed module",
    before: block('module "app"', 'source = "INSTALLED"', 'path = "/one/"'),
    installed: `variable "path" {}\n${role("var.path")}${rolePolicy()}`,
    edits: [["/one/", "/two/"]],
    says: /belongs upstream.*-replace=module.app/s,
    plans: "2/0/2",
  },
  {
    rule: "stateful-destroy",
    name: "ignore_changes, added to the list that is there, beside another edit",
    before: repository('image_tag_mutability = "MUTABLE"', lifecycle("ignore_changes = [tags]")),
    edits: [...ONE_TO_TWO, ["MUTABLE", "IMMUTABLE"]],
    says: /add to the ignore_changes list.*\nname$/,
    plans: "0/1/0",
  },
  {
    rule: "stateful-destroy",
    name: "ignore_changes on one argument of a nested block",
    before: repository('encryption_configuration {\n    encryption_type = "AES256"\n  }'),
    edits: [["AES256", "KMS"]],
    says: /ignore_changes = \[encryption_configuration\[0\]/,
    plans: "0/0/0",
  },
  {
    rule: "stateful-destroy",
    name: "ignore_changes on a bucket and what belongs to it",
    before: bucket('"one"'),
    edits: ONE_TO_TWO,
    says: /public_access_block.*ignore_changes = \[bucket\]/s,
    plans: "0/0/0",
  },
  {
    rule: "stateful-destroy",
    name: "undoing an input of an installed module",
    before: block('module "app"', 'source = "INSTALLED"', 'title = "one"'),
    installed: `variable "title" {}\n${resource("aws_ecr_repository.app", "name = var.title")}`,
    edits: ONE_TO_TWO,
    says: /the input title of module.app \(main.tf:1\)/,
    byHand: [['"two"', '"one"']],
    plans: "0/0/0",
  },
  {
    rule: "stateful-destroy",
    name: "state rm of a bucket and what belongs to it",
    before: bucket("each.key", 'for_each = toset(["one", "two"])'),
    edits: [[/, "two"/g, ""]],
    says: /state rm .*public_access_block/,
    plans: "0/0/0",
  },
  {
    rule: "stateful-destroy",
    name: "removed blocks for a bucket and what belongs to it",
    before: bucket('"one"'),
    edits: [[bucket('"one"'), ""]],
    says: /from = aws_s3_bucket_public_access_block.files/,
    plans: "0/0/0",
  },
  {
    rule: "stateful-destroy",
    name: "untaint",
    before: repository(),
    outside: "terraform taint aws_ecr_repository.app",
    says: /untaint/,
    plans: "0/0/0",
  },
  {
    rule: "index-shift",
    name: "state mv, where the index is used as a number",
    before: `locals {\n  names = ["ash", "elm", "fir"]\n}\n${resource("terraform_data.tree", "count = length(local.names)", "triggers_replace = local.names[count.index + 0]")}`,
    edits: [['"ash", ', ""]],
    says: /state mv/,
    plans: "0/0/1",
  },
  {
    rule: "deferred-cascade",
    name: "a reference through a local",
    before:
      resource("terraform_data.gate", 'input = "one"', 'triggers_replace = ".terraform.lock.hcl"') +
      data("local_file.notes", "filename = terraform_data.gate.triggers_replace") +
      reader,
    edits: ONE_TO_TWO,
    says: /write local.terraform_data_gate in place/,
    byHand: [["filename = terraform_data.gate", "filename = local.terraform_data_gate"]],
    plans: "0/1/0",
  },
  {
    rule: "deferred-cascade",
    name: "applying the unknown's source first",
    before:
      resource("terraform_data.gate", 'input = { file = ".terraform.lock.hcl", note = "one" }') +
      data("local_file.notes", "filename = terraform_data.gate.output.file") +
      reader,
    edits: ONE_TO_TWO,
    says: /apply -target=terraform_data.gate/,
    plans: "0/0/0",
  },
  {
    rule: "read-own-resource",
    name: "the resource in place of the data source",
    before: resource("local_file.notes", 'filename = "notes.txt"', 'content = "one"'),
    edits: [
      ...ONE_TO_TWO,
      [
        /$/,
        data("local_file.notes", 'filename = "notes.txt"') +
          resource("terraform_data.copy", "input = data.local_file.notes.content"),
      ],
    ],
    says: /In place of data.local_file.notes.content/,
    byHand: [[/data "local_file"[^}]*\}/, ""]],
    plans: "2/0/1",
  },
  {
    rule: "stale-computed",
    name: "two applies",
    before: parameter + resource("terraform_data.copy", "input = aws_ssm_parameter.size.version"),
    edits: [['type = "String"', 'type = "String"\n  allowed_pattern = "^[a-z]+$"']],
    says: /apply -target=aws_ssm_parameter.size/,
    plans: "0/0/0",
  },
  {
    rule: "target-left-behind",
    name: "a wider -target",
    before: chain,
    edits: ONE_TO_TWO,
    flags: "-target=terraform_data.gate",
    says: /-target=terraform_data.follower/,
    plans: "0/2/0",
  },
  {
    rule: "target-skipped",
    name: "a wider -target",
    cli: "tofu",
    before: gate + resource("terraform_data.follower", "input = terraform_data.gate.id"),
    edits: ONE_TO_TWO,
    flags: "-target=terraform_data.follower",
    says: /-target=terraform_data.gate/,
    plans: "0/1/0",
  },
  {
    rule: "drift-reverted",
    name: "ignore_changes",
    before: resource("aws_cloudwatch_log_group.app", 'name = "app"', "retention_in_days = 7"),
    outside: `curl -sf "$AWS_ENDPOINT_URL" -H 'X-Amz-Target: Logs_20140328.PutRetentionPolicy' -H 'Content-Type: application/x-amz-json-1.1' -H 'Authorization: AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/logs/aws4_request' -d '{"logGroupName":"app","retentionInDays":30}'`,
    patch: "ignore_changes",
    says: /ignore_changes = \[retention_in_days\]/,
    plans: "0/0/0",
  },
  {
    rule: "cosmetic",
    name: "the value as the resource has it",
    before: resource("terraform_data.zones", 'triggers_replace = ["a", "b"]'),
    edits: [['"a", "b"', '"b", "a"']],
    says: /triggers_replace = \["a", "b"\]/,
    plans: "0/0/0",
  },
];
