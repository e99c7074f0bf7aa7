import type { DeclaredBlock } from "../../language/evaluate/declared-block.ts";
import type { Hop } from "../../language/evaluate/term.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import type { FoundOrigin, Reach } from "../../language/walk.ts";
import type { InstanceKey } from "../../model/address.ts";
import type { CauseKind } from "../../model/cause.ts";
import type { Place } from "../../model/expression.ts";
import type { Link, LinkKind } from "../../model/link.ts";
import type { Path } from "../../model/path.ts";
import type { Evidence } from "../../model/review-parts.ts";
import type { Value } from "../../model/value.ts";
import type { Attribution } from "../trials/attribution.ts";
import type { AttributeDiff } from "./differences.ts";

/** A cause as one root sees it. Roots that name the same `identity` share the cause. */
export interface Naming {
  kind: CauseKind;
  identity: string;
  name: string;
  owner?: string;
  place?: Place;
  /** For a file of YAML or JSON: the way to the value inside it. */
  inFile?: Path;
  /** For an entry of a map: its key, and the name of the map. */
  within?: { key: string } & Pick<Naming, "name" | "inFile">;
  /** The old address, or the other variable file. */
  other?: string;
  /** For an edit: its line. Causes of one `identity` on different lines stay apart. */
  line?: string;
}

/** What is known at the place where a change starts. */
export interface Start {
  /** What the values lead back to. A plan holds no earlier configuration, so any of them may be the edit. */
  origins: FoundOrigin[];
  /** The cause when no origin is a better one. */
  fallback: Naming;
  /** Instances come or go; `all` when a whole block or call does, which may also be because it is new. */
  keys?: "some" | "all";
  /** The key that comes or goes. */
  key?: string;
  /** The old value has nothing in its place. */
  isNew?: boolean;
  before?: Value;
  after?: Value;
  /** The part of the value that differs, such as one item of a list or one piece of a template. */
  part?: { before?: Value; after: Value };
  /** Whose values `before` and `after` are, which decides how they are masked. */
  heldBy?: { resource: ResourceInstance; path: Path };
  sensitive?: boolean;
  /** A guess that an edit seen elsewhere reaches here too. It adds no root to that cause. */
  isSeenElsewhere?: boolean;
  /** The value that differs, or the key that comes or goes, to evaluate again with other edits. */
  diff?: AttributeDiff;
  level?: { declaredBlock: DeclaredBlock; key: InstanceKey };
  /** The data source that returns something new. */
  data?: ResourceInstance;
  /** Set when there is an earlier configuration. */
  attribution?: Attribution;
}

/** A link of the Review, before causes are grouped and values masked. */
export interface Reason extends Pick<Link, "wait" | "waiter" | "hiddenBy" | "edit"> {
  kind: LinkKind;
  to: ResourceInstance;
  into: Path;
  source?: { resources: ResourceInstance[]; path: Path };
  route: Hop[];
  evidence: Evidence;
  start?: Start;
  /** It explains no action, and passes on no cause. */
  aside?: boolean;
}

export function reasonFrom(
  reach: Reach,
  kind: LinkKind,
  to: ResourceInstance,
  into: Path,
  evidence: Evidence = "traced",
): Reason {
  return { kind, to, into, source: { resources: reach.resources, path: reach.path }, route: reach.route, evidence };
}

export function rootReason(to: ResourceInstance, into: Path, start: Start, evidence: Evidence): Reason {
  return { kind: "root", to, into, route: [], evidence, start };
}

export function named(kind: CauseKind, name: string, place?: Place): Naming {
  return { kind, identity: `${kind} ${name}`, name, place };
}

/** A root whose cause the plan itself gives. */
export function statedRoot(to: ResourceInstance, naming: Naming): Reason {
  return rootReason(to, [], { origins: [], fallback: naming }, "stated");
}

/** The link kind for a reach that changes what reads it. */
export function changeKind({ effect }: Reach): LinkKind | undefined {
  return effect === "unknown" || effect === "value" || effect === "keys" ? effect : undefined;
}

export function attributed(reason: Reason, attribution: Attribution): Reason {
  return { ...reason, start: reason.start && { ...reason.start, attribution } };
}
