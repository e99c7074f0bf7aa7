import { latin1toString } from "@exodus/bytes/single-byte.js";
import type { Path } from "../../model/path.ts";
import type { Value } from "../../model/value.ts";
import { actionOf, type ChangeSource, createsFirst } from "../change.ts";
import { canonicalAddress, type Identity, identify } from "../identity.ts";
import { checkInstanceCount, type ResourceChange } from "../instances.ts";
import { sortPaths, toPath } from "../values.ts";
import { applyExample } from "./decimals.ts";
import {
  ACTIONS,
  CHANGE,
  CREATE_FORGET_OR_OPEN,
  FIRST_PRIVATE_FIELD,
  LAST_CHANGE_FIELD,
  LAST_RESOURCE_FIELD,
  PATH,
  REASONS,
  RESOURCE,
  STEP,
  VALUE,
} from "./fields.ts";
import { unpackValue } from "./msgpack.ts";
import { Message } from "./protobuf.ts";
import type { PackedState } from "./state.ts";

function actionsOf(change: Message): string[] {
  const number = change.number(CHANGE.action);
  if (number === CREATE_FORGET_OR_OPEN && change.repeated(CHANGE.values).length < 2) return ["open"];
  return ACTIONS[number] ?? [`action ${number}`];
}

function identityOf(entry: Message): Identity {
  const deposed = entry.text(RESOURCE.deposed);
  const provider = entry.text(RESOURCE.provider);
  if (entry.has(RESOURCE.address)) return identify({ address: entry.text(RESOURCE.address), deposed, provider });
  const numberKey = entry.has(RESOURCE.numberKey) ? entry.number(RESOURCE.numberKey) : undefined;
  return identify({
    module: entry.text(RESOURCE.module),
    mode: entry.number(RESOURCE.mode) === 1 ? "data" : "managed",
    type: entry.text(RESOURCE.type),
    name: entry.text(RESOURCE.name),
    key: entry.has(RESOURCE.stringKey) ? entry.text(RESOURCE.stringKey) : numberKey,
    deposed,
    provider,
  });
}

/** A saved plan has numbers for field names. */
function fieldsPast(message: Message, last: number, what: string): string[] {
  const unknown = message.fields.filter((field) => field > last && field < FIRST_PRIVATE_FIELD);
  return unknown.map((field) => `${what} field ${field}`);
}

function msgpackIn(value: Uint8Array = new Uint8Array()): Uint8Array {
  return new Message(value).bytes(VALUE.msgpack);
}

/** Reads the changes, values and paths of one saved plan. */
export class ChangeReader {
  readonly #state: PackedState;

  constructor(state: PackedState) {
    this.#state = state;
  }

  /** `owner` is the object whose stored values can tell a number from a string. */
  value(message: Uint8Array | undefined, owner?: Identity): Value {
    const bytes = msgpackIn(message);
    if (!bytes.length) return null;
    const { value, doubtful } = unpackValue(bytes);
    return doubtful && owner ? applyExample(value, this.#state.find(owner)?.values()) : value;
  }

  path(path: Message): Path {
    const steps = path.messages(PATH.steps);
    return toPath(steps.map((step) => (step.has(STEP.key) ? this.value(step.bytes(STEP.key)) : step.text(STEP.name))));
  }

  #paths(messages: Uint8Array[]): Path[] {
    return sortPaths(messages.map((bytes) => this.path(new Message(bytes))));
  }

  change(change: Message, owner?: Identity): ChangeSource {
    const action = actionOf(actionsOf(change));
    const values = change.repeated(CHANGE.values);
    // A create has only its after value, and a delete only its before.
    const [before, after] = action === "create" && values.length === 1 ? [undefined, values[0]] : values;
    const sensitiveBefore = change.repeated(CHANGE.sensitiveBefore);
    const sensitiveAfter = change.repeated(CHANGE.sensitiveAfter);
    return {
      action,
      before: () => this.value(before, owner),
      after: () => this.value(action === "no-op" ? before : after, before && owner),
      sensitiveBefore: () => this.#paths(sensitiveBefore),
      sensitiveAfter: () => this.#paths(sensitiveAfter),
      undecoded: () => latin1toString(msgpackIn(before)),
    };
  }

  resourceChanges(entries: Uint8Array[]): ResourceChange[] {
    checkInstanceCount(entries.length);
    return entries.map((bytes) => this.#resourceChange(new Message(bytes)));
  }

  #resourceChange(entry: Message): ResourceChange {
    const identity = identityOf(entry);
    const change = entry.message(RESOURCE.change);
    const previous = canonicalAddress(entry.text(RESOURCE.previousAddress));
    const reason = entry.number(RESOURCE.reason);
    const unknownFields = new Set([
      ...fieldsPast(entry, LAST_RESOURCE_FIELD, "resource"),
      ...fieldsPast(change, LAST_CHANGE_FIELD, "change"),
    ]);
    return {
      identity,
      change: this.change(change, identity),
      details: {
        createsFirst: createsFirst(actionsOf(change)),
        reason: (REASONS[reason] ?? `reason ${reason}`) || undefined,
        replacePaths: this.#paths(entry.repeated(RESOURCE.replacePaths)),
        movedFrom: previous && previous !== identity.address ? previous : undefined,
        imported: change.has(CHANGE.importing) || undefined,
        unknownFields: unknownFields.size > 0 ? [...unknownFields] : undefined,
      },
    };
  }
}
