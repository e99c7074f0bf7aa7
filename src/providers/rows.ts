// Builders that keep a table's rows short. A row's source is the provider's page for its type, unless it gives another.
import type { Lookup, Naming, Ownership, OwnershipEffect, Protection, Stale, Stateful, Trigger } from "./knowledge.ts";

/** Google keeps the provider's name in the addresses of these pages. */
const PREFIXED_PAGE = /^google_(?:project|service_account|(?:folder_|project_)?organization_policy)$/;

/** The provider's page for a type. A type that it has dropped needs a `version` that still had it. */
export function docs(type: string, section: "resources" | "data-sources" = "resources", version = "latest"): string {
  const [provider, ...words] = type.split("_");
  const page = PREFIXED_PAGE.test(type) && section === "resources" ? type : words.join("_");
  return `https://registry.terraform.io/providers/hashicorp/${provider}/${version}/docs/${section}/${page}`;
}

/** An issue or pull request in a provider's tracker. */
export function tracker(provider: string, number: number): string {
  return `https://github.com/hashicorp/terraform-provider-${provider}/issues/${number}`;
}

/** Marks a row as confirmed. The page must state the effect, or that the child is a part of the parent. */
export function statedBy(source: string): { source: string; confirmed: true } {
  return { source, confirmed: true };
}

/** The same for an operation in the AWS API reference. `service` is its id and version there: `iam-2010-05-08`. */
export function statedByApi(service: string, operation: string): ReturnType<typeof statedBy> {
  return statedBy(`https://docs.aws.amazon.com/goto/WebAPI/${service}/${operation}`);
}

/** Names written as one string, apart by white space. */
export function names(list: string): string[] {
  return list.match(/\S+/g) ?? [];
}

/** `family("aws_s3_bucket_", "acl policy")` gives `aws_s3_bucket_acl` and `aws_s3_bucket_policy`. */
export function family(prefix: string, endings: string): string[] {
  return names(endings).map((ending) => prefix + ending);
}

/** A `Naming` whose alternatives are written as one string: `{ function_name: "function_name arn" }`. */
type ShortNaming = Readonly<Record<string, string>>;

function naming(short: ShortNaming): Naming {
  return Object.fromEntries(Object.entries(short).map(([attribute, targets]) => [attribute, names(targets)]));
}

type OwnershipBuilder = (
  children: string | readonly string[],
  link: ShortNaming,
  more?: Partial<Pick<Ownership, "source" | "confirmed" | "legacy" | "embedded" | "forcedBy" | "relinks">>,
) => Ownership;

/** The three things that deleting this parent can do to its children. */
export function parent(type: string): Record<"deletes" | "breaks" | "blockedBy", OwnershipBuilder> {
  const builder =
    (effect: OwnershipEffect): OwnershipBuilder =>
    (children, link, more) => ({
      parent: type,
      children: typeof children === "string" ? names(children) : children,
      link: naming(link),
      effect,
      source: docs(type),
      ...more,
    });
  return { deletes: builder("deleted"), breaks: builder("broken"), blockedBy: builder("blocks") };
}

export function anyOf(list: string): Trigger {
  return { anyOf: names(list) };
}

export function anyExcept(list: string): Trigger {
  return { anyExcept: names(list) };
}

export function stale(
  type: string,
  attributes: string,
  trigger: Trigger,
  more?: Partial<Pick<Stale, "source" | "confirmed" | "legacy" | "when">>,
): Stale {
  return { type, attributes: names(attributes), trigger, source: docs(type), ...more };
}

/** Attributes that are named like a version, but that no update changes. */
export function unchanged(type: string, attributes: string): Stale {
  return stale(type, attributes, anyOf(""));
}

export function stateful(type: string, holds: string, ...protections: Protection[]): Stateful {
  return { type, holds, protections, source: docs(type) };
}

export function minor(type: string, holds: string, ...protections: Protection[]): Stateful {
  return { ...stateful(type, holds, ...protections), minor: true };
}

/** A row whose type has left the provider since this version. */
export function retired(row: Stateful, version: string): Stateful {
  return { ...row, source: docs(row.type, "resources", version), legacy: [row.type] };
}

export function lookup(data: string, managed: string, by: ShortNaming, narrowedBy?: ShortNaming): Lookup {
  const row = { data, managed: names(managed), by: naming(by), source: docs(data, "data-sources") };
  return narrowedBy ? { ...row, narrowedBy: naming(narrowedBy) } : row;
}

/** A data source that finds the managed resource of its own type. */
export function ownType(type: string, by: ShortNaming, narrowedBy?: ShortNaming): Lookup {
  return lookup(type, type, by, narrowedBy);
}
