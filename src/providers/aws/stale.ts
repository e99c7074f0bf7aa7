import type { Stale } from "../knowledge.ts";
import { anyExcept, anyOf, family, names, stale, statedBy, statedByApi, tracker, unchanged } from "../rows.ts";

const TAGS = "tags tags_all";
const PUBLISHED = { when: { attribute: "publish", is: true } } as const;

const OBJECT_BODY = "content content_base64 source source_hash etag";
const OBJECT_HEADERS = `bucket_key_enabled cache_control content_disposition content_encoding content_language
  content_type kms_key_id metadata server_side_encryption storage_class website_redirect`;
const FUNCTION_CODE = "filename source_code_hash s3_bucket s3_key s3_object_version image_uri";
const FUNCTION_SETTINGS = `architectures dead_letter_config description environment ephemeral_storage file_system_config
  handler image_config kms_key_arn layers logging_config memory_size role runtime snap_start timeout tracing_config vpc_config`;
const NEW_TEMPLATE_VERSION = anyExcept(`${TAGS} default_version update_default_version`);

function issue(number: number): { source: string } {
  return { source: tracker("aws", number) };
}

/** An object's digests follow its body; its version follows every upload, where the bucket keeps versions. */
const objects: readonly Stale[] = [
  ...["aws_s3_object", "aws_s3_bucket_object"].flatMap((type) => [
    stale(type, "etag", anyOf("content content_base64 source source_hash")),
    stale(type, "version_id", anyOf(`${OBJECT_BODY} ${OBJECT_HEADERS}`), {
      ...statedByApi("s3-2006-03-01", "PutObject"),
      when: { attribute: "version_id", is: "set" },
    }),
  ]),
  ...names("crc32 crc32c crc64nvme sha1 sha256").map((algorithm) =>
    stale("aws_s3_object", `checksum_${algorithm}`, anyOf(`${OBJECT_BODY} checksum_algorithm`), {
      when: { attribute: "checksum_algorithm", is: algorithm.toUpperCase() },
    }),
  ),
];

const versions: readonly Stale[] = [
  stale("aws_ssm_parameter", "version", anyExcept(`${TAGS} overwrite`), statedByApi("ssm-2014-11-06", "PutParameter")),
  stale("aws_ssm_document", "default_version document_version latest_version hash", anyOf("content")),
  stale("aws_launch_template", "latest_version", NEW_TEMPLATE_VERSION, statedBy(tracker("aws", 22015))),
  stale("aws_launch_template", "default_version", NEW_TEMPLATE_VERSION, {
    ...statedBy(tracker("aws", 22264)),
    when: { attribute: "update_default_version", is: true },
  }),
  stale(
    "aws_lambda_function",
    "version qualified_arn qualified_invoke_arn",
    anyOf(`${FUNCTION_CODE} ${FUNCTION_SETTINGS} publish`),
    { ...statedByApi("lambda-2015-03-31", "UpdateFunctionCode"), ...PUBLISHED },
  ),
  stale("aws_lambda_function", "code_sha256 source_code_size", anyOf(FUNCTION_CODE)),
  stale("aws_lambda_function", "last_modified", anyOf(`${FUNCTION_CODE} ${FUNCTION_SETTINGS}`), issue(1124)),
  stale("aws_sfn_state_machine", "revision_id", anyExcept(`${TAGS} publish timeouts`)),
  stale("aws_sfn_state_machine", "state_machine_version_arn", anyExcept(`${TAGS} timeouts`), PUBLISHED),
  stale("aws_batch_job_definition", "arn revision id", anyExcept(`${TAGS} deregister_on_new_revision`), issue(36824)),
  unchanged("aws_ecs_task_definition", "revision"),
  unchanged("aws_route53_traffic_policy", "version"),
  stale("aws_msk_configuration", "latest_revision", anyOf("server_properties description"), issue(15405)),
  stale("aws_msk_cluster", "current_version", anyExcept(`${TAGS} timeouts`)),
  stale("aws_mq_configuration", "latest_revision", anyOf("data description"), issue(14842)),
  stale(
    "aws_glue_schema",
    "latest_schema_version next_schema_version",
    anyOf("schema_definition"),
    statedByApi("glue-2017-03-31", "RegisterSchemaVersion"),
  ),
  stale("aws_schemas_schema", "version version_created_date", anyOf("content type")),
  stale("aws_ec2_managed_prefix_list", "version", anyOf("entry")),
  stale("aws_backup_plan", "version", anyOf("rule advanced_backup_setting scan_setting")),
  stale("aws_iot_policy", "default_version_id", anyOf("policy")),
  stale("aws_iot_provisioning_template", "default_version_id", anyOf("template_body")),
  stale("aws_iot_thing", "version", anyOf("attributes thing_type_name")),
  stale("aws_iot_thing_group", "version", anyOf("properties")),
  stale("aws_appconfig_extension", "version", anyOf("action_point description parameter")),
  stale("aws_kinesis_firehose_delivery_stream", "version_id", anyExcept(`${TAGS} server_side_encryption timeouts`)),
  stale("aws_kinesis_analytics_application", "version", anyExcept(`${TAGS} start_application`)),
  stale(
    "aws_kinesisanalyticsv2_application",
    "version_id",
    anyOf("application_configuration cloudwatch_logging_options service_execution_role"),
  ),
  stale("aws_codecommit_approval_rule_template", "rule_content_sha256", anyOf("content")),
  ...family("aws_opensearchserverless_", "access_policy lifecycle_policy security_policy").map((type) =>
    stale(type, "policy_version", anyOf("policy description")),
  ),
  ...family("aws_quicksight_", "dashboard template").map((type) =>
    stale(type, "version_number", anyOf("source_entity version_description")),
  ),
  ...family("aws_wafv2_", "ip_set regex_pattern_set rule_group web_acl").map((type) =>
    stale(type, "lock_token", anyExcept(TAGS)),
  ),
  stale(
    "aws_cloudfront_distribution",
    "etag last_modified_time",
    anyExcept(`${TAGS} retain_on_delete wait_for_deployment`),
  ),
  stale("aws_cloudfront_function", "etag", anyExcept("publish")),
  stale(
    "aws_cloudfront_function",
    "live_stage_etag",
    anyOf("code comment runtime key_value_store_associations"),
    PUBLISHED,
  ),
  ...family(
    "aws_cloudfront_",
    "cache_policy key_group origin_access_control origin_access_identity origin_request_policy public_key response_headers_policy",
  ).map((type) => stale(type, "etag", anyExcept(""))),
];

/** Addresses and names that the cloud derives from an argument. */
const derived: readonly Stale[] = [
  // These changes stop and start the instance, which gives up a public address that is not an Elastic IP.
  stale("aws_instance", "public_ip public_dns", anyOf("instance_type user_data user_data_base64"), {
    ...issue(20651),
    when: { attribute: "public_ip", is: "set" },
  }),
  stale(
    "aws_eip",
    "association_id private_ip private_dns",
    anyOf("instance network_interface associate_with_private_ip"),
  ),
  stale("aws_eip", "network_interface", anyOf("instance")),
  stale("aws_kms_alias", "target_key_arn", anyOf("target_key_id")),
  stale("aws_vpc", "ipv6_association_id ipv6_cidr_block", anyOf("assign_generated_ipv6_cidr_block")),
  stale("aws_dynamodb_table", "stream_arn stream_label", anyOf("stream_enabled stream_view_type"), {
    ...issue(650),
    when: { attribute: "stream_enabled", is: true },
  }),
  ...["aws_iam_user", "aws_iam_group"].flatMap((type) => [
    stale(type, "arn", anyOf("name path")),
    stale(type, "id", anyOf("name")),
  ]),
  stale("aws_codecommit_repository", "arn clone_url_http clone_url_ssh", anyOf("repository_name")),
  stale("aws_db_instance", "address arn endpoint", anyOf("identifier"), {
    when: { attribute: "apply_immediately", is: true },
  }),
  stale("aws_db_instance", "endpoint", anyOf("port")),
  ...["aws_db_instance", "aws_rds_cluster"].flatMap((type) => [
    stale(type, "master_user_secret", anyOf("manage_master_user_password")),
    stale(type, "engine_version_actual", anyOf("engine_version"), {
      when: { attribute: "apply_immediately", is: true },
    }),
  ]),
  stale("aws_elasticache_cluster", "cache_nodes", anyOf("num_cache_nodes")),
  stale(
    "aws_elasticache_replication_group",
    "member_clusters",
    anyOf("num_cache_clusters num_node_groups replicas_per_node_group"),
  ),
];

export const awsStale: readonly Stale[] = [...objects, ...versions, ...derived];
