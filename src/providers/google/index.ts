import type { ProviderKnowledge } from "../knowledge.ts";
import { anyOf, lookup, ownType, stale, tracker, unchanged } from "../rows.ts";
import { googleOwnership } from "./ownership.ts";
import { googleStateful } from "./stateful.ts";

const CONTENT = anyOf("content source detect_md5hash source_md5hash");

export const google: ProviderKnowledge = {
  ownership: googleOwnership,
  stateful: googleStateful,
  stale: [
    stale("google_storage_bucket_object", "md5hash md5hexhash crc32c generation media_link", CONTENT, {
      source: tracker("google", 19134),
    }),
    stale("google_logging_project_sink", "writer_identity", anyOf("unique_writer_identity"), {
      source: tracker("google", 16776),
    }),
    stale("google_endpoints_service", "config_id", anyOf("openapi_config grpc_config protoc_output_base64"), {
      source: tracker("google", 6722),
    }),
    stale("google_cloud_run_v2_service", "latest_created_revision latest_ready_revision", anyOf("template")),
    stale(
      "google_cloud_run_service",
      "status.latest_created_revision_name status.latest_ready_revision_name",
      anyOf("template"),
    ),
    stale(
      "google_cloudfunctions_function",
      "version_id",
      anyOf("source_archive_bucket source_archive_object source_repository runtime entry_point environment_variables"),
    ),
    stale("google_workflows_workflow", "revision_id", anyOf("source_contents service_account")),
    ...["google", "google_folder", "google_project"].map((owner) =>
      unchanged(`${owner}_organization_policy`, "version"),
    ),
    stale("google_container_cluster", "master_version", anyOf("min_master_version")),
  ],
  lookups: [
    ownType("google_service_account", { account_id: "account_id email" }, { project: "project" }),
    ownType("google_project", { project_id: "project_id" }),
    ownType("google_storage_bucket_object", { name: "name", bucket: "bucket" }),
    lookup("google_storage_bucket_object_content", "google_storage_bucket_object", { name: "name", bucket: "bucket" }),
    ownType("google_secret_manager_secret", { secret_id: "secret_id" }, { project: "project" }),
    ...["google_secret_manager_secret_version", "google_secret_manager_secret_version_access"].flatMap((data) => [
      lookup(data, "google_secret_manager_secret_version", { secret: "secret" }),
      lookup(data, "google_secret_manager_secret", { secret: "secret_id id name" }, { project: "project" }),
    ]),
    ownType("google_bigquery_dataset", { dataset_id: "dataset_id" }, { project: "project" }),
    ownType(
      "google_artifact_registry_repository",
      { repository_id: "repository_id" },
      { location: "location", project: "project" },
    ),
    ownType("google_kms_crypto_key", { name: "name", key_ring: "key_ring" }),
    ownType("google_sql_database", { name: "name", instance: "instance" }),
    ownType("google_dns_record_set", { name: "name", type: "type", managed_zone: "managed_zone" }),
    ownType("google_compute_image", { family: "family" }, { project: "project" }),
    ownType("google_compute_image", { name: "name" }, { project: "project" }),
  ],
};
