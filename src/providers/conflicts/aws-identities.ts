import { docs } from "../rows.ts";
import { type Identity, prefixable, sharedBy, uniqueBy } from "./rows.ts";

/** The operations of one service in the AWS API reference. */
export const api =
  (service: string) =>
  (operation: string): string =>
    `https://docs.aws.amazon.com/goto/WebAPI/${service}/${operation}`;

export const ec2 = api("ec2-2016-11-15");
export const elb = api("elasticloadbalancingv2-2015-12-01");
export const iam = api("iam-2010-05-08");
export const rds = api("rds-2014-10-31");
export const elasticache = api("elasticache-2015-02-02");
export const autoscaling = api("autoscaling-2011-01-01");
const s3 = api("s3-2006-03-01");
const lambda = api("lambda-2015-03-31");
const logs = api("logs-2014-03-28");
const eks = api("eks-2017-11-01");
const ecr = api("ecr-2015-09-21");
const sqs = api("sqs-2012-11-05");
const sns = api("sns-2010-03-31");
const events = api("eventbridge-2015-10-07");
const cloudwatch = api("monitoring-2010-08-01");
const secrets = api("secretsmanager-2017-10-17");
const kms = api("kms-2014-11-01");
const waf = api("wafv2-2019-07-29");

const global = { global: true } as const;
const generated = { generator: "name_prefix" };

const identityAndAccess = [
  prefixable("aws_iam_role", "name", iam("CreateRole")),
  prefixable("aws_iam_policy", "name", iam("CreatePolicy")),
  prefixable("aws_iam_instance_profile", "name", iam("CreateInstanceProfile")),
  prefixable("aws_iam_server_certificate", "name", iam("UploadServerCertificate")),
  uniqueBy("aws_iam_user", "name", iam("CreateUser")),
  uniqueBy("aws_iam_group", "name", iam("CreateGroup")),
  uniqueBy("aws_iam_openid_connect_provider", "url", iam("CreateOpenIDConnectProvider")),
  sharedBy("aws_iam_role_policy", "name role", iam("PutRolePolicy"), generated),
  sharedBy("aws_iam_user_policy", "name user", iam("PutUserPolicy"), generated),
  sharedBy("aws_iam_group_policy", "name group", iam("PutGroupPolicy"), generated),
  sharedBy("aws_iam_role_policy_attachment", "role policy_arn", iam("DetachRolePolicy")),
  sharedBy("aws_iam_user_policy_attachment", "user policy_arn", docs("aws_iam_user_policy_attachment")),
  sharedBy("aws_iam_group_policy_attachment", "group policy_arn", docs("aws_iam_group_policy_attachment")),
  sharedBy("aws_iam_policy_attachment", "policy_arn", docs("aws_iam_policy_attachment")),
  sharedBy("aws_iam_group_membership", "group", docs("aws_iam_group_membership")),
  sharedBy("aws_iam_role_policies_exclusive", "role_name", docs("aws_iam_role_policies_exclusive")),
  sharedBy("aws_iam_role_policy_attachments_exclusive", "role_name", docs("aws_iam_role_policy_attachments_exclusive")),
  uniqueBy(
    "aws_organizations_policy_attachment",
    "target_id policy_id",
    api("organizations-2016-11-28")("AttachPolicy"),
  ),
  prefixable("aws_kms_alias", "name", kms("CreateAlias")),
  sharedBy("aws_kms_key_policy", "key_id", kms("PutKeyPolicy")),
  prefixable("aws_secretsmanager_secret", "name", secrets("CreateSecret")),
  sharedBy("aws_secretsmanager_secret_policy", "secret_arn", secrets("PutResourcePolicy")),
  uniqueBy("aws_ssm_parameter", "name", api("ssm-2014-11-06")("PutParameter"), { reusesIf: "overwrite" }),
];

const network = [
  prefixable("aws_security_group", "name vpc_id", ec2("CreateSecurityGroup")),
  uniqueBy(
    "aws_security_group_rule",
    "security_group_id type protocol from_port to_port cidr_blocks ipv6_cidr_blocks prefix_list_ids source_security_group_id self",
    ec2("AuthorizeSecurityGroupIngress"),
  ),
  ...["ingress", "egress"].map((direction) =>
    uniqueBy(
      `aws_vpc_security_group_${direction}_rule`,
      "security_group_id ip_protocol from_port to_port cidr_ipv4 cidr_ipv6 prefix_list_id referenced_security_group_id",
      ec2("AuthorizeSecurityGroupIngress"),
    ),
  ),
  uniqueBy("aws_subnet", "cidr_block vpc_id", ec2("CreateSubnet")),
  uniqueBy(
    "aws_route",
    "route_table_id destination_cidr_block destination_ipv6_cidr_block destination_prefix_list_id",
    ec2("CreateRoute"),
  ),
  uniqueBy("aws_route_table_association", "subnet_id", ec2("AssociateRouteTable")),
  uniqueBy("aws_network_acl_rule", "rule_number network_acl_id egress", ec2("CreateNetworkAclEntry")),
  prefixable("aws_lb aws_alb", "name", elb("CreateLoadBalancer")),
  prefixable("aws_lb_target_group aws_alb_target_group", "name", elb("CreateTargetGroup")),
  uniqueBy("aws_lb_listener aws_alb_listener", "port load_balancer_arn", elb("CreateListener")),
  uniqueBy("aws_lb_listener_rule aws_alb_listener_rule", "priority listener_arn", elb("CreateRule")),
  sharedBy(
    "aws_lb_target_group_attachment aws_alb_target_group_attachment",
    "target_id target_group_arn port",
    elb("DeregisterTargets"),
  ),
  prefixable("aws_elb", "name", api("elasticloadbalancing-2012-06-01")("CreateLoadBalancer")),
  uniqueBy("aws_route53_record", "name zone_id type set_identifier", docs("aws_route53_record"), {
    reusesIf: "allow_overwrite",
  }),
  prefixable("aws_wafv2_web_acl", "name scope", waf("CreateWebACL")),
  prefixable("aws_wafv2_ip_set", "name scope", waf("CreateIPSet")),
  sharedBy("aws_wafv2_web_acl_association", "resource_arn", waf("DisassociateWebACL")),
];

const compute = [
  prefixable("aws_launch_template", "name", ec2("CreateLaunchTemplate")),
  prefixable("aws_key_pair", "key_name", ec2("ImportKeyPair")),
  uniqueBy("aws_placement_group", "name", ec2("CreatePlacementGroup")),
  prefixable("aws_autoscaling_group", "name", autoscaling("CreateAutoScalingGroup")),
  prefixable("aws_launch_configuration", "name", autoscaling("CreateLaunchConfiguration")),
  sharedBy("aws_autoscaling_policy", "name autoscaling_group_name", autoscaling("PutScalingPolicy")),
  sharedBy(
    "aws_autoscaling_attachment",
    "autoscaling_group_name lb_target_group_arn elb",
    autoscaling("DetachLoadBalancerTargetGroups"),
  ),
  uniqueBy("aws_lambda_function", "function_name", lambda("CreateFunction")),
  uniqueBy("aws_lambda_alias", "name function_name", lambda("CreateAlias")),
  prefixable("aws_lambda_permission", "statement_id function_name qualifier", lambda("AddPermission")),
  uniqueBy("aws_eks_cluster", "name", eks("CreateCluster")),
  prefixable("aws_eks_node_group", "node_group_name cluster_name", eks("CreateNodegroup")),
  uniqueBy("aws_eks_addon", "addon_name cluster_name", eks("CreateAddon")),
  uniqueBy("aws_eks_access_entry", "principal_arn cluster_name", eks("CreateAccessEntry")),
  sharedBy("aws_ecs_cluster", "name", api("ecs-2014-11-13")("CreateCluster")),
  uniqueBy("aws_ecs_service", "name cluster", api("ecs-2014-11-13")("CreateService"), { byPath: true }),
  sharedBy("aws_ecs_cluster_capacity_providers", "cluster_name", api("ecs-2014-11-13")("PutClusterCapacityProviders")),
  uniqueBy("aws_ecr_repository", "name", ecr("CreateRepository")),
  sharedBy("aws_ecr_repository_policy", "repository", ecr("SetRepositoryPolicy")),
  sharedBy("aws_ecr_lifecycle_policy", "repository", ecr("PutLifecyclePolicy")),
  uniqueBy("aws_codebuild_project", "name", api("codebuild-2016-10-06")("CreateProject")),
  uniqueBy("aws_cloudformation_stack", "name", api("cloudformation-2010-05-15")("CreateStack")),
  prefixable("aws_sfn_state_machine", "name", api("states-2016-11-23")("CreateStateMachine")),
];

/** A bucket has one of each of these. */
const BUCKET_SETTINGS = {
  policy: "DeleteBucketPolicy",
  lifecycle_configuration: "PutBucketLifecycleConfiguration",
  cors_configuration: "PutBucketCors",
  replication_configuration: "PutBucketReplication",
  server_side_encryption_configuration: "PutBucketEncryption",
  versioning: "PutBucketVersioning",
  public_access_block: "PutPublicAccessBlock",
  website_configuration: "PutBucketWebsite",
  logging: "PutBucketLogging",
  ownership_controls: "PutBucketOwnershipControls",
};

const data = [
  prefixable("aws_s3_bucket", "bucket", s3("CreateBucket"), global),
  ...Object.entries(BUCKET_SETTINGS).map(([setting, operation]) =>
    sharedBy(`aws_s3_bucket_${setting}`, "bucket", s3(operation), global),
  ),
  sharedBy("aws_s3_bucket_notification", "bucket", docs("aws_s3_bucket_notification"), global),
  sharedBy("aws_s3_object aws_s3_bucket_object", "key bucket", s3("PutObject"), global),
  uniqueBy("aws_dynamodb_table", "name", api("dynamodb-2012-08-10")("CreateTable")),
  prefixable("aws_db_instance", "identifier", rds("CreateDBInstance")),
  prefixable("aws_rds_cluster_instance", "identifier", rds("CreateDBInstance")),
  prefixable("aws_rds_cluster", "cluster_identifier", rds("CreateDBCluster")),
  prefixable("aws_db_subnet_group", "name", rds("CreateDBSubnetGroup")),
  prefixable("aws_db_parameter_group", "name", rds("CreateDBParameterGroup")),
  prefixable("aws_rds_cluster_parameter_group", "name", rds("CreateDBClusterParameterGroup")),
  prefixable("aws_db_option_group", "name", rds("CreateOptionGroup")),
  uniqueBy("aws_elasticache_cluster", "cluster_id", elasticache("CreateCacheCluster")),
  uniqueBy("aws_elasticache_replication_group", "replication_group_id", elasticache("CreateReplicationGroup")),
  uniqueBy("aws_elasticache_subnet_group", "name", elasticache("CreateCacheSubnetGroup")),
  uniqueBy("aws_elasticache_parameter_group", "name", elasticache("CreateCacheParameterGroup")),
  uniqueBy(
    "aws_efs_mount_target",
    "subnet_id file_system_id",
    api("elasticfilesystem-2015-02-01")("CreateMountTarget"),
  ),
  sharedBy("aws_efs_file_system_policy", "file_system_id", api("elasticfilesystem-2015-02-01")("PutFileSystemPolicy")),
  uniqueBy(
    "aws_opensearch_domain aws_elasticsearch_domain",
    "domain_name",
    api("opensearch-2021-01-01")("CreateDomain"),
  ),
  uniqueBy("aws_glue_catalog_database", "name catalog_id", api("glue-2017-03-31")("CreateDatabase")),
  uniqueBy("aws_backup_vault", "name", api("backup-2018-11-15")("CreateBackupVault")),
];

const messaging = [
  sharedBy("aws_sns_topic", "name", sns("CreateTopic"), generated),
  sharedBy("aws_sns_topic_policy", "arn", sns("SetTopicAttributes")),
  sharedBy("aws_sns_topic_subscription", "topic_arn protocol endpoint", sns("Unsubscribe")),
  sharedBy("aws_sqs_queue", "name", sqs("CreateQueue"), generated),
  ...["policy", "redrive_policy", "redrive_allow_policy"].map((setting) =>
    sharedBy(`aws_sqs_queue_${setting}`, "queue_url", sqs("SetQueueAttributes")),
  ),
  uniqueBy("aws_cloudwatch_event_bus", "name", events("CreateEventBus")),
  sharedBy("aws_cloudwatch_event_rule", "name event_bus_name", events("PutRule"), generated),
  sharedBy("aws_cloudwatch_event_target", "target_id rule event_bus_name", events("PutTargets")),
  prefixable("aws_scheduler_schedule", "name group_name", api("scheduler-2021-06-30")("CreateSchedule")),
  sharedBy("aws_cloudwatch_metric_alarm", "alarm_name", cloudwatch("PutMetricAlarm")),
  sharedBy("aws_cloudwatch_dashboard", "dashboard_name", cloudwatch("PutDashboard")),
  prefixable("aws_cloudwatch_log_group", "name", logs("CreateLogGroup")),
  sharedBy("aws_cloudwatch_log_metric_filter", "name log_group_name", logs("PutMetricFilter")),
  sharedBy("aws_cloudwatch_log_subscription_filter", "name log_group_name", logs("PutSubscriptionFilter")),
  uniqueBy("aws_kinesis_stream", "name", api("kinesis-2013-12-02")("CreateStream")),
  uniqueBy("aws_kinesis_firehose_delivery_stream", "name", api("firehose-2015-08-04")("CreateDeliveryStream")),
  uniqueBy("aws_cloudtrail", "name", api("cloudtrail-2013-11-01")("CreateTrail")),
];

export const awsIdentities: readonly Identity[] = [...identityAndAccess, ...network, ...compute, ...data, ...messaging];
