import { docs } from "../rows.ts";
import {
  type Claim,
  type ConflictTables,
  claim,
  type Identity,
  inUse,
  listedBy,
  prefixable,
  sharedBy,
  through,
  uniqueBy,
} from "./rows.ts";

const byPath = { byPath: true } as const;
const named = (type: string, key: string, more?: Partial<Identity>): Identity =>
  uniqueBy(type, key, docs(type), { ...byPath, ...more });

/** An id of the form `projects/P/things/NAME` is the object's whole address, so there cannot be two. */
export const GOOGLE_RESOURCE_NAMES = docs("google_compute_instance");

const BACKENDS = "google_compute_backend_service google_compute_region_backend_service";
const MANAGERS = "google_compute_instance_group_manager google_compute_region_instance_group_manager";

export const google: ConflictTables = {
  identities: [
    uniqueBy("google_storage_bucket", "name", docs("google_storage_bucket"), { global: true }),
    named("google_service_account", "account_id"),
    named("google_bigquery_dataset", "dataset_id"),
    named("google_secret_manager_secret", "secret_id"),
    named("google_compute_instance", "name zone"),
    named("google_compute_firewall", "name"),
    named("google_pubsub_topic", "name"),
    named("google_sql_database_instance", "name"),
    named("google_container_cluster", "name location"),
    named("google_container_node_pool", "name cluster location", { generator: "name_prefix" }),
    prefixable("google_compute_instance_template", "name", docs("google_compute_instance_template")),
    prefixable("google_compute_region_instance_template", "name", docs("google_compute_region_instance_template")),
    sharedBy("google_dns_record_set", "name managed_zone type", docs("google_dns_record_set")),
    sharedBy("google_project_usage_export_bucket", "project", docs("google_project_usage_export_bucket")),
  ],
  claims: [
    claim(
      "google_compute_instance",
      "attached_disk",
      "google_compute_attached_disk",
      { instance: "name id self_link" },
      docs("google_compute_attached_disk"),
      { ...byPath, evenUnset: true },
    ),
    claim(
      "google_bigquery_dataset",
      "access",
      "google_bigquery_dataset_access google_bigquery_dataset_iam_*",
      { dataset_id: "dataset_id id" },
      docs("google_bigquery_dataset_access"),
      byPath,
    ),
    claim(
      "google_storage_bucket_acl",
      "role_entity",
      "google_storage_bucket_access_control",
      { bucket: "bucket" },
      docs("google_storage_bucket_acl"),
      { isExclusive: true, ...listedBy("entity") },
    ),
    claim(
      "google_compute_router_nat",
      "nat_ips",
      "google_compute_router_nat_address",
      { router_nat: "name", router: "router" },
      docs("google_compute_router_nat_address"),
    ),
  ],
  inUse: [
    inUse(
      "google_compute_instance_template google_compute_region_instance_template",
      "id self_link",
      MANAGERS,
      docs("google_compute_instance_template"),
    ),
    inUse("google_compute_instance_group", "id self_link", BACKENDS, docs("google_compute_instance_group")),
    inUse(
      "google_compute_network_endpoint_group google_compute_global_network_endpoint_group google_compute_region_network_endpoint_group",
      "id self_link",
      BACKENDS,
      docs("google_compute_network_endpoint_group"),
    ),
    inUse(
      BACKENDS,
      "id self_link",
      "google_compute_url_map google_compute_region_url_map google_compute_forwarding_rule",
      docs("google_compute_backend_service"),
    ),
    inUse("google_compute_address", "id self_link", "google_compute_router_nat", docs("google_compute_router_nat")),
    inUse(
      "google_network_security_server_tls_policy",
      "id",
      "google_compute_target_https_proxy",
      docs("google_compute_target_https_proxy"),
      through("server_tls_policy"),
    ),
  ],
};

const IAM = /^(google_\w+_iam)_(policy|binding|member)$/;
const NOT_THE_TARGET = new Set(["id", "etag", "role", "member", "members", "condition", "policy_data", "timeouts"]);
const PLACES = new Set(["project", "region"]);
const IAM_SOURCE = docs("google_storage_bucket_iam");

/** The attributes that name what an IAM resource grants access to. The project is that only if nothing else is. */
export function googleIamTarget(attributes: string[]): string[] {
  const rest = attributes.filter((name) => !NOT_THE_TARGET.has(name));
  const own = rest.filter((name) => !PLACES.has(name));
  const isPlace = (name: string): number => Number(name === "location" || name === "zone");
  return own.length > 0 ? own.sort((a, b) => isPlace(a) - isPlace(b)) : rest;
}

/** Over a hundred types have an `_iam_policy`, an `_iam_binding` and an `_iam_member`, which all work alike. */
export function googleIamIdentity(type: string, attributes: string[]): Identity | undefined {
  const kind = IAM.exec(type)?.[2];
  const grant = { policy: "", binding: "role condition.expression", member: "role member condition.expression" };
  if (kind !== "policy" && kind !== "binding" && kind !== "member") return undefined;
  return sharedBy(type, `${googleIamTarget(attributes).join(" ")} ${grant[kind]}`, IAM_SOURCE, byPath);
}

export function googleIamClaims(type: string, attributes: () => string[]): Claim[] {
  const [, family, kind] = IAM.exec(type) ?? [];
  if (!kind || kind === "member") return [];
  const same = (...more: string[]): Record<string, string> =>
    Object.fromEntries([...googleIamTarget(attributes()), ...more].map((name) => [name, name]));
  const exclusive = (listed: string): Partial<Claim> => ({ ...byPath, isExclusive: true, ...listedBy(listed) });
  if (kind === "binding")
    return [
      claim(type, "members", `${family}_member`, same("role", "condition.expression"), IAM_SOURCE, exclusive("member")),
    ];
  return [
    claim(type, "policy_data", `${family}_member`, same(), IAM_SOURCE, exclusive("role member")),
    claim(type, "policy_data", `${family}_binding`, same(), IAM_SOURCE, exclusive("role members")),
  ];
}
