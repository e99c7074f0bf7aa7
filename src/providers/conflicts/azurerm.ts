import { docs, tracker } from "../rows.ts";
import { type Claim, type ConflictTables, claim, inUse, listedBy, through, uniqueBy } from "./rows.ts";

/** Before it creates anything, the provider looks the id up and refuses if it exists. */
export const AZURE_REFUSES_EXISTING =
  "https://github.com/hashicorp/terraform-provider-azurerm/blob/main/helpers/tf/errors.go";

/** A member that names its owner by name and resource group. */
const byName = (attribute: string): Record<string, string> => ({
  [attribute]: "name",
  resource_group_name: "resource_group_name",
});

function inline(owner: string, argument: string, member: string, link: Record<string, string>, listed?: string): Claim {
  return claim(owner, argument, member, link, docs(owner), listed ? listedBy(listed) : {});
}

const ACCOUNT = { storage_account_id: "id" };

export const azurerm: ConflictTables = {
  identities: [
    uniqueBy("azurerm_resource_group", "name", AZURE_REFUSES_EXISTING),
    uniqueBy("azurerm_storage_account", "name", AZURE_REFUSES_EXISTING, { global: true }),
    uniqueBy("azurerm_key_vault_access_policy", "object_id key_vault_id application_id", AZURE_REFUSES_EXISTING),
    uniqueBy("azurerm_role_assignment", "principal_id scope role_definition_name", AZURE_REFUSES_EXISTING),
    ...["network_security_group", "route_table", "nat_gateway"].map((part) =>
      uniqueBy(`azurerm_subnet_${part}_association`, "subnet_id", AZURE_REFUSES_EXISTING),
    ),
    uniqueBy("azurerm_network_interface_security_group_association", "network_interface_id", AZURE_REFUSES_EXISTING),
  ],
  claims: [
    inline(
      "azurerm_network_security_group",
      "security_rule",
      "azurerm_network_security_rule",
      byName("network_security_group_name"),
    ),
    inline("azurerm_route_table", "route", "azurerm_route", byName("route_table_name")),
    inline("azurerm_virtual_network", "subnet", "azurerm_subnet", byName("virtual_network_name")),
    inline("azurerm_virtual_network", "dns_servers", "azurerm_virtual_network_dns_servers", {
      virtual_network_id: "id",
    }),
    inline("azurerm_key_vault", "access_policy", "azurerm_key_vault_access_policy", { key_vault_id: "id" }),
    inline("azurerm_storage_account", "network_rules", "azurerm_storage_account_network_rules", ACCOUNT),
    inline("azurerm_storage_account", "customer_managed_key", "azurerm_storage_account_customer_managed_key", ACCOUNT),
    inline("azurerm_iothub", "route", "azurerm_iothub_route", byName("iothub_name")),
    inline("azurerm_iothub", "enrichment", "azurerm_iothub_enrichment", byName("iothub_name")),
    inline("azurerm_iothub", "endpoint", "azurerm_iothub_endpoint_*", { iothub_id: "id" }),
    inline("azurerm_virtual_hub_route_table", "route", "azurerm_virtual_hub_route_table_route", {
      route_table_id: "id",
    }),
    inline("azurerm_virtual_machine", "storage_data_disk", "azurerm_virtual_machine_data_disk_attachment", {
      virtual_machine_id: "id",
    }),
    claim(
      "azurerm_linux_web_app azurerm_windows_web_app azurerm_linux_function_app azurerm_windows_function_app",
      "virtual_network_subnet_id",
      "azurerm_app_service_virtual_network_swift_connection",
      { app_service_id: "id" },
      docs("azurerm_app_service_virtual_network_swift_connection"),
      listedBy("subnet_id"),
    ),
  ],
  inUse: [
    inUse(
      "azurerm_subnet",
      "id",
      `azurerm_network_interface azurerm_lb azurerm_application_gateway azurerm_firewall azurerm_private_endpoint
      azurerm_kubernetes_cluster azurerm_kubernetes_cluster_node_pool azurerm_linux_* azurerm_windows_*`,
      tracker("azurerm", 4784),
      through("subnet_id vnet_subnet_id virtual_network_subnet_id"),
    ),
    inUse("azurerm_public_ip", "id", "azurerm_*", docs("azurerm_public_ip"), through("public_ip_address_id")),
    inUse(
      "azurerm_network_security_group",
      "id",
      "azurerm_subnet_network_security_group_association azurerm_network_interface_security_group_association azurerm_virtual_network",
      tracker("azurerm", 20898),
    ),
  ],
};
