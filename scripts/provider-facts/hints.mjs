// What some types need before they accept a made-up object, beyond what their validation says.

/** These ask their cloud in every plan, and go on without the answer. */
export const TRIES_CLOUD_IN_VAIN = new Set([
  "aws_dynamodb_table",
  "aws_elasticsearch_domain",
  "aws_kinesis_stream",
  "aws_opensearch_domain",
]);

/** Optional arguments that every made-up object has. */
export const NEEDED = {
  aws_acm_certificate: "domain_name",
  aws_alb_listener: "default_action.target_group_arn",
  aws_cloudwatch_metric_alarm: "comparison_operator evaluation_periods metric_name statistic",
  aws_dynamodb_table: "hash_key attribute.name billing_mode",
  aws_elasticsearch_domain: "elasticsearch_version",
  aws_kinesis_stream: "shard_count",
  aws_lambda_function: "handler runtime",
  aws_lb_listener: "default_action.target_group_arn",
  aws_opensearch_domain: "engine_version",
  azurerm_application_gateway: "sku.capacity",
  azurerm_postgresql_flexible_server: "version sku_name",
};

const documents = (make) => [1, 2, 3].map((n) => JSON.stringify(make(n)));
const links = (kind) =>
  [1, 2].map((n) => `https://www.googleapis.com/compute/v1/projects/own-project/${kind}/name${n}`);
const PERMISSIONS = { directory_permission: ["0750", "0755"], file_permission: ["0640", "0644"] };
const BOOLEANS = ["true", "false"];
const CERTIFICATE = {
  validity_start_time: ["2020-01-01T00:00:00Z"],
  validity_end_time: ["2199-01-01T00:00:00Z"],
  ready_for_renewal: [false],
};

/** Folders that hold an empty Helm chart of this version, beside the provider. */
export const CHARTS = { "./first-chart": "1.0.0", "./second-chart": "2.0.0" };

/** @type {Record<string, Record<string, unknown[]>>} */
export const VALUES = {
  aws_acm_certificate: { pending_renewal: [false], subject_alternative_names: ["one.invalid", "two.invalid"] },
  aws_batch_job_definition: { container_properties: documents((n) => ({ image: `image:${n}` })) },
  aws_dynamodb_table: { billing_mode: ["PAY_PER_REQUEST", "PROVISIONED"], "attribute.type": ["S", "N"] },
  aws_ecr_lifecycle_policy: {
    policy: documents((n) => ({
      rules: [{ action: { type: "expire" }, rulePriority: n, selection: { tagStatus: "any" } }],
    })),
  },
  aws_ecs_task_definition: {
    container_definitions: documents((n) => [{ essential: true, image: `image:${n}`, name: "app" }]),
  },
  aws_elasticsearch_domain: { elasticsearch_version: ["7.10", "7.9"] },
  aws_launch_template: {
    ebs_optimized: BOOLEANS,
    "network_interfaces.associate_public_ip_address": BOOLEANS,
    "network_interfaces.delete_on_termination": BOOLEANS,
  },
  aws_opensearch_domain: { engine_version: ["OpenSearch_2.11", "OpenSearch_2.13"] },
  azurerm_application_gateway: { "sku.name": ["Standard_v2", "WAF_v2"], "sku.tier": ["Standard_v2", "WAF_v2"] },
  azurerm_postgresql_flexible_server: {
    sku_name: ["GP_Standard_D2s_v3", "GP_Standard_D4s_v3"],
    storage_tier: ["P30", "P40"],
  },
  azurerm_redis_cache: { capacity: [1, 2, 3] },
  google_compute_backend_service: {
    health_checks: links("global/healthChecks"),
    "backend.group": links("zones/a/instanceGroups"),
  },
  google_compute_instance_group: { instances: links("zones/a/instances") },
  google_compute_region_backend_service: {
    health_checks: links("global/healthChecks"),
    "backend.group": links("zones/a/instanceGroups"),
  },
  helm_release: { chart: Object.keys(CHARTS), version: Object.values(CHARTS) },
  local_file: PERMISSIONS,
  local_sensitive_file: PERMISSIONS,
  tls_locally_signed_cert: CERTIFICATE,
  tls_self_signed_cert: CERTIFICATE,
};
