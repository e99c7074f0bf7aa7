// Data sources whose result follows from their arguments and the provider's settings, with nothing in the cloud to change.
import { names } from "./rows.ts";

/** By type, the attributes that stay the same while the arguments, the account and the region do. */
const UNCHANGED_ATTRIBUTES = new Map([
  ["aws_arn", names("account partition region resource service")],
  ["aws_caller_identity", names("account_id id")],
  ["aws_partition", names("dns_suffix id partition reverse_dns_prefix")],
  ["aws_region", names("description endpoint id name region")],
  ["aws_service_principal", names("id name region suffix")],
  ["azurerm_client_config", names("subscription_id tenant_id")],
  ["cloudinit_config", names("id rendered")],
  ["google_client_config", names("project region zone")],
  ["google_iam_policy", names("id policy_data")],
  ["template_file", names("id rendered")],
]);

export const unchangedAttributesOf = (dataType: string): readonly string[] => UNCHANGED_ATTRIBUTES.get(dataType) ?? [];
