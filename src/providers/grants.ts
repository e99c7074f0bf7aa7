// Resources that grant access through plain arguments. Policies and firewall rules are read in `access/`.
import { names } from "./rows.ts";

/** Each field lists arguments, which may hold one value or several. */
export interface GrantRow {
  readonly who: readonly string[];
  /** Empty for a membership. Where there are several, the first that is set counts. */
  readonly what: readonly string[];
  /** Empty where the grant is on whatever its policy or role covers. */
  readonly on: readonly string[];
}

/** Stands for the resource itself. */
export const SELF = "self";

const rows = (types: string, who: string, what: string, on: string): [string, GrantRow][] =>
  names(types).map((type) => [type, { who: names(who), what: names(what), on: names(on) }]);

const member = (types: string, who: string, group: string): [string, GrantRow][] => rows(types, who, "", group);

/** `what` names an AWS policy, which the plan may hold. */
export const ATTACHMENTS: ReadonlyMap<string, GrantRow> = new Map([
  ...["role", "user", "group"].flatMap((kind) => [
    ...rows(`aws_iam_${kind}_policy_attachment`, kind, "policy_arn", ""),
    ...rows(`aws_iam_${kind}_policy_attachments_exclusive`, `${kind}_name`, "policy_arns", ""),
  ]),
  ...rows("aws_iam_policy_attachment", "roles users groups", "policy_arn", ""),
  ...rows("aws_iam_role", SELF, "managed_policy_arns", ""),
  ...rows("aws_ssoadmin_managed_policy_attachment", "permission_set_arn", "managed_policy_arn", ""),
]);

export const GRANTS: ReadonlyMap<string, GrantRow> = new Map([
  ...member("aws_iam_user_group_membership", "user", "groups"),
  ...member("aws_iam_group_membership", "users", "group"),
  ...member("aws_identitystore_group_membership", "member_id", "group_id"),
  ...member("aws_cognito_user_in_group", "username", "group_name"),
  ...rows("aws_ssoadmin_account_assignment", "principal_id", "permission_set_arn", "target_id"),
  ...rows("aws_lambda_permission", "principal", "action", "function_name"),
  ...rows("aws_eks_access_policy_association", "principal_arn", "policy_arn", "cluster_name"),
  ...rows("aws_kms_grant", "grantee_principal", "operations", "key_id"),

  ...member("azuread_group_member", "member_object_id", "group_object_id"),
  ...member("azuread_group", "members", SELF),
  ...member("azuread_directory_role_member", "member_object_id", "role_object_id"),
  ...rows("azuread_directory_role_assignment", "principal_object_id", "role_id", ""),
  ...rows("azuread_app_role_assignment", "principal_object_id", "app_role_id", "resource_object_id"),
  ...rows("azurerm_role_assignment", "principal_id", "role_definition_name role_definition_id", "scope"),
  ...rows(
    "azurerm_pim_active_role_assignment azurerm_pim_eligible_role_assignment",
    "principal_id",
    "role_definition_id",
    "scope",
  ),

  ...member("google_cloud_identity_group_membership", "preferred_member_key.id", "group"),
  ...rows("google_project_iam_custom_role google_organization_iam_custom_role", SELF, "permissions", ""),
  ...member("github_team_membership", "username", "team_id"),
]);

/** Roles and policies that may do almost anything. The id is that of Entra's Global Administrator. */
export const ADMIN_ROLE =
  /(?:^|[/ ])(?:AdministratorAccess|PowerUserAccess|IAMFullAccess|AmazonEKSClusterAdminPolicy|62e90394-69f5-4237-9190-012177145e10)$|^(?:Owner|User Access Administrator|Global Administrator|roles\/(?:owner|editor))$/;
