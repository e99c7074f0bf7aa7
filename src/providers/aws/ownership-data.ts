import type { Ownership } from "../knowledge.ts";
import { family, parent, statedByApi, tracker } from "../rows.ts";

const bucket = parent("aws_s3_bucket");
const table = parent("aws_dynamodb_table");
const cluster = parent("aws_rds_cluster");
const redshift = parent("aws_redshift_cluster");
const glueTable = parent("aws_glue_catalog_table");
const artifactDomain = parent("aws_codeartifact_domain");

const BUCKET_SETTINGS = family(
  "aws_s3_bucket_",
  `abac accelerate_configuration acl analytics_configuration cors_configuration intelligent_tiering_configuration
  inventory lifecycle_configuration logging metadata_configuration metric notification object_lock_configuration
  ownership_controls policy public_access_block replication_configuration request_payment_configuration
  server_side_encryption_configuration versioning website_configuration`,
);

/** Buckets, databases, catalogs, registries and backups. */
export const dataOwnership: readonly Ownership[] = [
  // S3 keeps each of these settings as a subresource of the bucket.
  bucket.deletes(BUCKET_SETTINGS, { bucket: "bucket" }, statedByApi("s3-2006-03-01", "PutBucketCors")),
  bucket.blockedBy(
    "aws_s3_object aws_s3_bucket_object aws_s3_object_copy",
    { bucket: "bucket" },
    { ...statedByApi("s3-2006-03-01", "DeleteBucket"), forcedBy: "force_destroy" },
  ),
  bucket.blockedBy("aws_s3_access_point", { bucket: "bucket" }),
  parent("aws_s3_access_point").deletes("aws_s3control_access_point_policy", { access_point_arn: "arn" }),
  parent("aws_glacier_vault").deletes("aws_glacier_vault_lock", { vault_name: "name" }),
  parent("aws_media_store_container").deletes("aws_media_store_container_policy", { container_name: "name" }),
  parent("aws_backup_vault").deletes(family("aws_backup_vault_", "lock_configuration notifications policy"), {
    backup_vault_name: "name",
  }),

  table.deletes("aws_dynamodb_table_item", { table_name: "name" }, statedByApi("dynamodb-2012-08-10", "DeleteTable")),
  table.deletes(family("aws_dynamodb_", "contributor_insights global_secondary_index kinesis_streaming_destination"), {
    table_name: "name",
  }),
  table.deletes("aws_dynamodb_resource_policy aws_dynamodb_tag", { resource_arn: "arn" }),
  table.deletes(
    family("aws_appautoscaling_", "target policy scheduled_action"),
    { resource_id: "name" },
    { embedded: true },
  ),

  parent("aws_db_instance").deletes(
    "aws_db_instance_role_association aws_db_proxy_target",
    { db_instance_identifier: "identifier" },
    { source: tracker("aws", 38765) },
  ),
  cluster.deletes("aws_rds_cluster_role_association aws_db_proxy_target", {
    db_cluster_identifier: "cluster_identifier",
  }),
  cluster.deletes("aws_rds_cluster_endpoint", { cluster_identifier: "cluster_identifier" }),
  ...["rds", "docdb", "neptune"].map((engine) =>
    parent(`aws_${engine}_cluster`).blockedBy(`aws_${engine}_cluster_instance`, {
      cluster_identifier: "cluster_identifier",
    }),
  ),
  parent("aws_db_proxy").deletes(family("aws_db_proxy_", "default_target_group endpoint target"), {
    db_proxy_name: "name",
  }),
  parent("aws_db_subnet_group").blockedBy(
    "aws_db_instance aws_rds_cluster",
    { db_subnet_group_name: "name" },
    statedByApi("rds-2014-10-31", "DeleteDBSubnetGroup"),
  ),
  redshift.deletes(
    family(
      "aws_redshift_",
      "cluster_iam_roles logging partner snapshot_copy snapshot_schedule_association usage_limit",
    ),
    { cluster_identifier: "cluster_identifier" },
  ),
  parent("aws_redshiftserverless_namespace").blockedBy("aws_redshiftserverless_workgroup", {
    namespace_name: "namespace_name",
  }),
  parent("aws_elasticache_user_group").deletes("aws_elasticache_user_group_association", {
    user_group_id: "user_group_id",
  }),
  parent("aws_elasticache_user").deletes(
    "aws_elasticache_user_group_association",
    { user_id: "user_id" },
    statedByApi("elasticache-2015-02-02", "DeleteUser"),
  ),
  ...["opensearch", "elasticsearch"].map((engine) =>
    parent(`aws_${engine}_domain`).deletes(family(`aws_${engine}_domain_`, "policy saml_options"), {
      domain_name: "domain_name",
    }),
  ),
  parent("aws_keyspaces_keyspace").deletes(
    "aws_keyspaces_table",
    { keyspace_name: "name" },
    statedByApi("keyspaces-2022-02-10", "DeleteKeyspace"),
  ),
  parent("aws_timestreamwrite_database").blockedBy(
    "aws_timestreamwrite_table",
    { database_name: "database_name" },
    statedByApi("timestream-write-2018-11-01", "DeleteDatabase"),
  ),

  parent("aws_glue_catalog_database").deletes(
    family("aws_glue_", "catalog_table partition partition_index user_defined_function"),
    { database_name: "name" },
    statedByApi("glue-2017-03-31", "DeleteDatabase"),
  ),
  glueTable.deletes(
    family("aws_glue_", "partition partition_index catalog_table_optimizer"),
    {
      table_name: "name",
      database_name: "database_name",
    },
    statedByApi("glue-2017-03-31", "DeleteTable"),
  ),
  parent("aws_glue_registry").deletes(
    "aws_glue_schema",
    { registry_arn: "arn" },
    statedByApi("glue-2017-03-31", "DeleteRegistry"),
  ),
  parent("aws_athena_workgroup").blockedBy(
    "aws_athena_named_query aws_athena_prepared_statement",
    { workgroup: "name" },
    { ...statedByApi("athena-2017-05-18", "DeleteWorkGroup"), forcedBy: "force_destroy" },
  ),

  parent("aws_ecr_repository").deletes("aws_ecr_lifecycle_policy aws_ecr_repository_policy", { repository: "name" }),
  parent("aws_ecrpublic_repository").deletes("aws_ecrpublic_repository_policy", { repository_name: "repository_name" }),
  artifactDomain.deletes("aws_codeartifact_domain_permissions_policy", { domain: "domain" }),
  artifactDomain.blockedBy(
    "aws_codeartifact_repository",
    { domain: "domain" },
    statedByApi("codeartifact-2018-09-22", "DeleteDomain"),
  ),
  parent("aws_codeartifact_repository").deletes("aws_codeartifact_repository_permissions_policy", {
    repository: "repository",
    domain: "domain",
  }),
  parent("aws_transfer_user").deletes(
    "aws_transfer_ssh_key",
    { user_name: "user_name", server_id: "server_id" },
    statedByApi("transfer-2018-11-05", "DeleteUser"),
  ),
];
