import type { Value } from "../model/value.ts";

/** Arguments that the cloud takes once and never returns, so that an imported object lacks them. */
const NEVER_RETURNED = new Set([
  "aws_key_pair public_key",
  "aws_db_instance snapshot_identifier",
  "aws_rds_cluster snapshot_identifier",
  "azurerm_linux_virtual_machine custom_data",
  "azurerm_windows_virtual_machine custom_data",
  "google_compute_instance metadata_startup_script",
]);

export function isNeverReturned(type: string, argument: string): boolean {
  return NEVER_RETURNED.has(`${type} ${argument}`);
}

const isSuffix = (whole: string, part: string): boolean =>
  /[/:]$/.test(whole.slice(0, -part.length)) && whole.endsWith(part);
const plainest = (text: string): string => text.toLowerCase().replace(/[\s./]+$/, "");

/** Whether two texts name the same thing: a name and its ARN or link, an alias and its key, or another spelling. */
export function isOtherForm(given: Value | undefined, returned: Value | undefined): boolean {
  if (typeof given !== "string" || typeof returned !== "string" || !given || !returned || given === returned)
    return false;
  const isLink = (text: string): boolean => /^(arn:|https:\/\/|projects\/|\/subscriptions\/)/.test(text);
  const isKeyOfAlias = /(^|:)alias\//.test(given) && /^arn:[\w-]+:kms:.*:key\//.test(returned);
  return (
    plainest(given) === plainest(returned) ||
    isKeyOfAlias ||
    (isLink(returned) && isSuffix(returned, given)) ||
    (isLink(given) && isSuffix(given, returned))
  );
}
