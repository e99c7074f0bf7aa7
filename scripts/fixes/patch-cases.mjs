// The fixes that `whyplan fix` gives as a patch.
import { block, gate, lifecycle, lookup, ONE_TO_TWO, reader, resource, role, rolePolicy } from "./hcl.mjs";

const trees = (list, item, ...more) =>
  block("locals", `names = ${list}`) +
  resource("terraform_data.tree", "count = length(local.names) # one each", `triggers_replace = ${item}`) +
  more.join("");

/** @type {import("./cases.mjs").Case[]} */
export const PATCH_CASES = [
  {
    rule: "missing-moved",
    name: "a moved block",
    before: gate,
    edits: [['"gate"', '"door"']],
    patch: "moved",
    says: /moved \{/,
    plans: "0/0/0",
  },
  {
    rule: "index-shift",
    name: "for_each over names, with a follower and readers of the whole list",
    before: trees(
      '["elm", "ash", "fir", "box"]',
      "local.names[count.index]",
      resource(
        "terraform_data.sign",
        "count = length(terraform_data.tree)",
        "triggers_replace = element(terraform_data.tree.*.id, count.index)",
      ),
      resource("terraform_data.first", "input = terraform_data.tree[0].id"),
      resource("terraform_data.all", "input = terraform_data.tree[*].triggers_replace"),
    ),
    edits: [['"ash", ', ""]],
    patch: "for_each",
    says: /for_each += toset\(local.names\)/,
    plans: "0/1/2",
  },
  {
    rule: "index-shift",
    name: "for_each over objects, on a module call",
    before:
      block("locals", 'teams = [{ size = 1, name = "ash" }, { size = 2, name = "elm" }]') +
      block(
        'module "team"',
        'source = "./module"',
        "count = length(local.teams)",
        "title = local.teams[count.index].name",
      ),
    local: `variable "title" {}\n${resource("terraform_data.home", "triggers_replace = var.title")}`,
    edits: [["[{ size", '[{ size = 3, name = "box" }, { size']],
    patch: "for_each",
    says: /item.name => item/,
    plans: "1/0/0",
  },
  {
    rule: "deferred-cascade",
    name: "depends_on moved to the reader",
    before: gate + lookup("depends_on = [terraform_data.gate]") + reader,
    edits: ONE_TO_TWO,
    patch: "depends_on",
    says: /^\+ {2}depends_on = \[terraform_data.gate\]/m,
    plans: "0/1/0",
  },
  {
    rule: "deferred-cascade",
    name: "wait_for, in place of depends_on on a local module",
    before: gate + block('module "app"', 'source = "./module"', "depends_on = [terraform_data.gate]"),
    local: lookup() + reader,
    edits: ONE_TO_TWO,
    patch: "wait_for",
    says: /wait_for = \[terraform_data.gate\].*variable "wait_for"/s,
    plans: "0/1/0",
  },
  {
    rule: "deferred-cascade",
    name: "depends_on taken off an installed module",
    before: gate + block('module "app"', 'source = "INSTALLED"', "depends_on = [terraform_data.gate]"),
    installed: lookup() + reader,
    edits: ONE_TO_TWO,
    patch: "module-depends_on",
    says: /^- {2}depends_on/m,
    plans: "0/1/0",
  },
  {
    rule: "replaced-parent",
    name: "a trigger, inside the lifecycle block that is there",
    before: role('"/one/"') + rolePolicy(lifecycle("prevent_destroy = false")),
    edits: [["/one/", "/two/"]],
    patch: "replace_triggered_by",
    says: /^\+ {4}replace_triggered_by/m,
    plans: "2/0/2",
  },
  {
    rule: "always-changes",
    name: "ignore_changes in a block on one line",
    before: 'resource "terraform_data" "clock" { triggers_replace = timestamp() }\n',
    patch: "ignore_changes",
    says: /lifecycle \{\n\+ {4}ignore_changes/,
    plans: "0/0/0",
  },
];
