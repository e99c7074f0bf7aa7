// The shape of the provider tables. Attribute names are dotted and hold no list indexes: `metadata.namespace`.
import type { Guard, Outcome } from "../model/protection.ts";

export type Scalar = string | number | boolean;

interface Row {
  /** A page that backs the row. */
  readonly source: string;
  /** The row's types or attributes that only older provider versions have. The schema check skips them. */
  readonly legacy?: readonly string[];
}

interface EffectRow extends Row {
  /** `source` was read, and states the effect. Without this, the row raises a warning at most, worded as "may". */
  readonly confirmed?: true;
}

/**
 * How one object names another: each attribute of the first, with the attributes of the second whose value it may
 * hold. Every entry has to match. An attribute that is a list matches when one of its elements does.
 */
export type Naming = Readonly<Record<string, readonly string[]>>;

/** What the delete of a parent does to a child that Terraform leaves in place. */
export type OwnershipEffect =
  /** The cloud or the provider deletes the child too. */
  | "deleted"
  /** The child survives, but stops working. */
  | "broken"
  /** The parent cannot be deleted while the child exists. */
  | "blocks";

export interface Ownership extends EffectRow {
  readonly parent: string;
  readonly children: readonly string[];
  /** How a child names its parent. A child that merely mentions the parent elsewhere is not owned by it. */
  readonly link: Naming;
  readonly effect: OwnershipEffect;
  /** The parent's name is only a part of the link's value, as in `service/CLUSTER/NAME`. */
  readonly embedded?: true;
  /** The state may hold a path that ends in the parent's name, as in `b/NAME` or `projects/P/topics/NAME`. */
  readonly byPath?: true;
  /** A boolean of the parent that, when true, turns `blocks` into `deleted`. */
  readonly forcedBy?: string;
  /** An in-place update that gives the link a different value attaches the child to the new parent, so all is well. */
  readonly relinks?: true;
}

/** Which changed arguments count. A name covers everything beneath it. Computed attributes never count. */
export type Trigger = { readonly anyOf: readonly string[] } | { readonly anyExcept: readonly string[] };

/**
 * Computed attributes that an in-place update changes. A row says what the cloud does, whatever the provider version:
 * the plan is stale only if it keeps the attribute known and unchanged.
 */
export interface Stale extends EffectRow {
  readonly type: string;
  readonly attributes: readonly string[];
  readonly trigger: Trigger;
  /** The row holds only while a planned value is this one. `set` means anything but null, "" or an empty list. */
  readonly when?: { readonly attribute: string; readonly is: Scalar | "set" };
}

/** Read from the values before the change, since those are what a delete goes by. */
export interface Protection {
  readonly attribute: string;
  readonly guard: Guard;
  /** The first case that lists the value applies. `null` also stands for an absent attribute and for "". */
  readonly cases: readonly { readonly values: readonly (Scalar | null)[]; readonly outcome: Outcome }[];
  /** For any other value. Without it, there is nothing to say. */
  readonly otherwise?: Outcome;
  /** For any value but `null`, in place of `cases`. */
  readonly whenSet?: Outcome;
  /** An argument without which the provider refuses the delete, where the outcome would be `recoverable`. */
  readonly needs?: string;
  /** `attribute` is in this block of the provider's `features`, and not in the resource. */
  readonly feature?: string;
  /** A boolean that, when true, makes the provider turn this protection off before the delete. */
  readonly unless?: string;
}

export interface Stateful extends Row {
  readonly type: string;
  /** What is lost, in plain words: "a queue and its messages". */
  readonly holds: string;
  /** The loss is often intended or cheap, as with logs and caches, so it deserves a lower severity. */
  readonly minor?: true;
  readonly protections: readonly Protection[];
}

/** One way in which a data source finds a managed object. A data source may have several rows. */
export interface Lookup extends Row {
  readonly data: string;
  readonly managed: readonly string[];
  /** The data source's arguments, with the managed attributes that they may equal. */
  readonly by: Naming;
  /** Arguments that narrow the search: each has to match only where both sides have a value. */
  readonly narrowedBy?: Naming;
}

export interface ProviderKnowledge {
  readonly ownership: readonly Ownership[];
  readonly stale: readonly Stale[];
  readonly stateful: readonly Stateful[];
  readonly lookups: readonly Lookup[];
}
