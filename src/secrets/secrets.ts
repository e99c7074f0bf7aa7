import type { ModuleTree, ResourceInstance } from "../language/module-tree.ts";
import { blockOf } from "../model/address.ts";
import { remember, unique } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import type { Change } from "../model/plan.ts";
import { childOf, isFields, type Value } from "../model/value.ts";
import { copyOf } from "../providers/copies.ts";
import { schemaSensitivePaths } from "../providers/sensitive.ts";
import { instanceKeysOf } from "./addresses.ts";
import { credentialsIn, isSecretName, mayBeSecret, mayHoldCredential, namesSecrets } from "./credentials.ts";
import { Places } from "./places.ts";
import { ReadOutputs } from "./remote-states.ts";
import { Scrubber } from "./scrubber.ts";

const DIGEST_NAME = /^id$|md5|sha\d|hash$|etag|checksum|crc32/;
const DIGEST = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128}|[\w+/]{6,86}={1,2})$/;

function sidesOf({ instance }: ResourceInstance): Change[] {
  return instance.drift ? [instance, instance.drift] : [instance];
}

export function valuesOf(resource: ResourceInstance): Value[] {
  return unique(sidesOf(resource).flatMap(({ before, after }) => [before, after]));
}

/** What is named or shaped like a secret. */
function unmarkedIn(value: Value | undefined, name: string, found: string[] = []): string[] {
  if (typeof value === "string") {
    if (isSecretName(name) && mayBeSecret(value)) found.push(value);
    else for (const credential of credentialsIn(value)) found.push(credential);
  } else if (Array.isArray(value)) {
    for (const item of value) unmarkedIn(item, name, found);
  } else if (isFields(value)) {
    const outerName = nameForAll(name);
    for (const key in value) unmarkedIn(value[key], nameOfField(value, key, outerName), found);
  }
  return found;
}

const NONE: string[] = [];
/** Each prediction has most of the real plan's objects again. */
const unmarked = new WeakMap<Change, string[]>();

function unmarkedOf(resource: ResourceInstance): string[] {
  const { instance } = resource;
  return remember(unmarked, instance, () => {
    // Decoding every unchanged object would take much of the time, so the file's own text is searched first.
    const text = instance.drift ? undefined : instance.undecoded?.();
    return text !== undefined && !mayHoldCredential(text) ? NONE : unmarkedIn(valuesOf(resource), "");
  });
}

/** What is sensitive in one plan: by its place in a value, and by its text. */
export class Secrets {
  readonly scrubber: Scrubber;
  readonly readOutputs: ReadOutputs;
  /** Blocks with sensitive places that the plan does not mark, so that Terraform does not pass the marks on. */
  readonly unmarkedBlocks = new Set<string>();
  private readonly byBlock = new Map<string, Places>();

  constructor(tree: ModuleTree) {
    this.scrubber = new Scrubber(instanceKeysOf(tree));
    this.readOutputs = new ReadOutputs(tree.plan.configuration);
    for (const resource of tree.resources) this.addPlanMarks(resource);
    for (const [resource] of tree.byBlock.values()) if (resource) this.addSchemaMarks(resource);
    this.addSensitiveResults(tree);
    for (const resource of tree.resources) {
      this.collectMarked(resource);
      for (const secret of unmarkedOf(resource)) this.scrubber.add(secret);
    }
  }

  placesOf(block: string): Places {
    return remember(this.byBlock, block, () => new Places());
  }

  /** Whether the value at a path is a secret or holds one. */
  touches(resource: ResourceInstance, path: Path): boolean {
    return this.placesOf(resource.block).at(path)?.isEmpty === false;
  }

  markValue(resource: ResourceInstance, path: Path): void {
    this.mark(resource, path);
    this.unmarkedBlocks.add(resource.block);
    this.collectMarked(resource);
  }

  collectUnmarked(value: Value | undefined, name: string): void {
    this.scrubber.add(unmarkedIn(value, name));
  }

  private mark({ block, instance }: ResourceInstance, path: Path): void {
    this.placesOf(block).add(path);
    const copy = copyOf(instance.type, path[0]);
    if (!copy) return;
    this.placesOf(block).add([copy, ...path.slice(1)]);
    this.unmarkedBlocks.add(block);
  }

  /** A mark holds for both sides and for every instance of the block, but says nothing of other blocks. */
  private addPlanMarks(resource: ResourceInstance): void {
    for (const { sensitiveBefore, sensitiveAfter } of sidesOf(resource)) {
      for (const path of sensitiveBefore) this.mark(resource, path);
      for (const path of sensitiveAfter) this.mark(resource, path);
    }
  }

  private addSensitiveResults({ plan, byBlock }: ModuleTree): void {
    for (const { address, path } of plan.sensitiveResults ?? []) {
      const block = blockOf(address);
      if (byBlock.has(block)) this.unmarkedBlocks.add(block);
      this.placesOf(block).add(path);
    }
  }

  private addSchemaMarks(resource: ResourceInstance): void {
    const { mode, type } = resource.instance;
    const places = this.placesOf(resource.block);
    for (const path of schemaSensitivePaths(mode, type)) {
      const isNew = places.reach(path) === undefined;
      places.add(path);
      if (isNew && valuesOf(resource).some((value) => childOf(value, path[0] ?? "")))
        this.unmarkedBlocks.add(resource.block);
    }
  }

  private collectMarked(resource: ResourceInstance): void {
    const places = this.placesOf(resource.block);
    if (places.isEmpty) return;
    for (const value of valuesOf(resource)) {
      const found = places.find(value);
      for (const secret of found) this.scrubber.add(secret.value);
      if (found.some(({ path }) => /content|source/.test(String(path[0]))) && isFields(value))
        this.collectDigests(places, value);
    }
  }

  /** A digest of secret content lets anyone test a guess, whichever bytes the provider took it of. */
  private collectDigests(places: Places, values: Record<string, Value>): void {
    for (const [name, value] of Object.entries(values)) {
      if (typeof value !== "string" || !DIGEST_NAME.test(name) || !DIGEST.test(value)) continue;
      places.add([name]);
      this.scrubber.add(value);
    }
  }
}

/** The name of a map, if that stands for each of its texts, as `passwords` does. */
export const nameForAll = (name: string): string | undefined => (namesSecrets(name) ? name : undefined);

/** In `{ name = "DB_PASSWORD", value = "…" }` it is the name that says what the value is. */
export function nameOfField(fields: Record<string, Value>, key: string, outerName: string | undefined): string {
  if (outerName && typeof fields[key] === "string") return outerName;
  const label = key === "value" ? (childOf(fields, "name") ?? childOf(fields, "key")) : undefined;
  return typeof label === "string" ? label : key;
}
