import type { Path } from "../model/path.ts";

/** An attribute that a resource takes from its `provider` block, unless it sets the attribute itself. */
export interface ProviderSetting {
  /** Inside the provider block. */
  path: Path;
  /** The resource's own argument, whose entries are merged over those of the setting. */
  mergedWith?: string;
  /** An attribute that repeats this one, together with what was set outside Terraform. */
  mirror?: string;
}

/** Google's provider adds this label by itself. */
export const PROVIDERS_OWN_KEY = "goog-terraform-provisioned";

const GOOGLE: Record<string, ProviderSetting> = {
  terraform_labels: { path: ["default_labels"], mergedWith: "labels", mirror: "effective_labels" },
  project: { path: ["project"] },
  region: { path: ["region"] },
  zone: { path: ["zone"] },
};

const SETTINGS = new Map(
  Object.entries<Record<string, ProviderSetting>>({
    aws: { tags_all: { path: ["default_tags", 0, "tags"], mergedWith: "tags" }, region: { path: ["region"] } },
    google: GOOGLE,
    "google-beta": GOOGLE,
  }).map(([provider, settings]) => [provider, new Map(Object.entries(settings))]),
);

/** The settings that decide where a provider looks for its objects. */
const LOCATIONS = new Map([
  ["aws", ["region", "profile", "assume_role"]],
  ["azurerm", ["subscription_id"]],
  ["google", ["project", "region", "zone"]],
  ["kubernetes", ["host", "config_context"]],
]);

/** By the resource's attribute. */
export function providerSettings(provider: string): ReadonlyMap<string, ProviderSetting> {
  return SETTINGS.get(provider) ?? new Map();
}

export function providerSettingFor(provider: string, attribute: string): ProviderSetting | undefined {
  return SETTINGS.get(provider)?.get(attribute);
}

export function locationSettings(provider: string): string[] {
  return LOCATIONS.get(provider) ?? [];
}
