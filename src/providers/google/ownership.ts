import type { Ownership } from "../knowledge.ts";
import { docs, family, parent, statedBy, tracker } from "../rows.ts";

function grantsOn(type: string): string[] {
  return family(`${type}_iam_`, "member binding policy");
}

/** An IAM policy is deleted with the resource that it is on. By type, how a grant names that resource. */
const GRANT_LINKS: Readonly<Record<string, Record<string, string>>> = {
  google_artifact_registry_repository: { repository: "name repository_id id" },
  google_bigquery_connection: { connection_id: "connection_id id" },
  google_bigquery_dataset: { dataset_id: "dataset_id" },
  google_bigquery_table: { table_id: "table_id", dataset_id: "dataset_id" },
  google_bigtable_instance: { instance: "name id" },
  google_bigtable_table: { table: "name", instance_name: "instance_name" },
  google_binary_authorization_attestor: { attestor: "name id" },
  google_cloud_run_service: { service: "name id" },
  google_cloud_run_v2_job: { name: "name id" },
  google_cloud_run_v2_service: { name: "name id" },
  google_cloud_run_v2_worker_pool: { name: "name id" },
  google_cloud_tasks_queue: { name: "name id" },
  google_clouddeploy_delivery_pipeline: { name: "name id" },
  google_clouddeploy_target: { name: "name id" },
  google_cloudfunctions_function: { cloud_function: "name id" },
  google_cloudfunctions2_function: { cloud_function: "name id" },
  google_compute_disk: { name: "name id" },
  google_compute_image: { image: "name id" },
  google_compute_instance: { instance_name: "name id" },
  google_compute_region_disk: { name: "name id" },
  google_compute_snapshot: { name: "name id" },
  google_compute_subnetwork: { subnetwork: "name id self_link" },
  google_dataplex_lake: { lake: "name id" },
  google_dataproc_cluster: { cluster: "name" },
  google_dataproc_metastore_service: { service_id: "service_id id" },
  google_dns_managed_zone: { managed_zone: "name id" },
  google_endpoints_service: { service_name: "service_name" },
  google_gke_hub_membership: { membership_id: "membership_id id" },
  google_notebooks_instance: { instance_name: "name id" },
  google_privateca_ca_pool: { ca_pool: "name id" },
  google_pubsub_schema: { schema: "name id" },
  google_pubsub_subscription: { subscription: "name id" },
  google_pubsub_topic: { topic: "name id" },
  google_secret_manager_regional_secret: { secret_id: "secret_id id name" },
  google_secret_manager_secret: { secret_id: "secret_id id name" },
  google_service_account: { service_account_id: "name id" },
  google_sourcerepo_repository: { repository: "name id" },
  google_spanner_database: { database: "name", instance: "instance" },
  google_spanner_instance: { instance: "name id" },
  google_storage_bucket: { bucket: "name" },
  google_workbench_instance: { name: "name id" },
};

/** Reports that a replacement loses the grants on a type. For the other types, that is only to be expected. */
const LOST_GRANTS: Readonly<Record<string, string>> = {
  google_compute_instance: "https://github.com/hashicorp/terraform/issues/26050",
  google_notebooks_instance: tracker("google", 7235),
  google_storage_bucket: "https://github.com/terraform-google-modules/terraform-google-cloud-storage/issues/430",
};

const GRANTEES = [
  "google_project",
  "google_folder",
  "google_organization",
  "google_kms_crypto_key",
  ...Object.keys(GRANT_LINKS),
];

const reference = (page: string): ReturnType<typeof statedBy> => statedBy(`https://cloud.google.com/${page}`);

const account = parent("google_service_account");
const bucket = parent("google_storage_bucket");
const instance = parent("google_compute_instance");
const dataset = parent("google_bigquery_dataset");

const rows: readonly Ownership[] = [
  ...Object.entries(GRANT_LINKS).map(([type, link]) => {
    const report = LOST_GRANTS[type];
    return parent(type).deletes(grantsOn(type), link, report ? statedBy(report) : { source: tracker("google", 2301) });
  }),
  parent("google_cloud_run_v2_service").deletes(
    grantsOn("google_cloud_run_service"),
    { service: "name" },
    { source: tracker("google", 18831) },
  ),
  parent("google_cloudfunctions2_function").deletes(
    grantsOn("google_cloud_run_service"),
    { service: "name service_config.service" },
    { source: tracker("google", 15264) },
  ),
  instance.deletes(grantsOn("google_iap_tunnel_instance"), { instance: "name" }, { source: tracker("google", 5727) }),

  // A new account with the old address is another identity, and inherits none of its roles.
  account.breaks(
    GRANTEES.map((type) => `${type}_iam_member`),
    { member: "email" },
    { ...statedBy(docs("google_service_account")), embedded: true },
  ),
  account.breaks(
    GRANTEES.map((type) => `${type}_iam_binding`),
    { members: "email" },
    { ...statedBy(docs("google_service_account")), embedded: true, relinks: true },
  ),
  account.deletes("google_service_account_key", { service_account_id: "name id email account_id" }),

  ...family("google_compute_", "instance_group_membership network_endpoint").map((type) =>
    instance.deletes(type, { instance: "name id self_link" }, statedBy(docs(type))),
  ),
  instance.deletes("google_compute_attached_disk", { instance: "name id self_link" }),
  instance.deletes(
    "google_compute_network_endpoints",
    { "network_endpoints.instance": "name" },
    { ...statedBy(docs("google_compute_network_endpoints")), relinks: true },
  ),
  parent("google_compute_disk").deletes("google_compute_disk_resource_policy_attachment", { disk: "name" }),
  parent("google_compute_resource_policy").blockedBy(
    "google_compute_disk_resource_policy_attachment",
    { name: "name" },
    { source: "https://github.com/hashicorp/terraform/issues/8099" },
  ),
  parent("google_compute_network_endpoint_group").deletes(
    "google_compute_network_endpoint google_compute_network_endpoints",
    { network_endpoint_group: "name id" },
  ),
  parent("google_compute_network").blockedBy("google_compute_subnetwork google_compute_router", {
    network: "name id self_link",
  }),
  parent("google_compute_router").deletes(family("google_compute_router_", "nat interface peer"), { router: "name" }),
  parent("google_compute_security_policy").deletes("google_compute_security_policy_rule", { security_policy: "name" }),
  parent("google_container_cluster").deletes(
    "google_container_node_pool",
    { cluster: "name id" },
    reference("kubernetes-engine/docs/reference/rest/v1/projects.locations.clusters/delete"),
  ),
  parent("google_dns_managed_zone").blockedBy(
    "google_dns_record_set",
    { managed_zone: "name" },
    { forcedBy: "force_destroy" },
  ),

  bucket.deletes(
    family(
      "google_storage_",
      "bucket_acl bucket_access_control default_object_acl default_object_access_control notification",
    ),
    { bucket: "name" },
  ),
  bucket.blockedBy(
    "google_storage_bucket_object",
    { bucket: "name" },
    { ...statedBy(docs("google_storage_bucket")), forcedBy: "force_destroy" },
  ),
  parent("google_storage_bucket_object").deletes(
    "google_storage_object_acl google_storage_object_access_control",
    {
      object: "name",
      bucket: "bucket",
    },
    statedBy(docs("google_storage_bucket_object")),
  ),
  parent("google_sql_database_instance").deletes(family("google_sql_", "database user ssl_cert"), { instance: "name" }),
  parent("google_spanner_instance").deletes(
    "google_spanner_database",
    { instance: "name" },
    reference("spanner/docs/reference/rest/v1/projects.instances/delete"),
  ),
  parent("google_bigtable_instance").deletes("google_bigtable_table google_bigtable_gc_policy", {
    instance_name: "name",
  }),
  parent("google_bigtable_table").deletes("google_bigtable_gc_policy", {
    table: "name",
    instance_name: "instance_name",
  }),
  dataset.deletes("google_bigquery_dataset_access", { dataset_id: "dataset_id" }),
  dataset.blockedBy(
    "google_bigquery_table google_bigquery_routine",
    { dataset_id: "dataset_id" },
    { ...statedBy(docs("google_bigquery_dataset")), forcedBy: "delete_contents_on_destroy" },
  ),
  parent("google_secret_manager_secret").deletes("google_secret_manager_secret_version", {
    secret: "id name secret_id",
  }),
  // The subscription stays, but is detached for good: a new topic of the same name does not feed it.
  parent("google_pubsub_topic").breaks(
    "google_pubsub_subscription",
    { topic: "name id" },
    reference("pubsub/docs/reference/rest/v1/projects.topics/delete"),
  ),
];

/** Whatever the configuration gives, this provider may store a link as the parent's whole path. */
export const googleOwnership: readonly Ownership[] = rows.map((row) => ({ ...row, byPath: true }));
