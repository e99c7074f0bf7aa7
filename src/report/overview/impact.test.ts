import { describe, expect, it } from "vitest";
import { ref, resource, writtenStack } from "../../../fixtures/written-plan.ts";
import { withChosenValues } from "../../share/chosen-values.ts";
import { plainText } from "../phrase.ts";
import { causeTitle } from "../sentences/cause.ts";
import { accessSections } from "./access.ts";
import { impactOf } from "./impact.ts";

const existing = resource("aws_vpc.main", "no-op", {});
const accessIn = async (...parts) =>
  accessSections(await writtenStack([existing, ...parts])).flatMap(({ items }) =>
    items.map(({ text }) => plainText(text)),
  );
const policy = (...Action) => JSON.stringify({ Statement: [{ Effect: "Allow", Action, Resource: "*" }] });
const membership = (name, action, groups) =>
  resource(`aws_iam_user_group_membership.${name}`, action, { user: "robin", groups });
const ingress = (port) => ({ from_port: port, to_port: port, protocol: "tcp", cidr_blocks: ["10.0.0.0/8"] });

describe("access", () => {
  it("names a resource whose ARN is unknown", async () => {
    const document =
      'jsonencode({ Statement = [{ Effect = "Allow", Action = "s3:PutObject", Resource = "$' +
      '{aws_s3_bucket.a.arn}/*" }] })';
    expect(
      await accessIn(
        resource("aws_s3_bucket.a", "create", { bucket: "reports" }, { computed: { arn: "" } }),
        resource("aws_iam_user_policy.a", "create", { user: "uploader", policy: ref(document) }),
      ),
    ).toEqual(["uploader gains s3:PutObject on reports/*"]);
  });

  it("tells a changed policy by who has it", async () => {
    const arn = "arn:aws:iam::111122223333:policy/ci";
    expect(
      await accessIn(
        resource(
          "aws_iam_policy.ci",
          "update",
          { policy: policy("a:One", "a:Two") },
          { computed: { arn }, was: { policy: policy("a:One", "a:Old") } },
        ),
        resource("aws_iam_role.ci", "no-op", { name: "runner" }),
        resource("aws_iam_role_policy_attachment.ci", "no-op", {
          role: ref("aws_iam_role.ci.name", "runner"),
          policy_arn: arn,
        }),
      ),
    ).toEqual(["aws_iam_role.ci gains a:Two on everything", "aws_iam_role.ci loses a:Old on everything"]);
  });

  it("lists no grant that only moves", async () => {
    expect(await accessIn(membership("a", "delete", ["x", "y"]), membership("b", "create", ["y"]))).toEqual([
      "robin leaves x",
    ]);
  });

  it("lists ports, and the grants of Azure and Google", async () => {
    expect(
      await accessIn(
        resource(
          "aws_security_group.a",
          "update",
          { name: "web", ingress: [ingress(443)] },
          { was: { ingress: [ingress(22)] } },
        ),
        resource("azurerm_role_assignment.a", "create", {
          principal_id: "ana",
          role_definition_name: "Reader",
          scope: "shop",
        }),
        resource("google_storage_bucket_iam_member.a", "delete", {
          bucket: "logs",
          role: "roles/viewer",
          member: "user:bo",
        }),
      ),
    ).toEqual([
      "ana gains Reader on shop",
      "Opens TCP port 443 on web to 10.0.0.0/8",
      "Closes TCP port 22 on web to 10.0.0.0/8",
      "user:bo loses roles/viewer on logs",
    ]);
  });

  it("shows nothing of a sensitive policy", async () => {
    const text = policy("vault:Open");
    const parts = resource("aws_iam_user_policy.a", "create", {
      user: "u",
      policy: ref(`sensitive(${JSON.stringify(text)})`, text),
    });
    expect(await accessIn(parts)).toEqual([expect.stringMatching(/^What aws_iam_user_policy.a grants may change/)]);
  });

  it("is left out with the values", async () => {
    const review = { stacks: [await writtenStack([membership("a", "create", ["x"])])], detail: { omitted: [] } };
    expect(review.stacks[0].detail.access).toBeDefined();
    expect(withChosenValues(review, "none").stacks[0].detail.access).toBeUndefined();
  });

  it("warns of a new member of a group that has AdministratorAccess", async () => {
    const policy_arn = "arn:aws:iam::aws:policy/AdministratorAccess";
    const attached = resource("aws_iam_group_policy_attachment.a", "no-op", { group: "pilots", policy_arn });
    const variants = async (group) =>
      (await writtenStack([attached, membership("a", "create", [group])])).findings.map(({ detail }) => detail.variant);
    expect([await variants("pilots"), await variants("guests")]).toEqual([["member"], []]);
  });
});

it("the first line names what is destroyed, data first, and who gains access", async () => {
  const stack = await writtenStack([
    existing,
    resource("aws_eip.a", "delete", {}),
    resource("aws_eip.b", "delete", {}),
    resource("aws_s3_bucket.logs", "delete", {}),
    membership("a", "create", ["x"]),
  ]);
  expect(plainText(impactOf([stack]))).toBe("Destroys the S3 bucket logs and 2 EIPs; grants access to robin");
});

it("the first line does not call a removed Deny a grant", async () => {
  const Statement = [{ Effect: "Deny", Principal: "*", Action: "s3:DeleteObject", Resource: "arn:aws:s3:::logs/*" }];
  const denial = resource("aws_s3_bucket_policy.logs", "delete", {
    bucket: "logs",
    policy: JSON.stringify({ Statement }),
  });
  const line = plainText(impactOf([await writtenStack([existing, denial])]));
  expect(line).toBe("Destroys the S3 bucket policy logs; removes a Deny for anyone");
});

describe("one intent is one cause", () => {
  const titles = async (parts, undo) => {
    const stack = await writtenStack([existing, ...parts], false, undo);
    return stack.causes.map((cause) => plainText(causeTitle(stack, cause)));
  };

  it("for blocks that come together", async () => {
    const user = ref("aws_iam_user.uploader.name", "u");
    const parts = [
      resource("aws_iam_access_key.a", "create", { user }),
      resource("aws_iam_user.uploader", "create", { name: "u" }),
      resource("aws_iam_user_policy.a", "create", { user }),
    ];
    expect(await titles(parts, () => existing.source)).toEqual([
      "Adds the user uploader, with an access key and a policy",
    ]);
  });

  it("for the same edit in several places, and not for another", async () => {
    const queue = (name, delay) =>
      resource(`aws_sqs_queue.${name}`, "update", { delay_seconds: delay }, { was: { delay_seconds: 1 } });
    expect(await titles([queue("a", 5), queue("b", 5), queue("c", 7)], (text) => text.replace(/= \d/g, "= 1"))).toEqual(
      ["delay_seconds on aws_sqs_queue.a, with the same edit in 1 other place", "delay_seconds on aws_sqs_queue.c"],
    );
  });
});
