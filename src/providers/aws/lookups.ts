import type { Lookup } from "../knowledge.ts";
import { docs, lookup, ownType } from "../rows.ts";

const BALANCERS = "aws_lb aws_alb";
const TARGET_GROUPS = "aws_lb_target_group aws_alb_target_group";
const OBJECTS = "aws_s3_object aws_s3_bucket_object aws_s3_object_copy";
const TASK_DEFINITION = { task_definition: "family arn_without_revision" };

/** A data source that also goes by an `aws_alb` name, which has no page of its own. */
function withAlbAlias(row: Lookup): Lookup[] {
  return [row, { ...row, data: row.data.replace("aws_lb", "aws_alb"), source: docs(row.data, "data-sources") }];
}

export const awsLookups: readonly Lookup[] = [
  ownType("aws_iam_policy", { name: "name" }),
  ownType("aws_iam_policy", { arn: "arn" }),
  ownType("aws_iam_user", { user_name: "name" }),
  ownType("aws_iam_group", { group_name: "name" }),
  ownType("aws_iam_openid_connect_provider", { url: "url" }),
  ownType("aws_iam_openid_connect_provider", { arn: "arn" }),
  ownType("aws_acm_certificate", { domain: "domain_name" }),
  ownType("aws_key_pair", { key_name: "key_name" }),
  ownType("aws_cognito_user_pool", { user_pool_id: "id" }),
  ownType("aws_cognito_user_pool_client", { client_id: "id" }),
  lookup("aws_cognito_user_pools", "aws_cognito_user_pool", { name: "name" }),

  ownType("aws_kms_key", { key_id: "key_id arn" }),
  lookup("aws_kms_key", "aws_kms_alias", { key_id: "name arn" }),
  ownType("aws_secretsmanager_secret", { name: "name" }),
  ownType("aws_secretsmanager_secret", { arn: "arn" }),
  ownType("aws_secretsmanager_secret_version", { secret_id: "secret_id arn" }, { version_id: "version_id" }),
  lookup("aws_secretsmanager_secret_version", "aws_secretsmanager_secret", { secret_id: "name arn" }),
  ownType("aws_ssm_parameter", { name: "name arn" }),

  lookup("aws_s3_object", OBJECTS, { bucket: "bucket", key: "key" }),
  lookup("aws_s3_bucket_object", OBJECTS, { bucket: "bucket", key: "key" }),
  ownType("aws_s3_bucket", { bucket: "bucket" }),
  ownType("aws_s3_bucket_policy", { bucket: "bucket" }),
  ownType("aws_efs_file_system", { file_system_id: "id" }),
  ownType("aws_efs_file_system", { creation_token: "creation_token" }),
  ownType("aws_efs_access_point", { access_point_id: "id" }),
  ownType("aws_backup_plan", { plan_id: "id" }),

  lookup("aws_db_instance", "aws_db_instance aws_rds_cluster_instance", { db_instance_identifier: "identifier" }),
  ownType("aws_rds_cluster", { cluster_identifier: "cluster_identifier" }),
  ownType("aws_rds_global_cluster", { identifier: "global_cluster_identifier" }),
  ownType("aws_redshift_cluster", { cluster_identifier: "cluster_identifier" }),
  ownType("aws_elasticache_cluster", { cluster_id: "cluster_id" }),
  ownType("aws_elasticache_replication_group", { replication_group_id: "replication_group_id" }),
  ownType("aws_elasticache_user", { user_id: "user_id" }),
  ownType("aws_glue_catalog_table", { name: "name", database_name: "database_name" }),
  ownType("aws_timestreamwrite_database", { name: "database_name" }),
  ownType("aws_timestreamwrite_table", { name: "table_name", database_name: "database_name" }),
  ownType("aws_ecr_pull_through_cache_rule", { ecr_repository_prefix: "ecr_repository_prefix" }),
  ownType("aws_glue_registry", { name: "registry_name" }),
  ownType("aws_mq_broker", { broker_name: "broker_name" }),
  ownType("aws_mq_broker", { broker_id: "id" }),
  lookup("aws_msk_bootstrap_brokers", "aws_msk_cluster", { cluster_arn: "arn" }),
  ownType("aws_ses_email_identity", { email: "email" }),
  ownType("aws_ses_domain_identity", { domain: "domain" }),
  ownType("aws_sesv2_email_identity", { email_identity: "email_identity" }),

  ownType("aws_lambda_function", { function_name: "function_name arn" }),
  ownType("aws_lambda_alias", { name: "name", function_name: "function_name" }),
  ownType("aws_lambda_function_url", { function_name: "function_name" }, { qualifier: "qualifier" }),
  ownType("aws_lambda_layer_version", { layer_name: "layer_name" }),
  ownType("aws_ecs_cluster", { cluster_name: "name arn" }),
  ownType("aws_ecs_service", { service_name: "name", cluster_arn: "cluster" }),
  ownType("aws_ecs_task_definition", TASK_DEFINITION),
  lookup("aws_ecs_container_definition", "aws_ecs_task_definition", TASK_DEFINITION),
  ownType("aws_eks_addon", { addon_name: "addon_name", cluster_name: "cluster_name" }),
  ownType("aws_eks_node_group", { node_group_name: "node_group_name", cluster_name: "cluster_name" }),
  ownType("aws_instance", { instance_id: "id" }),
  ownType("aws_launch_template", { name: "name" }),
  ownType("aws_launch_template", { id: "id" }),
  ownType("aws_api_gateway_resource", { path: "path", rest_api_id: "rest_api_id" }),
  ownType("aws_apigatewayv2_api", { api_id: "id" }),
  lookup("aws_apigatewayv2_apis", "aws_apigatewayv2_api", { name: "name" }),

  ...withAlbAlias(lookup("aws_lb", BALANCERS, { name: "name" })),
  ...withAlbAlias(lookup("aws_lb", BALANCERS, { arn: "arn" })),
  ...withAlbAlias(lookup("aws_lb_target_group", TARGET_GROUPS, { name: "name" })),
  ...withAlbAlias(lookup("aws_lb_target_group", TARGET_GROUPS, { arn: "arn" })),
  ...withAlbAlias(
    lookup("aws_lb_listener", "aws_lb_listener aws_alb_listener", {
      load_balancer_arn: "load_balancer_arn",
      port: "port",
    }),
  ),
  ownType("aws_vpc", { id: "id" }),
  ownType("aws_vpc", { cidr_block: "cidr_block" }),
  ownType("aws_subnet", { id: "id" }),
  ownType("aws_subnet", { cidr_block: "cidr_block" }, { vpc_id: "vpc_id" }),
  ownType("aws_security_group", { id: "id" }),
  ownType("aws_security_group", { name: "name" }, { vpc_id: "vpc_id" }),
  ownType("aws_route_table", { route_table_id: "id" }),
  ownType("aws_internet_gateway", { internet_gateway_id: "id" }),
  ownType("aws_route53_zone", { name: "name" }),
  ownType("aws_route53_zone", { zone_id: "zone_id" }),
  lookup(
    "aws_service_discovery_dns_namespace",
    "aws_service_discovery_private_dns_namespace aws_service_discovery_public_dns_namespace",
    { name: "name" },
  ),
  ...["ip_set", "regex_pattern_set", "rule_group", "web_acl"].map((kind) =>
    ownType(`aws_wafv2_${kind}`, { name: "name", scope: "scope" }),
  ),
];
