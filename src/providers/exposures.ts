// Settings that open a resource to the public, or grant a role that may do anything.
import { groupBy } from "../model/collections.ts";
import type { WideningKind } from "../model/finding.ts";
import type { Scalar } from "./knowledge.ts";
import { family, names } from "./rows.ts";

export interface Exposure {
  readonly type: string;
  /** Dotted, with no list indexes. */
  readonly attribute: string;
  /** The values that open it. */
  readonly opensWith: Scalar | RegExp;
  readonly kind: Extract<WideningKind, "public" | "unblocked" | "admin">;
  /** The open value is the default, or usual for something new, so only a change to it counts. */
  readonly onlyAsChange?: true;
  /** Attributes that limit who gets in, when any of them is set. */
  readonly unless?: readonly string[];
}

type More = Pick<Exposure, "onlyAsChange" | "unless">;

const builder =
  (kind: Exposure["kind"]) =>
  (types: string[], attributes: string, opensWith: Exposure["opensWith"], more?: More): Exposure[] =>
    types.flatMap((type) => names(attributes).map((attribute) => ({ type, attribute, opensWith, kind, ...more })));

/** Anyone can then reach it. */
const makesPublic = builder("public");
/** It lifts a guard, so that another setting can make it public. */
const unblocks = builder("unblocked");
const grantsAll = builder("admin");

const aws = (endings: string): string[] => family("aws_", endings);
const azure = (endings: string): string[] => family("azurerm_", endings);
const google = (endings: string): string[] => family("google_", endings);

const WORLD = /^(?:0\.0\.0\.0|::)\/[01]$/;
const AS_CHANGE = { onlyAsChange: true } as const;
const ADMINISTRATOR = /:iam::aws:policy\/(?:AdministratorAccess|PowerUserAccess|IAMFullAccess)$/;

export const exposures: readonly Exposure[] = [
  makesPublic(
    aws(
      "db_instance rds_cluster_instance neptune_cluster_instance redshift_cluster redshiftserverless_workgroup dms_replication_instance mq_broker lightsail_database",
    ),
    "publicly_accessible",
    true,
  ),
  makesPublic(aws("s3_bucket s3_bucket_acl s3_object"), "acl", /^(?:public-read(?:-write)?|authenticated-read)$/),
  makesPublic(aws("s3_bucket_acl"), "access_control_policy.grant.grantee.uri", /global\/(?:All|Authenticated)Users$/),
  makesPublic(aws("db_snapshot db_cluster_snapshot"), "shared_accounts", "all"),
  makesPublic(aws("ami_launch_permission"), "group", "all"),
  makesPublic(aws("lambda_function_url"), "authorization_type", "NONE", AS_CHANGE),
  makesPublic(aws("lambda_permission"), "principal", "*", {
    unless: names("source_arn source_account principal_org_id"),
  }),
  unblocks(
    aws("s3_bucket_public_access_block s3_account_public_access_block"),
    "block_public_acls block_public_policy ignore_public_acls restrict_public_buckets",
    false,
    AS_CHANGE,
  ),
  unblocks(aws("eks_cluster"), "vpc_config.endpoint_public_access", true, AS_CHANGE),
  unblocks(aws("eks_cluster"), "vpc_config.public_access_cidrs", WORLD, AS_CHANGE),
  grantsAll(
    family("aws_iam_", "role_policy_attachment user_policy_attachment group_policy_attachment policy_attachment"),
    "policy_arn",
    ADMINISTRATOR,
  ),
  grantsAll(aws("iam_role"), "managed_policy_arns", ADMINISTRATOR),

  makesPublic(azure("storage_container"), "container_access_type", /^(?:blob|container)$/),
  makesPublic(
    azure(
      "mssql_firewall_rule postgresql_firewall_rule postgresql_flexible_server_firewall_rule mysql_flexible_server_firewall_rule synapse_firewall_rule",
    ),
    "end_ip_address",
    "255.255.255.255",
  ),
  makesPublic(azure("mssql_managed_instance"), "public_data_endpoint_enabled", true),
  unblocks(azure("storage_account"), "allow_nested_items_to_be_public", true, AS_CHANGE),
  unblocks(
    azure(
      "storage_account mssql_server postgresql_server postgresql_flexible_server cosmosdb_account redis_cache key_vault container_registry",
    ),
    "public_network_access_enabled",
    true,
    AS_CHANGE,
  ),
  unblocks(azure("mysql_flexible_server"), "public_network_access", "Enabled", AS_CHANGE),
  unblocks(azure("storage_account"), "network_rules.default_action", "Allow", AS_CHANGE),
  unblocks(azure("storage_account_network_rules"), "default_action", "Allow", AS_CHANGE),
  unblocks(azure("key_vault"), "network_acls.default_action", "Allow", AS_CHANGE),
  grantsAll(azure("role_assignment"), "role_definition_name", /^(?:Owner|User Access Administrator)$/),

  makesPublic(google("sql_database_instance"), "settings.ip_configuration.authorized_networks.value", WORLD),
  makesPublic(
    family("google_storage_", "bucket_access_control default_object_access_control object_access_control"),
    "entity",
    /^all(?:Authenticated)?Users$/,
  ),
  makesPublic(
    family("google_storage_", "bucket_acl default_object_acl object_acl"),
    "role_entity",
    /:all(?:Authenticated)?Users$/,
  ),
  makesPublic(family("google_storage_", "bucket_acl object_acl"), "predefined_acl", /^(?:public|authenticated)Read/i),
  makesPublic(google("bigquery_dataset"), "access.special_group access.iam_member", /^all(?:Authenticated)?Users$/),
  makesPublic(google("bigquery_dataset_access"), "special_group iam_member", /^all(?:Authenticated)?Users$/),
  unblocks(google("sql_database_instance"), "settings.ip_configuration.ipv4_enabled", true, AS_CHANGE),
  unblocks(google("storage_bucket"), "public_access_prevention", "inherited", AS_CHANGE),
  unblocks(google("container_cluster"), "master_authorized_networks_config.cidr_blocks.cidr_block", WORLD, AS_CHANGE),
  grantsAll(
    ["project", "folder", "organization"].flatMap((level) => family(`google_${level}_iam_`, "member binding")),
    "role",
    /^roles\/(?:owner|editor)$/,
  ),
].flat();

const byType = groupBy(exposures, ({ type }) => type);

export const exposuresOf = (type: string): readonly Exposure[] => byType.get(type) ?? [];
