import type { Protection, Stateful } from "../knowledge.ts";
import {
  copyWhen,
  deletionProtection,
  finalCopy,
  forceDestroy,
  keptWhen,
  namedFinalSnapshot,
  recoverableWith,
} from "../protections.ts";
import { family, minor, stateful } from "../rows.ts";

const finalSnapshot: Protection = { ...finalCopy("skip_final_snapshot", false), needs: "final_snapshot_identifier" };
const finalBackup = finalCopy("skip_final_backup", false, "backup");

const automatedBackups: Protection = {
  attribute: "delete_automated_backups",
  guard: "automated-backups",
  cases: [{ values: [true], outcome: "unprotected" }],
};

const waitingPeriod: Protection = {
  attribute: "deletion_window_in_days",
  guard: "waiting-period",
  cases: [],
  otherwise: "recoverable",
};

const recoveryWindow: Protection = {
  attribute: "recovery_window_in_days",
  guard: "recovery-window",
  cases: [{ values: [0], outcome: "unprotected" }],
  otherwise: "recoverable",
};

const pointInTime = recoverableWith("point_in_time_recovery.enabled", "point-in-time");

export const awsStateful: readonly Stateful[] = [
  stateful(
    "aws_db_instance",
    "a database",
    deletionProtection(),
    finalSnapshot,
    automatedBackups,
    copyWhen("replicate_source_db"),
  ),
  stateful(
    "aws_rds_cluster",
    "a database",
    deletionProtection(),
    finalSnapshot,
    automatedBackups,
    copyWhen("replication_source_identifier"),
  ),
  stateful("aws_docdb_cluster", "a database", deletionProtection(), finalSnapshot),
  stateful("aws_neptune_cluster", "a database", deletionProtection(), finalSnapshot),
  stateful("aws_neptunegraph_graph", "a database", deletionProtection()),
  stateful("aws_docdbelastic_cluster", "a database"),
  stateful("aws_dsql_cluster", "a database", {
    ...deletionProtection("deletion_protection_enabled"),
    unless: "force_destroy",
  }),
  stateful("aws_lightsail_database", "a database", { ...finalSnapshot, needs: "final_snapshot_name" }),
  stateful("aws_qldb_ledger", "a ledger", deletionProtection()),
  stateful("aws_redshift_cluster", "a data warehouse", finalSnapshot),
  stateful("aws_redshiftserverless_namespace", "a data warehouse"),
  stateful(
    "aws_dynamodb_table",
    "a table and its items",
    deletionProtection("deletion_protection_enabled"),
    pointInTime,
  ),
  stateful("aws_keyspaces_keyspace", "a keyspace and its tables"),
  stateful("aws_keyspaces_table", "a table and its rows"),
  stateful("aws_s3tables_table", "a table and its rows"),
  stateful("aws_timestreamwrite_table", "a table and its time series"),
  stateful("aws_timestreaminfluxdb_db_instance", "a database"),
  stateful("aws_timestreaminfluxdb_db_cluster", "a database"),
  stateful("aws_cloudsearch_domain", "a search domain and its documents"),
  stateful("aws_kendra_index", "a search index and its documents"),
  stateful("aws_s3vectors_index", "an index and its vectors"),
  stateful("aws_eks_cluster", "a cluster and all that runs in it", deletionProtection()),
  stateful("aws_opensearch_domain", "a search cluster and its indexes"),
  stateful("aws_elasticsearch_domain", "a search cluster and its indexes"),
  stateful("aws_opensearchserverless_collection", "a search collection and its indexes"),
  stateful("aws_memorydb_cluster", "a database", namedFinalSnapshot("final_snapshot_name")),
  stateful("aws_elasticache_cluster", "a cache and its contents", namedFinalSnapshot("final_snapshot_identifier")),
  stateful(
    "aws_elasticache_replication_group",
    "a cache and its contents",
    namedFinalSnapshot("final_snapshot_identifier"),
  ),
  stateful("aws_elasticache_serverless_cache", "a cache and its contents"),
  minor("aws_dax_cluster", "a cache and its contents"),
  minor("aws_glue_catalog_database", "the definitions of a catalog's tables"),
  minor("aws_athena_database", "the definitions of a catalog's tables", forceDestroy()),

  stateful("aws_s3_bucket", "a bucket and its objects", forceDestroy()),
  stateful("aws_s3_directory_bucket", "a bucket and its objects", forceDestroy()),
  stateful("aws_s3tables_table_bucket", "a bucket and its tables", forceDestroy()),
  stateful("aws_s3vectors_vector_bucket", "a bucket and its vectors", forceDestroy()),
  stateful("aws_lightsail_bucket", "a bucket and its objects", forceDestroy("force_delete")),
  stateful("aws_s3control_bucket", "a bucket and its objects"),
  stateful("aws_glacier_vault", "a vault and its archives"),
  stateful("aws_ebs_volume", "a disk", finalCopy("final_snapshot", true)),
  stateful("aws_lightsail_disk", "a disk"),
  stateful("aws_efs_file_system", "a file system"),
  ...family("aws_fsx_", "lustre_file_system openzfs_file_system windows_file_system").map((type) =>
    stateful(type, "a file system", finalBackup),
  ),
  stateful("aws_fsx_ontap_file_system", "a file system"),
  stateful("aws_fsx_ontap_volume", "a volume and its files", finalBackup),
  stateful("aws_fsx_openzfs_volume", "a volume and its files"),
  stateful("aws_backup_vault", "a vault and its backups", forceDestroy()),
  stateful("aws_backup_logically_air_gapped_vault", "a vault and its backups"),
  ...family(
    "aws_",
    "ebs_snapshot db_snapshot db_cluster_snapshot docdb_cluster_snapshot neptune_cluster_snapshot redshift_cluster_snapshot",
  ).map((type) => minor(type, "a snapshot")),

  stateful("aws_kms_key", "a key, without which nothing that it encrypted can be read", waitingPeriod),
  stateful("aws_kms_external_key", "a key, without which nothing that it encrypted can be read", waitingPeriod),
  minor("aws_kms_replica_key", "one region's copy of a key", waitingPeriod),
  stateful("aws_cloudhsm_v2_cluster", "a hardware security module and its keys"),
  stateful("aws_acmpca_certificate_authority", "a certificate authority and its private key"),
  stateful("aws_secretsmanager_secret", "a secret and its versions", recoveryWindow),
  stateful(
    "aws_cognito_user_pool",
    "a user pool and its accounts",
    deletionProtection("deletion_protection", "ACTIVE"),
  ),
  stateful("aws_directory_service_directory", "a directory and its accounts"),

  stateful("aws_sqs_queue", "a queue and its messages"),
  stateful("aws_mq_broker", "a broker and its messages"),
  stateful("aws_kinesis_stream", "a stream and its records"),
  stateful("aws_kinesis_video_stream", "a stream and its video"),
  stateful("aws_msk_cluster", "a Kafka cluster and its topics"),
  stateful("aws_msk_serverless_cluster", "a Kafka cluster and its topics"),
  stateful("aws_msk_topic", "a topic and its records"),
  stateful("aws_cloudwatch_event_archive", "an archive and its events"),

  stateful("aws_ecr_repository", "a repository and its images", forceDestroy("force_delete")),
  stateful("aws_ecrpublic_repository", "a repository and its images", forceDestroy()),
  stateful("aws_codeartifact_repository", "a repository and its packages"),
  stateful("aws_codecommit_repository", "a repository and its history"),
  stateful("aws_route53_zone", "a DNS zone and its records", forceDestroy()),

  minor(
    "aws_cloudwatch_log_group",
    "a log group and its logs",
    keptWhen("skip_destroy", true),
    deletionProtection("deletion_protection_enabled"),
  ),
  minor("aws_prometheus_workspace", "a workspace and its metrics"),
  minor("aws_grafana_workspace", "a workspace and its dashboards"),
  stateful(
    "aws_cloudtrail_event_data_store",
    "a store of audit events",
    deletionProtection("termination_protection_enabled"),
  ),
];
