import type { Stateful } from "../knowledge.ts";
import { providerFeature, recoverableWith } from "../protections.ts";
import { family, minor, retired, stateful } from "../rows.ts";

const purgeProtection = recoverableWith("purge_protection_enabled", "purge-protection");

const droppedIn4 = (row: Stateful): Stateful => retired(row, "3.117.0");
const droppedIn5 = (row: Stateful): Stateful => retired(row, "4.74.0");

function each(types: string, holds: string): Stateful[] {
  return family("azurerm_", types).map((type) => stateful(type, holds));
}

export const azurermStateful: readonly Stateful[] = [
  stateful(
    "azurerm_resource_group",
    "a resource group and everything in it",
    providerFeature("resource_group", "prevent_deletion_if_contains_resources", false, "refused-unless-empty"),
  ),
  ...each(
    "mssql_server mssql_managed_instance postgresql_flexible_server mysql_flexible_server kusto_cluster",
    "a database server",
  ),
  ...each(
    `mssql_database mssql_managed_database postgresql_flexible_server_database mysql_flexible_database
    cosmosdb_sql_database cosmosdb_mongo_database cosmosdb_gremlin_database cosmosdb_cassandra_keyspace kusto_database`,
    "a database",
  ),
  ...each("sql_server mysql_server mariadb_server", "a database server").map(droppedIn4),
  ...each("sql_database mysql_database mariadb_database", "a database").map(droppedIn4),
  droppedIn5(stateful("azurerm_postgresql_server", "a database server")),
  droppedIn5(stateful("azurerm_postgresql_database", "a database")),
  stateful("azurerm_cosmosdb_account", "a Cosmos DB account and its databases"),
  ...each("cosmosdb_sql_container cosmosdb_mongo_collection", "a collection and its documents"),
  ...each("cosmosdb_table storage_table", "a table and its rows"),
  stateful("azurerm_synapse_sql_pool", "a data warehouse"),
  stateful("azurerm_search_service", "a search service and its indexes"),
  ...each("redis_cache managed_redis", "a cache and its contents"),
  droppedIn5(stateful("azurerm_redis_enterprise_cluster", "a cache and its contents")),

  stateful("azurerm_storage_account", "a storage account and all that it stores"),
  stateful("azurerm_storage_container", "a container and its blobs"),
  ...each("storage_share storage_data_lake_gen2_filesystem", "a file system"),
  stateful(
    "azurerm_netapp_volume",
    "a file system",
    providerFeature("netapp", "prevent_volume_destruction", false, "refused"),
  ),
  stateful("azurerm_managed_disk", "a disk"),
  minor("azurerm_snapshot", "a snapshot"),
  stateful(
    "azurerm_recovery_services_vault",
    "a vault and its backups",
    providerFeature("recovery_service", "purge_protected_items_from_vault_on_destroy", true, "refused-unless-empty"),
  ),
  stateful("azurerm_data_protection_backup_vault", "a vault and its backups"),

  stateful("azurerm_key_vault", "a vault with its keys and secrets", purgeProtection),
  stateful(
    "azurerm_key_vault_managed_hardware_security_module",
    "a hardware security module and its keys",
    purgeProtection,
  ),
  stateful("azurerm_key_vault_key", "a key, without which nothing that it encrypted can be read"),
  minor("azurerm_key_vault_secret", "a secret and its versions"),
  stateful("azurerm_app_configuration", "a store and its settings", purgeProtection),

  ...each("storage_queue servicebus_queue", "a queue and its messages"),
  stateful("azurerm_servicebus_subscription", "a subscription and its undelivered messages"),
  ...each("servicebus_namespace eventhub_namespace", "a namespace and its messages"),
  stateful("azurerm_eventhub", "a stream and its events"),
  stateful("azurerm_iothub", "a hub and its device identities"),
  stateful("azurerm_container_registry", "a registry and its images"),
  stateful("azurerm_kubernetes_cluster", "a cluster and all that runs in it"),
  ...each("dns_zone private_dns_zone", "a DNS zone and its records"),
  minor("azurerm_log_analytics_workspace", "a workspace and its logs"),
];
