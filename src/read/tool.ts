/** Whether a provider's address has OpenTofu's registry as its host. */
export function namesOpenTofu(providerAddress: string): boolean {
  return providerAddress.includes("opentofu.org/");
}

/** Empty unless the text is a version: templates and scrubbed plans hold placeholders there. */
export function cliVersion(written: string): string {
  return /^v?(\d{1,4}\.\d{1,4}[\w.+-]{0,60})$/.exec(written)?.[1] ?? "";
}
