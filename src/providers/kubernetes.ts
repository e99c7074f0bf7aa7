import type { Lookup, ProviderKnowledge } from "./knowledge.ts";
import { anyOf, family, lookup, names, parent, stale, statedBy, stateful, tracker } from "./rows.ts";

/** Most kinds have two types, with and without `_v1`, for the same object. */
function kinds(list: string): string[] {
  return family("kubernetes_", list).flatMap((type) => [type, `${type}_v1`]);
}

const NAMESPACED = [
  ...kinds(`config_map cron_job default_service_account deployment endpoints horizontal_pod_autoscaler ingress job
    limit_range network_policy persistent_volume_claim pod pod_disruption_budget replication_controller resource_quota
    role role_binding secret service service_account stateful_set`),
  ...family(
    "kubernetes_",
    `annotations config_map_v1_data daemon_set_v1 daemonset endpoint_slice_v1 env horizontal_pod_autoscaler_v2
    horizontal_pod_autoscaler_v2beta2 labels secret_v1_data`,
  ),
];

const NAME = { "metadata.name": "metadata.name" };
const NAMESPACE = { "metadata.namespace": "metadata.namespace" };
const NAMESPACE_DELETE = statedBy("https://kubernetes.io/docs/tasks/administer-cluster/namespaces");

/** By kind, the arguments that are stored in the cluster. The others only steer the provider. */
const STORED_ARGUMENTS = {
  config_map: "data binary_data immutable",
  secret: "data binary_data immutable data_wo_revision binary_data_wo_revision",
  service: "spec",
  deployment: "spec",
  stateful_set: "spec",
};

function lookupsOf(kind: string, narrowedBy?: typeof NAMESPACE): Lookup[] {
  return kinds(kind).map((data) => lookup(data, kinds(kind).join(" "), NAME, narrowedBy));
}

export const kubernetes: ProviderKnowledge = {
  ownership: [
    ...kinds("namespace").flatMap((type) => [
      parent(type).deletes(NAMESPACED, { "metadata.namespace": "metadata.name" }, NAMESPACE_DELETE),
      parent(type).deletes("kubernetes_manifest", { "manifest.metadata.namespace": "metadata.name" }, NAMESPACE_DELETE),
      parent(type).deletes("helm_release", { namespace: "metadata.name" }, NAMESPACE_DELETE),
    ]),
    ...kinds("config_map").map((type) =>
      parent(type).deletes("kubernetes_config_map_v1_data", { ...NAME, ...NAMESPACE }),
    ),
    ...kinds("secret").map((type) => parent(type).deletes("kubernetes_secret_v1_data", { ...NAME, ...NAMESPACE })),
  ],
  stale: [
    ...Object.entries(STORED_ARGUMENTS).flatMap(([kind, stored]) =>
      kinds(kind).map((type) =>
        stale(type, "metadata.resource_version", anyOf(`${stored} metadata.labels metadata.annotations`), {
          source: tracker("kubernetes", 1087),
        }),
      ),
    ),
    ...kinds("deployment stateful_set").map((type) => stale(type, "metadata.generation", anyOf("spec"))),
    ...kinds("service").map((type) => stale(type, "status", anyOf("spec.type"))),
  ],
  stateful: [
    ...kinds("namespace").map((type) => stateful(type, "a namespace and everything in it")),
    ...kinds("persistent_volume_claim").map((type) =>
      stateful(type, "a claim and, unless its volume is retained, the data on it"),
    ),
    ...kinds("persistent_volume").map((type) =>
      stateful(type, "a volume", {
        attribute: "spec.persistent_volume_reclaim_policy",
        guard: "reclaim-policy",
        cases: [
          {
            values: ["Retain"],
            outcome: "recoverable",
          },
        ],
      }),
    ),
  ],
  lookups: [
    ...names("config_map ingress persistent_volume_claim pod secret service service_account").flatMap((kind) =>
      lookupsOf(kind, NAMESPACE),
    ),
    ...lookupsOf("namespace"),
    ...lookupsOf("storage_class"),
    lookup(
      "kubernetes_resource",
      "kubernetes_manifest",
      { kind: "manifest.kind", "metadata.name": "manifest.metadata.name" },
      { "metadata.namespace": "manifest.metadata.namespace" },
    ),
  ],
};
