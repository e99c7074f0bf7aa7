import type { Ownership } from "../knowledge.ts";
import { family, parent, statedByApi } from "../rows.ts";

const topic = parent("aws_sns_topic");
const bus = parent("aws_cloudwatch_event_bus");
const stream = parent("aws_kinesis_stream");
const logGroup = parent("aws_cloudwatch_log_group");

/** Queues, topics, events, streams, logs and mail. */
export const messagingOwnership: readonly Ownership[] = [
  parent("aws_sqs_queue").deletes(
    family("aws_sqs_queue_", "policy redrive_policy redrive_allow_policy"),
    {
      queue_url: "url id",
    },
    statedByApi("sqs-2012-11-05", "SetQueueAttributes"),
  ),
  topic.deletes(
    "aws_sns_topic_policy aws_sns_topic_data_protection_policy",
    { arn: "arn" },
    statedByApi("sns-2010-03-31", "SetTopicAttributes"),
  ),
  topic.deletes("aws_sns_topic_subscription", { topic_arn: "arn" }, statedByApi("sns-2010-03-31", "DeleteTopic")),

  parent("aws_cloudwatch_event_rule").blockedBy(
    "aws_cloudwatch_event_target",
    { rule: "name" },
    statedByApi("eventbridge-2015-10-07", "DeleteRule"),
  ),
  bus.blockedBy(
    "aws_cloudwatch_event_rule",
    { event_bus_name: "name arn" },
    statedByApi("eventbridge-2015-10-07", "DeleteEventBus"),
  ),
  bus.deletes("aws_cloudwatch_event_bus_policy aws_cloudwatch_event_permission", { event_bus_name: "name" }),
  parent("aws_scheduler_schedule_group").deletes(
    "aws_scheduler_schedule",
    { group_name: "name" },
    statedByApi("scheduler-2021-06-30", "DeleteScheduleGroup"),
  ),
  parent("aws_schemas_registry").deletes("aws_schemas_registry_policy", { registry_name: "name" }),

  stream.deletes("aws_kinesis_resource_policy", { resource_arn: "arn" }),
  stream.blockedBy(
    "aws_kinesis_stream_consumer",
    { stream_arn: "arn" },
    { ...statedByApi("kinesis-2013-12-02", "DeleteStream"), forcedBy: "enforce_consumer_deletion" },
  ),

  logGroup.deletes(
    family("aws_cloudwatch_log_", "data_protection_policy index_policy metric_filter stream subscription_filter"),
    { log_group_name: "name" },
  ),
  logGroup.deletes("aws_cloudwatch_log_transformer", { log_group_arn: "arn" }),
  parent("aws_cloudwatch_log_destination").deletes("aws_cloudwatch_log_destination_policy", {
    destination_name: "name",
  }),
  parent("aws_cloudwatch_log_delivery_destination").deletes("aws_cloudwatch_log_delivery_destination_policy", {
    delivery_destination_name: "name",
  }),
  parent("aws_cloudwatch_log_delivery_source").blockedBy(
    "aws_cloudwatch_log_delivery",
    {
      delivery_source_name: "name",
    },
    statedByApi("logs-2014-03-28", "DeleteDeliverySource"),
  ),

  parent("aws_ses_receipt_rule_set").deletes(
    "aws_ses_receipt_rule",
    { rule_set_name: "rule_set_name" },
    statedByApi("email-2010-12-01", "DeleteReceiptRuleSet"),
  ),
  parent("aws_ses_receipt_rule_set").blockedBy(
    "aws_ses_active_receipt_rule_set",
    { rule_set_name: "rule_set_name" },
    statedByApi("email-2010-12-01", "DeleteReceiptRuleSet"),
  ),
  parent("aws_ses_configuration_set").deletes("aws_ses_event_destination", { configuration_set_name: "name" }),
  parent("aws_ses_domain_identity").deletes("aws_ses_domain_dkim aws_ses_domain_mail_from", { domain: "domain" }),
  parent("aws_ses_domain_identity").deletes("aws_ses_identity_notification_topic aws_ses_identity_policy", {
    identity: "domain arn",
  }),
  parent("aws_ses_email_identity").deletes("aws_ses_identity_notification_topic aws_ses_identity_policy", {
    identity: "email arn",
  }),
  parent("aws_sesv2_configuration_set").deletes("aws_sesv2_configuration_set_event_destination", {
    configuration_set_name: "configuration_set_name",
  }),
  parent("aws_sesv2_email_identity").deletes(
    family("aws_sesv2_email_identity_", "feedback_attributes mail_from_attributes policy"),
    { email_identity: "email_identity" },
  ),
];
