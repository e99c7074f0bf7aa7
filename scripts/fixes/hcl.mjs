// Short ways to write the configurations of the cases.

/** @type {(kind: string, ...lines: string[]) => string} */
export const block = (kind, ...lines) => `${kind} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
export const resource = (address, ...lines) => block(`resource "${address.replace(".", '" "')}"`, ...lines);
export const data = (address, ...lines) => block(`data "${address.replace(".", '" "')}"`, ...lines);
export const lifecycle = (line) => `lifecycle {\n    ${line}\n  }`;

export const role = (path, ...more) =>
  resource(
    "aws_iam_role.app",
    'name = "app"',
    `path = ${path}`,
    'assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })',
    ...more,
  );
export const rolePolicy = (...more) =>
  resource(
    "aws_iam_role_policy.logs",
    "role = aws_iam_role.app.name",
    'policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "logs:PutLogEvents", Resource = "*" }] })',
    ...more,
  );
export const bucket = (name, ...meta) =>
  resource("aws_s3_bucket.files", `bucket = ${name}`, ...meta) +
  resource(
    "aws_s3_bucket_public_access_block.files",
    `bucket = ${name}`,
    "block_public_acls = true",
    "depends_on = [aws_s3_bucket.files]",
    ...meta,
  );
export const repository = (...more) => resource("aws_ecr_repository.app", 'name = "one"', ...more);
export const parameter = resource("aws_ssm_parameter.size", 'name = "size"', 'type = "String"', 'value = "small"');
export const gate = resource("terraform_data.gate", 'input = "one"');
export const lookup = (...more) => data("local_file.notes", 'filename = "${path.root}/.terraform.lock.hcl"', ...more);
export const reader = resource("terraform_data.reader", "triggers_replace = data.local_file.notes.id");
export const chain = gate + resource("terraform_data.follower", "input = terraform_data.gate.input");
export const ONE_TO_TWO = [[/"one"/g, '"two"']];
