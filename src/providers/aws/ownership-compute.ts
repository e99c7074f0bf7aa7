import type { Ownership } from "../knowledge.ts";
import { family, parent, statedBy, statedByApi, tracker } from "../rows.ts";

const lambda = parent("aws_lambda_function");
const scalingGroup = parent("aws_autoscaling_group");
const eks = parent("aws_eks_cluster");
const classicBalancer = parent("aws_elb");
const beanstalk = parent("aws_elastic_beanstalk_application");
const CLASSIC_DELETE = statedByApi("elasticloadbalancing-2012-06-01", "DeleteLoadBalancer");
const BEANSTALK_DELETE = statedByApi("elasticbeanstalk-2010-12-01", "DeleteApplication");
const SCALING = family("aws_appautoscaling_", "target policy scheduled_action");
const SAME_METHOD = { rest_api_id: "rest_api_id", resource_id: "resource_id", http_method: "http_method" };

/** Functions, containers, instances, APIs, networks and the services that deploy to them. */
export const computeOwnership: readonly Ownership[] = [
  lambda.deletes("aws_lambda_permission", { function_name: "function_name arn" }, statedBy(tracker("aws", 20598))),
  lambda.deletes(
    "aws_lambda_alias",
    { function_name: "function_name arn" },
    statedByApi("lambda-2015-03-31", "DeleteFunction"),
  ),
  lambda.deletes(
    family(
      "aws_lambda_",
      "function_url function_event_invoke_config function_recursion_config provisioned_concurrency_config runtime_management_config",
    ),
    { function_name: "function_name arn" },
  ),
  parent("aws_lambda_alias").deletes(
    family("aws_lambda_", "permission function_url function_event_invoke_config provisioned_concurrency_config"),
    { qualifier: "name", function_name: "function_name" },
    { source: tracker("aws", 12917) },
  ),
  parent("aws_sfn_state_machine").deletes(
    "aws_sfn_alias",
    { "routing_configuration.state_machine_version_arn": "arn" },
    { ...statedByApi("states-2016-11-23", "DeleteStateMachine"), embedded: true },
  ),

  scalingGroup.deletes(
    family("aws_autoscaling_", "attachment group_tag lifecycle_hook schedule traffic_source_attachment"),
    { autoscaling_group_name: "name" },
  ),
  scalingGroup.deletes(
    "aws_autoscaling_policy",
    { autoscaling_group_name: "name" },
    statedByApi("autoscaling-2011-01-01", "DeleteAutoScalingGroup"),
  ),
  scalingGroup.deletes("aws_autoscaling_notification", { group_names: "name" }, { relinks: true }),
  parent("aws_appautoscaling_target").deletes(
    family("aws_appautoscaling_", "policy scheduled_action"),
    { resource_id: "resource_id", scalable_dimension: "scalable_dimension" },
    statedByApi("application-autoscaling-2016-02-06", "DeregisterScalableTarget"),
  ),

  parent("aws_ecs_service").deletes(
    SCALING,
    { resource_id: "name" },
    { embedded: true, source: tracker("aws", 14254) },
  ),
  parent("aws_network_acl").deletes(
    "aws_network_acl_association",
    { network_acl_id: "id" },
    statedBy("https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/ec2/vpc_network_acl.go"),
  ),
  parent("aws_ecs_cluster").deletes("aws_ecs_cluster_capacity_providers", { cluster_name: "name" }),
  parent("aws_ecs_cluster").blockedBy("aws_ecs_service", { cluster: "name arn" }),
  parent("aws_ecs_capacity_provider").blockedBy("aws_ecs_cluster_capacity_providers", { capacity_providers: "name" }),
  parent("aws_batch_compute_environment").blockedBy(
    "aws_batch_job_queue",
    {
      "compute_environment_order.compute_environment": "arn",
    },
    statedByApi("batch-2016-08-10", "DeleteComputeEnvironment"),
  ),

  eks.deletes(
    family(
      "aws_eks_",
      "access_entry access_policy_association addon identity_provider_config pod_identity_association",
    ),
    { cluster_name: "name" },
  ),
  eks.blockedBy(
    "aws_eks_node_group aws_eks_fargate_profile",
    { cluster_name: "name" },
    statedByApi("eks-2017-11-01", "DeleteCluster"),
  ),
  parent("aws_eks_access_entry").deletes("aws_eks_access_policy_association", {
    principal_arn: "principal_arn",
    cluster_name: "cluster_name",
  }),

  parent("aws_api_gateway_method").deletes(
    family("aws_api_gateway_", "integration integration_response method_response"),
    SAME_METHOD,
  ),
  parent("aws_api_gateway_integration").deletes("aws_api_gateway_integration_response", SAME_METHOD, {
    source: tracker("aws", 1832),
  }),
  parent("aws_api_gateway_stage").deletes("aws_api_gateway_method_settings", {
    stage_name: "stage_name",
    rest_api_id: "rest_api_id",
  }),
  parent("aws_api_gateway_stage").deletes("aws_wafv2_web_acl_association", { resource_arn: "arn" }),
  parent("aws_api_gateway_stage").blockedBy("aws_api_gateway_base_path_mapping", {
    stage_name: "stage_name",
    api_id: "rest_api_id",
  }),
  // Before version 6 a deployment could own a stage of its own.
  parent("aws_api_gateway_deployment").deletes(
    "aws_api_gateway_stage aws_api_gateway_method_settings",
    { stage_name: "stage_name", rest_api_id: "rest_api_id" },
    { source: tracker("aws", 5765), legacy: ["aws_api_gateway_deployment.stage_name"] },
  ),
  parent("aws_api_gateway_domain_name").deletes("aws_api_gateway_base_path_mapping", { domain_name: "domain_name" }),
  parent("aws_apigatewayv2_domain_name").deletes("aws_apigatewayv2_api_mapping aws_apigatewayv2_routing_rule", {
    domain_name: "domain_name",
  }),
  parent("aws_apigatewayv2_stage").blockedBy("aws_apigatewayv2_api_mapping", { stage: "name", api_id: "api_id" }),

  classicBalancer.deletes("aws_elb_attachment aws_autoscaling_attachment", { elb: "name" }, CLASSIC_DELETE),
  classicBalancer.deletes(
    family("aws_load_balancer_", "policy listener_policy backend_server_policy"),
    {
      load_balancer_name: "name",
    },
    CLASSIC_DELETE,
  ),
  classicBalancer.deletes(
    family(
      "aws_",
      "app_cookie_stickiness_policy lb_cookie_stickiness_policy lb_ssl_negotiation_policy proxy_protocol_policy",
    ),
    { load_balancer: "name" },
    CLASSIC_DELETE,
  ),
  ...["aws_lb_target_group", "aws_alb_target_group"].map((type) => ({
    ...parent("aws_lb_target_group").deletes("aws_lb_target_group_attachment aws_alb_target_group_attachment", {
      target_group_arn: "arn",
    }),
    parent: type,
  })),

  parent("aws_appmesh_mesh").blockedBy(
    family("aws_appmesh_virtual_", "gateway node router service"),
    {
      mesh_name: "name",
    },
    statedByApi("appmesh-2019-01-25", "DeleteMesh"),
  ),
  parent("aws_appmesh_virtual_router").blockedBy(
    "aws_appmesh_route",
    {
      virtual_router_name: "name",
      mesh_name: "mesh_name",
    },
    statedByApi("appmesh-2019-01-25", "DeleteVirtualRouter"),
  ),
  parent("aws_appmesh_virtual_gateway").blockedBy(
    "aws_appmesh_gateway_route",
    {
      virtual_gateway_name: "name",
      mesh_name: "mesh_name",
    },
    statedByApi("appmesh-2019-01-25", "DeleteVirtualGateway"),
  ),
  parent("aws_cloudformation_stack_set").blockedBy(
    "aws_cloudformation_stack_set_instance aws_cloudformation_stack_instances",
    { stack_set_name: "name" },
    statedByApi("cloudformation-2010-05-15", "DeleteStackSet"),
  ),

  parent("aws_codedeploy_app").deletes(
    "aws_codedeploy_deployment_group",
    { app_name: "name" },
    statedBy(tracker("aws", 12367)),
  ),
  parent("aws_codebuild_project").deletes("aws_codebuild_webhook", { project_name: "name" }),
  parent("aws_codebuild_project").deletes("aws_codebuild_resource_policy", { resource_arn: "arn" }),
  parent("aws_codecommit_repository").deletes(
    "aws_codecommit_trigger aws_codecommit_approval_rule_template_association",
    { repository_name: "repository_name" },
    statedByApi("codecommit-2015-04-13", "DeleteRepository"),
  ),
  beanstalk.deletes(
    family("aws_elastic_beanstalk_", "application_version configuration_template"),
    {
      application: "name",
    },
    BEANSTALK_DELETE,
  ),
  beanstalk.blockedBy("aws_elastic_beanstalk_environment", { application: "name" }, BEANSTALK_DELETE),
  parent("aws_sagemaker_model_package_group").deletes("aws_sagemaker_model_package_group_policy", {
    model_package_group_name: "model_package_group_name",
  }),
  parent("aws_lightsail_instance").deletes("aws_lightsail_instance_public_ports aws_lightsail_static_ip_attachment", {
    instance_name: "name",
  }),
];
