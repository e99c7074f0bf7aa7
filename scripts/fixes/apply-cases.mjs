// The fixes for applies that would fail, lose something or never settle. `provider-unknown` needs a real cluster.
import { block, lifecycle, resource, role } from "./hcl.mjs";

const ingress = (port) => [
  `from_port = ${port}`,
  `to_port = ${port}`,
  'protocol = "tcp"',
  'cidr_blocks = ["10.0.0.0/8"]',
];
const attachment = (name) =>
  resource(
    `aws_iam_role_policy_attachment.${name}`,
    "role = aws_iam_role.app.name",
    "policy_arn = aws_iam_policy.read.arn",
  );
const policy = resource(
  "aws_iam_policy.read",
  'policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })',
);
const server = resource(
  "terraform_data.server",
  "input = terraform_data.subnet.id",
  lifecycle("create_before_destroy = true"),
);

/** @type {import("./cases.mjs").Case[]} */
export const APPLY_CASES = [
  {
    rule: "two-owners",
    name: "an inline list that leaves a rule resource alone",
    before: resource("aws_security_group.db", 'name = "db"', block("ingress", ...ingress(22))),
    edits: [
      [
        /$/,
        resource(
          "aws_security_group_rule.postgres",
          'type = "ingress"',
          "security_group_id = aws_security_group.db.id",
          ...ingress(5432),
        ),
      ],
    ],
    says: /ignore_changes = \[ingress\]/,
    plans: "1/0/0",
  },
  {
    rule: "name-clash",
    name: "name_prefix in place of name",
    before: role('"/one/"', lifecycle("create_before_destroy = true")),
    edits: [["/one/", "/two/"]],
    patch: "generated-name",
    says: /name_prefix/,
    plans: "1/0/1",
  },
  {
    rule: "name-clash",
    name: "a moved block",
    before: role('"/"'),
    edits: [['"aws_iam_role" "app"', '"aws_iam_role" "deploy"']],
    patch: "moved",
    says: /moved \{/,
    plans: "0/0/0",
  },
  {
    rule: "destroy-undoes-create",
    name: "a moved block",
    before: role('"/"') + policy + attachment("old"),
    edits: [['"old"', '"new"']],
    patch: "moved",
    says: /moved \{/,
    plans: "0/0/0",
  },
  {
    rule: "destroy-in-use",
    name: "create_before_destroy",
    before:
      resource("aws_vpc.main", 'cidr_block = "10.0.0.0/16"') +
      resource("aws_subnet.main", "vpc_id = aws_vpc.main.id", 'cidr_block = "10.0.1.0/24"') +
      resource("aws_security_group.jump", 'name = "one"', "vpc_id = aws_vpc.main.id") +
      resource(
        "aws_network_interface.jump",
        "subnet_id = aws_subnet.main.id",
        "security_groups = [aws_security_group.jump.id]",
      ),
    edits: [['"one"', '"two"']],
    patch: "create_before_destroy",
    says: /create_before_destroy = true/,
    plans: "1/1/1",
  },
  {
    rule: "apply-cycle",
    name: "a targeted destroy first",
    before: resource("terraform_data.subnet", "triggers_replace = 1") + server,
    edits: [
      [server, ""],
      ["= 1", "= 2"],
    ],
    planFails: true,
    says: /apply -target=terraform_data.server/,
    plans: "1/0/1",
  },
  {
    rule: "unknown-keys",
    name: "applying the source of the keys first",
    before: resource("terraform_data.first"),
    edits: [
      [
        /$/,
        resource("terraform_data.source") +
          resource("terraform_data.each", "for_each = toset([terraform_data.source.id])"),
      ],
    ],
    planFails: true,
    says: /apply -target=terraform_data.source/,
    plans: "1/0/0",
  },
];
