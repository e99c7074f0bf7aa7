import type { Ownership } from "../knowledge.ts";
import { family, parent, statedBy } from "../rows.ts";

/** A child resource exists only inside its parent. The provider's page for each child shows its id below the parent's. */
const CHILD_RESOURCE = statedBy(
  "https://learn.microsoft.com/en-us/azure/azure-resource-manager/templates/child-resource-name-type",
);
const GROUP = { resource_group_name: "resource_group_name" };

/** Azure deletes a resource's children with it. They name it by name and resource group. */
function owns(
  type: string,
  children: string | readonly string[],
  attribute: string,
  more?: Partial<Ownership>,
): Ownership {
  return parent(type).deletes(children, { [attribute]: "name", ...GROUP }, { ...CHILD_RESOURCE, ...more });
}

/** An Azure id is made of names, so a child that spells it out is not replaced with its parent. */
function ownsById(type: string, children: string | readonly string[], attribute: string): Ownership {
  return parent(type).deletes(children, { [attribute]: "id" }, CHILD_RESOURCE);
}

/** Children that later provider versions link by id, or have dropped. */
function onceOwned(type: string, children: readonly string[], attribute: string): Ownership {
  return owns(type, children, attribute, { legacy: [...children, `${type}.resource_group_name`] });
}

const COSMOS_CHILDREN = `cassandra_keyspace gremlin_database gremlin_graph mongo_collection mongo_database sql_container
  sql_database sql_role_assignment sql_role_definition sql_stored_procedure table`;
const API_MANAGEMENT_CHILDREN = `api api_diagnostic api_operation api_operation_policy api_policy api_schema api_version_set
  authorization_server backend certificate diagnostic group group_user logger named_value openid_connect_provider product
  product_api product_group product_policy subscription user`;
const AUTOMATION_CHILDREN = `certificate connection credential dsc_configuration job_schedule module runbook schedule
  variable_bool variable_datetime variable_int variable_object variable_string webhook`;

function records(prefix: string, kinds: string): string[] {
  return family(prefix, kinds).map((type) => `${type}_record`);
}

export const azurermOwnership: readonly Ownership[] = [
  owns("azurerm_virtual_network", "azurerm_subnet azurerm_virtual_network_peering", "virtual_network_name"),
  owns("azurerm_network_security_group", "azurerm_network_security_rule", "network_security_group_name"),
  owns("azurerm_route_table", "azurerm_route", "route_table_name"),
  owns(
    "azurerm_firewall",
    family("azurerm_firewall_", "application_rule_collection nat_rule_collection network_rule_collection"),
    "azure_firewall_name",
  ),
  owns(
    "azurerm_express_route_circuit",
    family("azurerm_express_route_circuit_", "authorization peering"),
    "express_route_circuit_name",
  ),
  owns("azurerm_dns_zone", records("azurerm_dns_", "a aaaa caa cname mx ns ptr srv txt"), "zone_name"),
  owns("azurerm_private_dns_zone", records("azurerm_private_dns_", "a aaaa cname mx ptr srv txt"), "zone_name"),
  parent("azurerm_private_dns_zone").blockedBy("azurerm_private_dns_zone_virtual_network_link", {
    private_dns_zone_name: "name",
    ...GROUP,
  }),
  owns("azurerm_cdn_profile", "azurerm_cdn_endpoint", "profile_name"),

  parent("azurerm_storage_account").deletes(
    family("azurerm_storage_", "container queue share table"),
    {
      storage_account_name: "name",
    },
    CHILD_RESOURCE,
  ),
  parent("azurerm_storage_account").deletes("azurerm_storage_blob", { storage_account_name: "name" }),
  ownsById(
    "azurerm_storage_account",
    family("azurerm_storage_", "container queue share management_policy account_network_rules"),
    "storage_account_id",
  ),
  parent("azurerm_storage_container").deletes("azurerm_storage_blob", { storage_container_name: "name" }),
  owns("azurerm_cosmosdb_account", family("azurerm_cosmosdb_", COSMOS_CHILDREN), "account_name"),
  ...Object.entries({ sql: "container", mongo: "collection", gremlin: "graph" }).map(([api, child]) =>
    parent(`azurerm_cosmosdb_${api}_database`).deletes(
      `azurerm_cosmosdb_${api}_${child}`,
      {
        database_name: "name",
        account_name: "account_name",
      },
      CHILD_RESOURCE,
    ),
  ),
  owns(
    "azurerm_postgresql_server",
    family(
      "azurerm_postgresql_",
      "active_directory_administrator configuration database firewall_rule virtual_network_rule",
    ),
    "server_name",
  ),
  owns(
    "azurerm_postgresql_flexible_server",
    "azurerm_postgresql_flexible_server_active_directory_administrator",
    "server_name",
  ),
  ownsById(
    "azurerm_postgresql_flexible_server",
    family("azurerm_postgresql_flexible_server_", "configuration database firewall_rule"),
    "server_id",
  ),
  owns(
    "azurerm_mysql_flexible_server",
    family("azurerm_mysql_flexible_", "database server_configuration server_firewall_rule"),
    "server_name",
  ),
  owns("azurerm_mssql_server", "azurerm_mssql_elasticpool azurerm_mssql_server_security_alert_policy", "server_name"),
  ownsById(
    "azurerm_mssql_server",
    family("azurerm_mssql_", "database firewall_rule virtual_network_rule"),
    "server_id",
  ),
  owns("azurerm_redis_cache", "azurerm_redis_firewall_rule", "redis_cache_name"),
  owns(
    "azurerm_kusto_cluster",
    family("azurerm_kusto_", "database cluster_principal_assignment database_principal_assignment"),
    "cluster_name",
  ),

  owns(
    "azurerm_eventhub_namespace",
    family("azurerm_eventhub_", "authorization_rule consumer_group namespace_authorization_rule").concat(
      "azurerm_eventhub",
    ),
    "namespace_name",
  ),
  parent("azurerm_eventhub").deletes(
    "azurerm_eventhub_authorization_rule azurerm_eventhub_consumer_group",
    { eventhub_name: "name" },
    CHILD_RESOURCE,
  ),
  owns("azurerm_eventgrid_domain", "azurerm_eventgrid_domain_topic", "domain_name"),
  owns("azurerm_eventgrid_system_topic", "azurerm_eventgrid_system_topic_event_subscription", "system_topic"),
  owns(
    "azurerm_notification_hub_namespace",
    "azurerm_notification_hub azurerm_notification_hub_authorization_rule",
    "namespace_name",
  ),
  owns(
    "azurerm_iothub",
    family("azurerm_iothub_", "certificate consumer_group enrichment route shared_access_policy"),
    "iothub_name",
  ),
  owns(
    "azurerm_stream_analytics_job",
    family(
      "azurerm_stream_analytics_",
      "output_blob output_eventhub output_mssql output_table stream_input_blob stream_input_eventhub stream_input_iothub",
    ),
    "stream_analytics_job_name",
  ),

  owns("azurerm_api_management", family("azurerm_api_management_", API_MANAGEMENT_CHILDREN), "api_management_name"),
  parent("azurerm_api_management_api").deletes(
    family("azurerm_api_management_", "api_diagnostic api_operation api_operation_policy api_policy api_schema"),
    { api_name: "name", api_management_name: "api_management_name" },
    CHILD_RESOURCE,
  ),
  parent("azurerm_api_management_api").deletes("azurerm_api_management_product_api", {
    api_name: "name",
    api_management_name: "api_management_name",
  }),
  parent("azurerm_api_management_product").deletes(
    family("azurerm_api_management_product_", "api group policy"),
    {
      product_id: "product_id",
      api_management_name: "api_management_name",
    },
    CHILD_RESOURCE,
  ),
  owns("azurerm_automation_account", family("azurerm_automation_", AUTOMATION_CHILDREN), "automation_account_name"),
  owns(
    "azurerm_container_registry",
    family("azurerm_container_registry_", "agent_pool scope_map token"),
    "container_registry_name",
  ),
  owns("azurerm_batch_account", family("azurerm_batch_", "application pool"), "account_name"),
  ...family("azurerm_", "app_service linux_web_app windows_web_app linux_function_app windows_function_app").map(
    (type) => owns(type, "azurerm_app_service_custom_hostname_binding", "app_service_name"),
  ),
  ownsById("azurerm_kubernetes_cluster", "azurerm_kubernetes_cluster_node_pool", "kubernetes_cluster_id"),

  onceOwned(
    "azurerm_servicebus_namespace",
    family("azurerm_servicebus_", "queue queue_authorization_rule topic subscription"),
    "namespace_name",
  ),
  onceOwned("azurerm_servicebus_queue", ["azurerm_servicebus_queue_authorization_rule"], "queue_name"),
  onceOwned("azurerm_servicebus_topic", ["azurerm_servicebus_subscription"], "topic_name"),
  owns("azurerm_sql_server", "azurerm_sql_database azurerm_sql_firewall_rule", "server_name", {
    legacy: family("azurerm_sql_", "server database firewall_rule"),
  }),
];
