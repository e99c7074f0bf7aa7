import type { ProviderKnowledge } from "../knowledge.ts";
import { anyOf, docs, family, lookup, ownType, stale, statedBy, tracker, unchanged } from "../rows.ts";
import { azurermOwnership } from "./ownership.ts";
import { azurermStateful } from "./stateful.ts";

/** Types that can gain a system-assigned identity in place. Until apply, its principal is planned as empty. */
const WITH_IDENTITY = family(
  "azurerm_",
  `api_management app_configuration app_service automation_account cognitive_account container_app container_registry
  data_factory linux_function_app linux_function_app_slot linux_virtual_machine linux_virtual_machine_scale_set
  linux_web_app linux_web_app_slot logic_app_workflow mssql_server postgresql_flexible_server search_service
  storage_account windows_function_app windows_function_app_slot windows_virtual_machine
  windows_virtual_machine_scale_set windows_web_app windows_web_app_slot`,
);

const IN_VAULT = { name: "name", key_vault_id: "key_vault_id" };
const GROUP = { resource_group_name: "resource_group_name" };

export const azurerm: ProviderKnowledge = {
  ownership: azurermOwnership,
  stateful: azurermStateful,
  stale: [
    stale(
      "azurerm_key_vault_secret",
      "id version resource_id",
      anyOf("value value_wo_version"),
      statedBy(docs("azurerm_key_vault_secret")),
    ),
    stale(
      "azurerm_key_vault_certificate",
      "id version secret_id thumbprint certificate_data certificate_data_base64",
      anyOf("certificate"),
    ),
    unchanged("azurerm_key_vault_key", "version"),
    stale("azurerm_container_app", "latest_revision_name latest_revision_fqdn", anyOf("template")),
    stale("azurerm_kubernetes_cluster", "oidc_issuer_url", anyOf("oidc_issuer_enabled")),
    stale("azurerm_kubernetes_cluster", "current_kubernetes_version", anyOf("kubernetes_version")),
    stale("azurerm_public_ip", "fqdn", anyOf("domain_name_label")),
    ...WITH_IDENTITY.map((type) =>
      stale(type, "identity.principal_id", anyOf("identity.type"), { source: tracker("azurerm", 14139) }),
    ),
  ],
  lookups: [
    ...family("azurerm_key_vault_", "secret key certificate").map((type) => ownType(type, IN_VAULT)),
    lookup("azurerm_key_vault_certificate_data", "azurerm_key_vault_certificate", IN_VAULT),
    ownType("azurerm_subnet", { name: "name", virtual_network_name: "virtual_network_name" }, GROUP),
    ownType("azurerm_mssql_database", { name: "name", server_id: "server_id" }),
    ownType(
      "azurerm_app_configuration_key",
      { key: "key", configuration_store_id: "configuration_store_id" },
      { label: "label" },
    ),
    ownType("azurerm_storage_blob", {
      name: "name",
      storage_account_name: "storage_account_name",
      storage_container_name: "storage_container_name",
    }),
    lookup(
      "azurerm_virtual_machine",
      "azurerm_virtual_machine azurerm_linux_virtual_machine azurerm_windows_virtual_machine",
      { name: "name" },
      GROUP,
    ),
    lookup(
      "azurerm_virtual_machine_scale_set",
      "azurerm_linux_virtual_machine_scale_set azurerm_windows_virtual_machine_scale_set",
      { name: "name" },
      GROUP,
    ),
    lookup(
      "azurerm_function_app_host_keys",
      "azurerm_function_app azurerm_linux_function_app azurerm_windows_function_app",
      { name: "name" },
      GROUP,
    ),
  ],
};
