import type { Protection, Stateful } from "../knowledge.ts";
import { copyWhen, deletionProtection, finalCopy, forceDestroy } from "../protections.ts";
import { minor, stateful } from "../rows.ts";

const policy: Protection = {
  attribute: "deletion_policy",
  guard: "policy",
  cases: [
    { values: ["PREVENT"], outcome: "refused" },
    { values: ["ABANDON"], outcome: "kept" },
  ],
};

const retainedBackups: Protection = {
  attribute: "settings.retain_backups_on_delete",
  guard: "automated-backups",
  cases: [{ values: [true], outcome: "recoverable" }],
};

function retentionLock(attribute: string): Protection {
  return { attribute, guard: "retention-lock", cases: [{ values: [true], outcome: "refused-unless-empty" }] };
}

const finalSnapshot = finalCopy("create_snapshot_before_destroy", true);
const guarded = deletionProtection();
const guardEnabled = deletionProtection("deletion_protection_enabled");

export const googleStateful: readonly Stateful[] = [
  stateful("google_project", "a project and everything in it", policy),
  stateful(
    "google_sql_database_instance",
    "a database server",
    policy,
    guarded,
    deletionProtection("settings.deletion_protection_enabled"),
    finalCopy("settings.final_backup_config.enabled", true, "backup"),
    retainedBackups,
    copyWhen("instance_type", "READ_REPLICA_INSTANCE"),
  ),
  stateful("google_sql_database", "a database", policy),
  stateful("google_alloydb_cluster", "a database", policy, guarded),
  stateful("google_spanner_instance", "a Spanner instance and its databases", policy),
  stateful("google_spanner_database", "a database", policy, guarded, deletionProtection("enable_drop_protection")),
  stateful(
    "google_firestore_database",
    "a database",
    policy,
    deletionProtection("delete_protection_state", "DELETE_PROTECTION_ENABLED"),
  ),
  stateful("google_bigtable_instance", "a Bigtable instance and its tables", policy, guarded),
  stateful(
    "google_bigtable_table",
    "a table and its rows",
    policy,
    deletionProtection("deletion_protection", "PROTECTED"),
  ),
  stateful("google_bigquery_dataset", "a dataset and its tables", policy, forceDestroy("delete_contents_on_destroy")),
  stateful(
    "google_bigquery_table",
    "a table and its rows",
    policy,
    guarded,
    copyWhen("type", "VIEW", "MATERIALIZED_VIEW", "EXTERNAL"),
  ),
  stateful("google_redis_instance", "a cache and its contents", policy, guarded),
  stateful("google_redis_cluster", "a cache and its contents", policy, guardEnabled),
  stateful("google_memorystore_instance", "a cache and its contents", policy, guardEnabled),
  minor("google_memcache_instance", "a cache and its contents", policy, guarded),
  stateful(
    "google_storage_bucket",
    "a bucket and its objects",
    policy,
    forceDestroy(),
    retentionLock("retention_policy.is_locked"),
  ),
  stateful("google_compute_disk", "a disk", policy, finalSnapshot),
  stateful("google_compute_region_disk", "a disk", policy, finalSnapshot),
  minor("google_compute_snapshot", "a snapshot", policy),
  stateful("google_filestore_instance", "a file system", policy, guardEnabled),
  stateful("google_backup_dr_backup_vault", "a vault and its backups", policy, forceDestroy("force_delete")),
  stateful("google_container_cluster", "a cluster and all that runs in it", policy, guarded),
  stateful("google_kms_crypto_key", "a key, without which nothing that it encrypted can be read", policy),
  stateful("google_privateca_certificate_authority", "a certificate authority and its private key", policy, guarded),
  stateful("google_secret_manager_secret", "a secret and its versions", policy, guarded),
  stateful("google_secret_manager_regional_secret", "a secret and its versions", policy, guarded),
  stateful("google_pubsub_subscription", "a subscription and its undelivered messages", policy),
  stateful("google_cloud_tasks_queue", "a queue and its tasks", policy),
  stateful("google_artifact_registry_repository", "a repository and its artifacts", policy),
  stateful("google_sourcerepo_repository", "a repository and its history", policy),
  stateful("google_dns_managed_zone", "a DNS zone and its records", policy, forceDestroy()),
  minor("google_logging_project_bucket_config", "a log bucket and its logs", policy, retentionLock("locked"), {
    attribute: "bucket_id",
    guard: "policy",
    cases: [{ values: ["_Default", "_Required"], outcome: "kept" }],
  }),
];
