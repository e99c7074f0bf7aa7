import { parseAddress } from "../../model/address.ts";
import { lazy, sumOf } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import { formatMegabytes, LIMITS } from "../../model/limits.ts";
import type { Plan } from "../../model/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { isOlder } from "../../model/version.ts";
import { canonicalAddress, identify } from "../identity.ts";
import { joinInstances } from "../instances.ts";
import { damaged, pastLimit } from "../refusals.ts";
import { readSnapshot } from "../source/index.ts";
import { LOCK_FILE } from "../source/lock-file.ts";
import { sourceTextOf } from "../source/module.ts";
import type { StoredObject } from "../state/stored.ts";
import { cliVersion, namesOpenTofu } from "../tool.ts";
import { ChangeReader } from "./changes.ts";
import { driftBetween } from "./drift.ts";
import { BACKEND, FORMAT, MODES, PLAN } from "./fields.ts";
import { Message } from "./protobuf.ts";
import { backendOf, checksOf, invocationsOf, outputsOf, postponedOf, relevantOf, variablesOf } from "./sections.ts";
import { type PackedState, packedState } from "./state.ts";
import { type ZipEntry, zipEntries } from "./zip.ts";

type Entries = Map<string, ZipEntry>;
type Header = Pick<Plan, "tool" | "version" | "mode" | "errored" | "complete" | "targets" | "excludes">;

/** Reads the file that `plan -out` writes. */
export async function readSavedPlan(name: string, bytes: Uint8Array): Promise<Plan> {
  const entries = zipEntries(bytes);
  const plan = planMessage(entries.get("tfplan")?.unpack());
  const header = headerOf(plan, entries);
  const { configuration, problems } = await readSnapshot(snapshotOf(entries));
  const lockFile = lockFileOf(entries);
  const state = packedState(entries.get("tfstate"));
  const previous = packedState(entries.get("tfstate-prev"));
  const reader = new ChangeReader(state);
  const since = (version: string): boolean => !isOlder(header.version, version);
  const drift = since("1.1") ? reader.resourceChanges(plan.repeated(PLAN.drift)) : driftBetween(previous, state);
  const unlisted = unlistedObjects(header, state, problems.length > 0 || hasDataBlocks(configuration));
  return {
    name,
    input: "saved-plan",
    ...header,
    plannedAt: plan.text(PLAN.timestamp) || undefined,
    instances: joinInstances(reader.resourceChanges(plan.repeated(PLAN.changes)), drift, unlisted),
    outputs: outputsOf(plan, reader),
    checks: since("1.3") ? checksOf(plan) : [],
    postponed: header.tool === "terraform" ? postponedOf(plan) : [],
    invocations: header.tool === "terraform" ? invocationsOf(plan) : [],
    variables: variablesOf(plan, reader),
    configuration,
    lockFile: () => lockFile,
    lineage: lazy(() => lineageIn(entries.get("tfstate"))),
    workspace: plan.message(PLAN.backend).text(BACKEND.workspace) || undefined,
    backend: backendOf(plan, reader),
    relevantAttributes: since("1.2") ? relevantOf(plan, reader) : undefined,
    problems,
    ...stateLookups(state, previous),
  };
}

function stateLookups(
  state: PackedState,
  previous: PackedState,
): Pick<Plan, "stored" | "previouslyStored" | "previousResult"> {
  return {
    previouslyStored: (instance) => previous.factsOf(instance) ?? state.factsOf(instance),
    stored: state.factsOf,
    previousResult: (address) =>
      parseAddress(address)?.resource ? previous.find(identify({ address }))?.values() : undefined,
  };
}

function planMessage(bytes: Uint8Array | undefined): Message {
  if (!bytes) throw damaged("this saved plan lacks its list of changes");
  const plan = new Message(bytes);
  if (!plan.has(PLAN.format)) throw damaged("this saved plan does not state its format");
  if (plan.number(PLAN.format) !== FORMAT || plan.number(PLAN.mode) >= MODES.length) {
    throw new Refusal(
      "This saved plan is in a format that whyplan does not know.",
      "Print it as JSON with the CLI that made it, and open that.",
      ["terraform show -json plan.tfplan > plan.json"],
    );
  }
  return plan;
}

function lineageIn(state: ZipEntry | undefined): string | undefined {
  const head = state?.unpack(LIMITS.stateBytes).subarray(0, 500);
  return head && /"lineage":\s*"([^"]+)"/.exec(sourceTextOf(head))?.[1];
}

function lockFileOf(entries: Entries): string | undefined {
  const lock = entries.get(LOCK_FILE);
  return lock && lock.size <= LIMITS.sourceFileBytes ? sourceTextOf(lock.unpack()) : undefined;
}

function toolOf(plan: Message, entries: Entries): Plan["tool"] {
  if (plan.has(PLAN.applyable) || plan.has(PLAN.complete)) return "terraform";
  const text = lockFileOf(entries) ?? "";
  return text.includes("tofu init") || namesOpenTofu(text) ? "opentofu" : "terraform";
}

function headerOf(plan: Message, entries: Entries): Header {
  const tool = toolOf(plan, entries);
  const version = cliVersion(plan.text(PLAN.version));
  const statesComplete = tool === "terraform" && !isOlder(version, "1.8");
  return {
    tool,
    version,
    mode: MODES[plan.number(PLAN.mode)] ?? "normal",
    errored: plan.number(PLAN.errored) !== 0,
    complete: statesComplete ? plan.number(PLAN.complete) !== 0 : undefined,
    targets: plan.texts(PLAN.targets).map(canonicalAddress),
    excludes: plan.texts(PLAN.excludes).map(canonicalAddress),
  };
}

function snapshotOf(entries: Entries): Map<string, Uint8Array> {
  const files = [...entries].filter(([path]) => path.startsWith("tfconfig/"));
  if (sumOf(files, ([, entry]) => entry.size) > LIMITS.snapshotBytes) {
    throw pastLimit(`its source files come to more than ${formatMegabytes(LIMITS.snapshotBytes)}`);
  }
  return new Map(files.map(([path, entry]) => [path, entry.unpack()]));
}

function hasDataBlocks(root: ModuleConfiguration): boolean {
  const modules = new Set([root]);
  for (const module of modules) {
    if ([...module.resources.values()].some((block) => block.mode === "data")) return true;
    for (const call of module.calls.values()) modules.add(call.module);
  }
  return false;
}

/** What the state may hold beyond the plan's changes. A whole plan lists every managed object. */
function unlistedObjects(header: Header, state: PackedState, mayReadData: boolean): StoredObject[] {
  const targeted = Boolean(header.targets?.length || header.excludes?.length);
  if (targeted || header.errored || header.complete === false || header.mode === "refresh-only") return state.all();
  return mayReadData ? state.dataSources() : [];
}
