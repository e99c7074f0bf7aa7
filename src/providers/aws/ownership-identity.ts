import type { Ownership } from "../knowledge.ts";
import { family, parent, statedBy, statedByApi } from "../rows.ts";

const role = parent("aws_iam_role");
const user = parent("aws_iam_user");
const group = parent("aws_iam_group");
const policy = parent("aws_iam_policy");
const secret = parent("aws_secretsmanager_secret");
const forced = { ...statedByApi("iam-2010-05-08", "DeleteUser"), forcedBy: "force_destroy" };
// The API refuses to delete a role that has anything attached, so the provider takes those off first.
const ROLE_DELETE = statedBy(
  "https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/iam/role.go",
);

/** IAM, Cognito, secrets and account governance. */
export const identityOwnership: readonly Ownership[] = [
  role.deletes("aws_iam_role_policy aws_iam_role_policy_attachment", { role: "name" }, ROLE_DELETE),
  role.deletes("aws_iam_role_policy_attachments_exclusive", { role_name: "name" }, ROLE_DELETE),
  role.deletes("aws_iam_policy_attachment", { roles: "name" }, { ...ROLE_DELETE, relinks: true }),
  // The provider takes the role out of its instance profiles, which stay behind empty.
  role.breaks("aws_iam_instance_profile", { role: "name" }, { ...ROLE_DELETE, relinks: true }),
  // An access entry holds the role's unique id, which a new role of the same name does not share.
  role.breaks(
    "aws_eks_access_entry",
    { principal_arn: "arn" },
    { source: "https://github.com/terraform-aws-modules/terraform-aws-eks/issues/3329" },
  ),

  user.deletes("aws_iam_user_group_membership", { user: "name" }),
  user.deletes("aws_iam_group_membership", { users: "name" }, { relinks: true }),
  user.blockedBy(
    "aws_iam_access_key aws_iam_user_login_profile aws_iam_user_policy aws_iam_user_policy_attachment",
    { user: "name" },
    forced,
  ),
  user.blockedBy("aws_iam_service_specific_credential aws_iam_signing_certificate", { user_name: "name" }, forced),
  user.blockedBy("aws_iam_user_ssh_key", { username: "name" }, forced),
  user.blockedBy("aws_iam_policy_attachment", { users: "name" }, forced),

  group.blockedBy(
    family("aws_iam_group_", "membership policy policy_attachment"),
    { group: "name" },
    statedByApi("iam-2010-05-08", "DeleteGroup"),
  ),
  group.blockedBy(
    "aws_iam_user_group_membership aws_iam_policy_attachment",
    { groups: "name" },
    statedByApi("iam-2010-05-08", "DeleteGroup"),
  ),
  policy.blockedBy(
    family("aws_iam_", "role_policy_attachment user_policy_attachment group_policy_attachment policy_attachment"),
    { policy_arn: "arn" },
    statedByApi("iam-2010-05-08", "DeletePolicy"),
  ),

  parent("aws_cognito_user_group").deletes("aws_cognito_user_in_group", {
    group_name: "name",
    user_pool_id: "user_pool_id",
  }),
  parent("aws_cognito_user").deletes("aws_cognito_user_in_group", {
    username: "username",
    user_pool_id: "user_pool_id",
  }),

  // An update that only gives the policy a new key sends nothing.
  parent("aws_kms_key").deletes(
    "aws_kms_key_policy",
    { key_id: "key_id arn" },
    statedByApi("kms-2014-11-01", "ScheduleKeyDeletion"),
  ),

  // A secret's ARN is new each time, but these also accept its name.
  secret.deletes(
    "aws_secretsmanager_secret_version",
    { secret_id: "name arn" },
    statedByApi("secretsmanager-2017-10-17", "DeleteSecret"),
  ),
  secret.deletes(family("aws_secretsmanager_", "secret_rotation tag"), { secret_id: "name arn" }),
  secret.deletes("aws_secretsmanager_secret_policy", { secret_arn: "arn" }),

  parent("aws_config_config_rule").blockedBy("aws_config_remediation_configuration", { config_rule_name: "name" }),
  parent("aws_config_configuration_recorder").deletes("aws_config_configuration_recorder_status", { name: "name" }),
  parent("aws_ssm_document").deletes(
    "aws_ssm_association",
    { name: "name" },
    statedByApi("ssm-2014-11-06", "DeleteDocument"),
  ),

  parent("aws_iot_policy").blockedBy(
    "aws_iot_policy_attachment",
    { policy: "name" },
    statedByApi("iot-2015-05-28", "DeletePolicy"),
  ),
  parent("aws_iot_thing").blockedBy("aws_iot_thing_principal_attachment", { thing: "name" }),
  parent("aws_iot_thing").deletes("aws_iot_thing_group_membership", { thing_name: "name" }),
  parent("aws_iot_thing_group").deletes("aws_iot_thing_group_membership", { thing_group_name: "name" }),
];
