import generated from "./sensitive.generated.json" with { type: "json" };

const pathsByType: ReadonlyMap<string, readonly (readonly string[])[]> = new Map(
  Object.entries<string[]>(generated.attributes).map(([type, names]) => [type, names.map((name) => name.split("."))]),
);

/**
 * The attributes that the provider's schema declares sensitive or write-only. A path holds attribute and block names
 * only, so it stands for every element of the lists, sets and maps on its way, and for all that lies beneath its end.
 */
export function schemaSensitivePaths(
  mode: "managed" | "data" | "ephemeral",
  type: string,
): readonly (readonly string[])[] {
  return pathsByType.get(mode === "managed" ? type : `${mode}.${type}`) ?? [];
}

/** Whether the table covers a provider, by its type. The one that is built into Terraform has no sensitive attribute. */
export function hasSchemaFacts(provider: string): boolean {
  return provider === "terraform" || Object.hasOwn(generated.providers, provider);
}
