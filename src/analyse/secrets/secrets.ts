import { blockOf } from "../../model/address.ts";
import { remember, unique } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Change } from "../../model/plan.ts";
import { childOf, isFields, type Value } from "../../model/value.ts";
import type { Estate, Subject } from "../estate.ts";
import { schemaSensitivePaths } from "../providers/sensitive.ts";
import { instanceKeysOf } from "./addresses.ts";
import { copyOf } from "./copies.ts";
import { credentialsIn, isSecretName, mayBeSecret } from "./credentials.ts";
import { Places } from "./places.ts";
import { Scrubber } from "./scrubber.ts";

const DIGEST_NAME = /^id$|md5|sha\d|hash$|etag|checksum|crc32/;
const DIGEST = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128}|[\w+/]{6,86}={1,2})$/;

function sidesOf({ instance }: Subject): Change[] {
  return instance.drift ? [instance, instance.drift] : [instance];
}

export function valuesOf(subject: Subject): Value[] {
  return unique(sidesOf(subject).flatMap(({ before, after }) => [before, after]));
}

/** What is sensitive in one plan: by its place in a value, and by its text. */
export class Secrets {
  readonly scrubber: Scrubber;
  /** Blocks with sensitive places that the plan does not mark, so that Terraform does not pass the marks on. */
  readonly unmarkedBlocks = new Set<string>();
  private readonly byBlock = new Map<string, Places>();

  constructor(estate: Estate) {
    this.scrubber = new Scrubber(instanceKeysOf(estate));
    for (const subject of estate.subjects) this.addPlanMarks(subject);
    for (const [subject] of estate.byBlock.values()) if (subject) this.addSchemaMarks(subject);
    this.addSensitiveResults(estate);
    for (const subject of estate.subjects) {
      this.collectMarked(subject);
      for (const value of valuesOf(subject)) this.collectUnmarked(value, "");
    }
  }

  placesOf(block: string): Places {
    return remember(this.byBlock, block, () => new Places());
  }

  /** Whether the value at a path is a secret or holds one. */
  touches(subject: Subject, path: Path): boolean {
    return this.placesOf(subject.block).at(path)?.isEmpty === false;
  }

  markValue(subject: Subject, path: Path): void {
    this.mark(subject, path);
    this.unmarkedBlocks.add(subject.block);
    this.collectMarked(subject);
  }

  collectUnmarked(value: Value | undefined, name: string): void {
    if (typeof value === "string") {
      if (isSecretName(name) && mayBeSecret(value)) this.scrubber.add(value);
      else for (const credential of credentialsIn(value)) this.scrubber.add(credential);
    } else if (Array.isArray(value)) {
      for (const item of value) this.collectUnmarked(item, name);
    } else if (isFields(value)) {
      for (const key in value) this.collectUnmarked(value[key], nameOfField(value, key));
    }
  }

  private mark({ block, instance }: Subject, path: Path): void {
    this.placesOf(block).add(path);
    const copy = copyOf(instance.type, path[0]);
    if (!copy) return;
    this.placesOf(block).add([copy, ...path.slice(1)]);
    this.unmarkedBlocks.add(block);
  }

  /** A mark holds for both sides and for every instance of the block, but says nothing of other blocks. */
  private addPlanMarks(subject: Subject): void {
    for (const { sensitiveBefore, sensitiveAfter } of sidesOf(subject)) {
      for (const path of [...sensitiveBefore, ...sensitiveAfter]) this.mark(subject, path);
    }
  }

  private addSensitiveResults({ plan, byBlock }: Estate): void {
    for (const { address, path } of plan.sensitiveResults ?? []) {
      const block = blockOf(address);
      if (byBlock.has(block)) this.unmarkedBlocks.add(block);
      this.placesOf(block).add(path);
    }
  }

  private addSchemaMarks(subject: Subject): void {
    const { mode, type } = subject.instance;
    const places = this.placesOf(subject.block);
    for (const path of schemaSensitivePaths(mode, type)) {
      const isNew = places.reach(path) === undefined;
      places.add(path);
      if (isNew && valuesOf(subject).some((value) => childOf(value, path[0] ?? "")))
        this.unmarkedBlocks.add(subject.block);
    }
  }

  private collectMarked(subject: Subject): void {
    const places = this.placesOf(subject.block);
    if (places.isEmpty) return;
    for (const value of valuesOf(subject)) {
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

/** In `{ name = "DB_PASSWORD", value = "…" }` it is the name that says what the value is. */
export function nameOfField(fields: Record<string, Value>, key: string): string {
  const label = key === "value" ? (childOf(fields, "name") ?? childOf(fields, "key")) : undefined;
  return typeof label === "string" ? label : key;
}
