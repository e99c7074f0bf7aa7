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
