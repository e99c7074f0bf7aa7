import type { Traversal } from "./expression.ts";
import type { Path } from "./path.ts";

/** What a traversal names in its module, as Terraform's `addrs.Reference` does. */
export interface Reference {
  /** `context` is `path`, `terraform`, `each`, `count` or `self`. A name that a loop binds reads as a `resource`. */
  kind: "variable" | "local" | "module" | "resource" | "action" | "context";
  /** As it is spelled: `var.size`, `module.db`, `aws_vpc.main`, `data.aws_region.here`, `path.module`. */
  address: string;
  /** The last part of the address. */
  name: string;
  /** The steps after the address. */
  rest: Path;
}

const KINDS = new Map<string, Reference["kind"]>([
  ["var", "variable"],
  ["local", "local"],
  ["module", "module"],
  ["action", "action"],
  ...["path", "terraform", "tofu", "each", "count", "self"].map((root) => [root, "context"] as const),
]);
const HAS_TYPE = new Set(["data", "ephemeral", "action"]);
const references = new WeakMap<Traversal, Reference>();

export function referenceOf(traversal: Traversal): Reference {
  const known = references.get(traversal);
  if (known) return known;
  const { root, steps } = traversal;
  const length = HAS_TYPE.has(root) ? 2 : 1;
  const reference = {
    kind: KINDS.get(root) ?? "resource",
    address: [root, ...steps.slice(0, length)].join("."),
    name: String(steps[length - 1] ?? ""),
    rest: steps.slice(length),
  };
  references.set(traversal, reference);
  return reference;
}
