import { docs, tracker } from "../rows.ts";
import { type ConflictTables, claim, type Identity, inUse, through, uniqueBy } from "./rows.ts";

const WORKLOADS = "kubernetes_deployment* kubernetes_stateful_set* kubernetes_daemon* kubernetes_pod kubernetes_pod_v1";
const METADATA = { "metadata.name": "metadata.name", "metadata.namespace": "metadata.namespace" };

export const kubernetes: ConflictTables = {
  identities: [
    uniqueBy(
      "kubernetes_manifest",
      "manifest.metadata.name manifest.kind manifest.apiVersion manifest.metadata.namespace",
      docs("kubernetes_config_map_v1"),
    ),
    uniqueBy("helm_release", "name namespace", undefined),
  ],
  claims: ["config_map", "secret"].map((kind) =>
    claim(
      `kubernetes_${kind} kubernetes_${kind}_v1`,
      "data",
      `kubernetes_${kind}_v1_data`,
      METADATA,
      docs(`kubernetes_${kind}_v1_data`),
    ),
  ),
  inUse: [
    inUse(
      "kubernetes_persistent_volume_claim kubernetes_persistent_volume_claim_v1",
      "metadata.name",
      WORKLOADS,
      tracker("kubernetes", 1747),
      { hangs: true, ...through("claim_name") },
    ),
    inUse(
      "kubernetes_persistent_volume kubernetes_persistent_volume_v1",
      "metadata.name",
      "kubernetes_persistent_volume_claim*",
      tracker("kubernetes", 2831),
      { hangs: true, ...through("volume_name") },
    ),
  ],
};

/** These change a part of an object that something else has made. */
const PATCHES =
  /^kubernetes_(?:labels|annotations|env|node_taint|default_service_account\w*|token_request_v1|\w+_data)$/;

/** Every kind is unique by namespace and name. A type and its versioned twin manage the same kind. */
export function kubernetesIdentity(type: string): Identity | undefined {
  if (!type.startsWith("kubernetes_") || PATCHES.test(type)) return undefined;
  const kind = type.replace(/_v\d\w*$/, "").replace("daemonset", "daemon_set");
  const source = docs("kubernetes_config_map_v1");
  return uniqueBy(kind, "metadata.name metadata.namespace", source, { generator: "generate_name" });
}
