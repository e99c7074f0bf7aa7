import { docs } from "../rows.ts";
import { api, autoscaling, awsIdentities, ec2, elasticache, elb, iam, rds } from "./aws-identities.ts";
import { type Claim, type ConflictTables, claim, type InUse, inUse, listedBy, through } from "./rows.ts";

const GROUPS = "aws_security_group aws_default_security_group";
const ACLS = "aws_network_acl aws_default_network_acl";
const exclusive = (attributes: string): Partial<Claim> => ({ isExclusive: true, ...listedBy(attributes) });

function ruleClaims(direction: "ingress" | "egress"): Claim[] {
  const link = { security_group_id: "id" };
  const rule = `aws_vpc_security_group_${direction}_rule`;
  const all = "aws_vpc_security_group_rules_exclusive";
  return [
    claim(GROUPS, direction, "aws_security_group_rule", link, docs("aws_security_group"), {
      when: { attribute: "type", is: direction },
    }),
    claim(GROUPS, direction, rule, link, docs("aws_security_group")),
    claim(all, `${direction}_rule_ids`, rule, { security_group_id: "security_group_id" }, docs(all), exclusive("id")),
    claim(ACLS, direction, "aws_network_acl_rule", { network_acl_id: "id" }, docs("aws_network_acl"), {
      when: { attribute: "egress", is: direction === "egress" },
    }),
  ];
}

function policyClaims(principal: "role" | "user" | "group"): Claim[] {
  const type = `aws_iam_${principal}`;
  const link = { [principal]: `${principal}_name` };
  // The pages for users and groups follow those for roles.
  const [attachments, inline] = [
    docs("aws_iam_role_policy_attachments_exclusive"),
    docs("aws_iam_role_policies_exclusive"),
  ];
  const attachment = `${type}_policy_attachment`;
  return [
    claim(`${attachment}s_exclusive`, "policy_arns", attachment, link, attachments, exclusive("policy_arn")),
    claim(`${type}_policies_exclusive`, "policy_names", `${type}_policy`, link, inline, exclusive("name")),
    claim(
      "aws_iam_policy_attachment",
      `${principal}s`,
      attachment,
      { policy_arn: "policy_arn" },
      docs("aws_iam_policy_attachment"),
      { ...exclusive(principal), evenUnset: true },
    ),
  ];
}

/** A row whose source is the owner's page. */
function inline(
  owner: string,
  argument: string,
  members: string,
  link: Record<string, string>,
  listed?: string,
): Claim {
  return claim(owner, argument, members, link, docs(owner.split(" ")[0] ?? ""), listed ? listedBy(listed) : {});
}

const ENDPOINT = { vpc_endpoint_id: "id" };
const SCALING_GROUP = { autoscaling_group_name: "name" };

const claims: readonly Claim[] = [
  ...ruleClaims("ingress"),
  ...ruleClaims("egress"),
  ...policyClaims("role"),
  ...policyClaims("user"),
  ...policyClaims("group"),
  inline("aws_iam_role", "managed_policy_arns", "aws_iam_role_policy_attachment", { role: "name" }, "policy_arn"),
  inline("aws_iam_role", "inline_policy", "aws_iam_role_policy", { role: "name" }, "name"),
  inline("aws_route_table aws_default_route_table", "route", "aws_route", { route_table_id: "id" }),
  inline("aws_route53_zone", "vpc", "aws_route53_zone_association", { zone_id: "zone_id id" }, "vpc_id"),
  inline("aws_elb", "instances", "aws_elb_attachment", { elb: "name id" }, "instance"),
  inline(
    "aws_autoscaling_group",
    "target_group_arns",
    "aws_autoscaling_attachment",
    SCALING_GROUP,
    "lb_target_group_arn",
  ),
  inline("aws_autoscaling_group", "load_balancers", "aws_autoscaling_attachment", SCALING_GROUP, "elb"),
  inline("aws_instance", "ebs_block_device", "aws_volume_attachment", { instance_id: "id" }),
  inline("aws_vpc_endpoint", "route_table_ids", "aws_vpc_endpoint_route_table_association", ENDPOINT, "route_table_id"),
  inline("aws_vpc_endpoint", "subnet_ids", "aws_vpc_endpoint_subnet_association", ENDPOINT, "subnet_id"),
  inline(
    "aws_vpc_endpoint_service",
    "allowed_principals",
    "aws_vpc_endpoint_service_allowed_principal",
    { vpc_endpoint_service_id: "id" },
    "principal_arn",
  ),
  inline(
    "aws_rds_cluster",
    "iam_roles",
    "aws_rds_cluster_role_association",
    { db_cluster_identifier: "cluster_identifier id" },
    "role_arn",
  ),
  claim(
    "aws_network_interface",
    "security_groups",
    "aws_network_interface_sg_attachment",
    { network_interface_id: "id" },
    docs("aws_network_interface_sg_attachment"),
    listedBy("security_group_id"),
  ),
  claim(
    "aws_cloudwatch_event_bus_policy",
    "policy",
    "aws_cloudwatch_event_permission",
    { event_bus_name: "event_bus_name" },
    docs("aws_cloudwatch_event_bus_policy"),
    exclusive("statement_id"),
  ),
];

/** What holds a network interface in a subnet, with its security groups. */
const WITH_INTERFACES = `aws_instance aws_network_interface aws_lb aws_alb aws_elb aws_lambda_function aws_ecs_service
  aws_vpc_endpoint aws_efs_mount_target aws_eks_cluster aws_db_instance aws_rds_cluster aws_db_proxy aws_docdb_cluster
  aws_neptune_cluster aws_redshift_cluster aws_elasticache_cluster aws_elasticache_replication_group
  aws_memorydb_cluster aws_opensearch_domain aws_elasticsearch_domain aws_mq_broker aws_msk_cluster`;
const LISTENERS = "aws_lb_listener aws_alb_listener aws_lb_listener_rule aws_alb_listener_rule";
const CERTIFICATE_USERS = `${LISTENERS} aws_lb_listener_certificate aws_elb aws_cloudfront_distribution
  aws_api_gateway_domain_name aws_apigatewayv2_domain_name`;
const DATABASES = "aws_db_instance aws_rds_cluster aws_rds_cluster_instance";
const CACHES = "aws_elasticache_cluster aws_elasticache_replication_group";
const cloudfront = api("cloudfront-2020-05-31");
const hangs = { hangs: true } as const;

const CLOUDFRONT_PARTS = {
  cache_policy: "DeleteCachePolicy",
  function: "DeleteFunction",
  origin_access_control: "DeleteOriginAccessControl",
  origin_request_policy: "DeleteOriginRequestPolicy",
  response_headers_policy: "DeleteResponseHeadersPolicy",
};

const used: readonly InUse[] = [
  inUse("aws_security_group", "id", WITH_INTERFACES, ec2("DeleteSecurityGroup"), hangs),
  inUse("aws_security_group", "id", "aws_security_group aws_vpc_security_group_*", ec2("DeleteSecurityGroup"), {
    ...hangs,
    ...through("security_groups referenced_security_group_id"),
  }),
  inUse(
    "aws_vpc",
    "id",
    "aws_internet_gateway aws_vpn_gateway aws_subnet aws_security_group aws_route_table aws_vpc_endpoint",
    ec2("DeleteVpc"),
    { ...hangs, ...through("vpc_id") },
  ),
  inUse("aws_subnet", "id", `${WITH_INTERFACES} aws_nat_gateway aws_autoscaling_group`, ec2("DeleteSubnet"), hangs),
  inUse("aws_iam_policy", "arn", "aws_iam_*", iam("DeletePolicy"), through("policy_arns permissions_boundary")),
  inUse("aws_placement_group", "name", "aws_instance", ec2("DeletePlacementGroup"), through("placement_group")),
  inUse(
    "aws_ec2_managed_prefix_list",
    "id",
    "aws_security_group aws_vpc_security_group_* aws_security_group_rule aws_route aws_route_table",
    ec2("DeleteManagedPrefixList"),
  ),
  inUse("aws_lb_target_group aws_alb_target_group", "arn", LISTENERS, elb("DeleteTargetGroup")),
  inUse("aws_acm_certificate", "arn", CERTIFICATE_USERS, api("acm-2015-12-08")("DeleteCertificate"), hangs),
  inUse("aws_iam_server_certificate", "arn id", CERTIFICATE_USERS, iam("DeleteServerCertificate"), hangs),
  inUse(
    "aws_launch_configuration",
    "name",
    "aws_autoscaling_group",
    autoscaling("DeleteLaunchConfiguration"),
    through("launch_configuration"),
  ),
  inUse(
    "aws_db_parameter_group",
    "name",
    DATABASES,
    rds("DeleteDBParameterGroup"),
    through("parameter_group_name db_parameter_group_name"),
  ),
  inUse(
    "aws_rds_cluster_parameter_group",
    "name",
    DATABASES,
    rds("DeleteDBClusterParameterGroup"),
    through("db_cluster_parameter_group_name"),
  ),
  inUse("aws_db_option_group", "name", DATABASES, rds("DeleteOptionGroup"), through("option_group_name")),
  inUse("aws_db_subnet_group", "name", DATABASES, rds("DeleteDBSubnetGroup"), through("db_subnet_group_name")),
  inUse(
    "aws_elasticache_parameter_group",
    "name",
    CACHES,
    elasticache("DeleteCacheParameterGroup"),
    through("parameter_group_name"),
  ),
  inUse(
    "aws_elasticache_subnet_group",
    "name",
    CACHES,
    elasticache("DeleteCacheSubnetGroup"),
    through("subnet_group_name"),
  ),
  inUse(
    "aws_api_gateway_deployment",
    "id",
    "aws_api_gateway_stage",
    api("apigateway-2015-07-09")("DeleteDeployment"),
    through("deployment_id"),
  ),
  inUse(
    "aws_wafv2_ip_set aws_wafv2_regex_pattern_set aws_wafv2_rule_group",
    "arn",
    "aws_wafv2_web_acl aws_wafv2_rule_group",
    api("wafv2-2019-07-29")("DeleteIPSet"),
  ),
  ...Object.entries(CLOUDFRONT_PARTS).map(([part, operation]) =>
    inUse(
      `aws_cloudfront_${part}`,
      part === "function" ? "arn" : "id",
      "aws_cloudfront_distribution",
      cloudfront(operation),
    ),
  ),
];

export const aws: ConflictTables = { identities: awsIdentities, claims, inUse: used };
