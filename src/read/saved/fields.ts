/* The field numbers and enumerations of a saved plan's `tfplan` entry. */

export const PLAN = {
  format: 1,
  variables: 2,
  changes: 3,
  outputs: 4,
  targets: 5,
  /** OpenTofu. */
  excludes: 6,
  backend: 13,
  version: 14,
  /** From 1.2. Up to 1.0 it holds provider hashes. */
  relevantAttributes: 15,
  mode: 17,
  drift: 18,
  /** From 1.3. In 1.2 it has another shape. */
  checks: 19,
  errored: 20,
  timestamp: 21,
  applyable: 25,
  complete: 26,
  deferred: 27,
  invocations: 30,
} as const;

export const RESOURCE = {
  /** The first six spell the address up to 1.0. */
  module: 1,
  mode: 2,
  type: 3,
  name: 4,
  stringKey: 5,
  numberKey: 6,
  deposed: 7,
  provider: 8,
  change: 9,
  replacePaths: 11,
  reason: 12,
  address: 13,
  previousAddress: 14,
} as const;
export const LAST_RESOURCE_FIELD = 14;

export const CHANGE = { action: 1, values: 2, sensitiveBefore: 3, sensitiveAfter: 4, importing: 5 } as const;
export const LAST_CHANGE_FIELD = 8;
/** OpenTofu keeps its private fields from here up. */
export const FIRST_PRIVATE_FIELD = 500_000_000;

export const BACKEND = { type: 1, config: 2, workspace: 3 } as const;
export const VALUE = { msgpack: 1 } as const;
export const PATH = { steps: 1 } as const;
export const STEP = { name: 1, key: 2 } as const;
export const VARIABLE = { name: 1, value: 2 } as const;
export const OUTPUT = { name: 1, change: 2, sensitive: 3 } as const;
export const RELEVANT = { address: 1, path: 2 } as const;
export const CHECK = { address: 2, status: 3, instances: 4 } as const;
export const CHECK_INSTANCE = { address: 1, status: 2, messages: 3 } as const;
export const DEFERRED = { why: 1, change: 2, reasonInWhy: 1 } as const;
export const INVOCATION = { address: 1, trigger: 6 } as const;
export const TRIGGER = { address: 1, event: 2 } as const;

export const FORMAT = 3;
export const MODES = ["normal", "destroy", "refresh-only"] as const;
export const CHECK_STATUSES = ["unknown", "pass", "fail", "error"];

/** Action 9 means different things in Terraform and OpenTofu. The number of values shows which. */
export const CREATE_FORGET_OR_OPEN = 9;
export const ACTIONS: Record<number, string[]> = {
  0: ["no-op"],
  1: ["create"],
  2: ["read"],
  3: ["update"],
  5: ["delete"],
  6: ["delete", "create"],
  7: ["create", "delete"],
  8: ["forget"],
  9: ["create", "forget"],
  10: ["forget", "create"],
};

export const REASONS = [
  "",
  "replace_because_tainted",
  "replace_by_request",
  "replace_because_cannot_update",
  "delete_because_no_resource_config",
  "delete_because_wrong_repetition",
  "delete_because_count_index",
  "delete_because_each_key",
  "delete_because_no_module",
  "replace_by_triggers",
  "read_because_config_unknown",
  "read_because_dependency_pending",
  "delete_because_no_move_target",
  "read_because_check_nested",
  "delete_because_enabled_false",
  "forgot_because_lifecycle_destroy_in_state",
  "forgot_because_lifecycle_destroy_in_config",
];

export const DEFERRAL_REASONS = [
  "unknown",
  "instance_count_unknown",
  "resource_config_unknown",
  "provider_config_unknown",
  "absent_prereq",
  "deferred_prereq",
];

export const EVENTS = [
  "",
  "BeforeCreate",
  "AfterCreate",
  "BeforeUpdate",
  "AfterUpdate",
  "BeforeDestroy",
  "AfterDestroy",
];
