import { concatBytes } from "@noble/hashes/utils.js";
import { localBlockAddress, within } from "../../model/address.ts";
import { lazy, remember } from "../../model/collections.ts";
import { formatMegabytes, LIMITS } from "../../model/limits.ts";
import type { StoredFacts } from "../../model/plan.ts";
import { type Identity, identify, objectKey } from "../identity.ts";
import { checkInstanceCount } from "../instances.ts";
import { parseObject } from "../json/parse.ts";
import type { JsonObject } from "../json/shape.ts";
import { pastLimit } from "../refusals.ts";
import { byObjectKey, type StoredObject } from "../state/stored.ts";
import { v4Objects, v4ResourceObjects, v4ResourceParts } from "../state/v4.ts";
import { decodeText } from "../text.ts";
import { ByteSearch } from "./byte-search.ts";
import type { ZipEntry } from "./zip.ts";

/** A state inside a saved plan. It is several times the size of the rest, so only what is asked for gets parsed. */
export interface PackedState {
  find(identity: Identity): StoredObject | undefined;
  /** Quicker than `find`, since it skips the attributes. */
  factsOf(identity: Identity): StoredFacts | undefined;
  dataSources(): StoredObject[];
  all(): StoredObject[];
}

/** The objects of one resource in one module instance. */
interface Resource {
  isData: boolean;
  objects(): Map<string, StoredObject>;
  /** The same objects, which may lack their attributes. */
  outlines(): Map<string, StoredObject>;
}

/* No string can hold a raw line break, so in the CLI's own layout these mark each resource exactly. */
const RESOURCES = '\n  "resources": [\n    {\n';
const INSTANCES = ',\n      "instances": [';
const RESOURCE_END = "\n    }";
const NEXT_RESOURCE = ",\n    {\n";
const ATTRIBUTES = '\n          "attributes": {\n';
const ATTRIBUTES_END = "\n          }";
const CLOSING_BRACE = new TextEncoder().encode("}");

function resourceAddress({ module, mode, type, name }: Identity): string {
  return within(module, localBlockAddress(mode, type, name));
}

function withoutAttributes(text: string): string {
  const [head, ...instances] = text.split(ATTRIBUTES);
  return [head, ...instances.map((rest) => rest.slice(Math.max(0, rest.indexOf(ATTRIBUTES_END))))].join(ATTRIBUTES);
}

function parseBytes(bytes: Uint8Array, shorten = (text: string): string => text): JsonObject {
  if (bytes.length > LIMITS.fileBytes) {
    throw pastLimit(`its state has a part of more than ${formatMegabytes(LIMITS.fileBytes)} that must be read at once`);
  }
  return parseObject(shorten(decodeText(bytes)));
}

/** Undefined if the state is laid out in any other way. It works on bytes, since a state can be too long for a string. */
function indexByLayout(bytes: Uint8Array): Map<string, Resource> | undefined {
  const search = new ByteSearch(bytes);
  const list = search.indexOf(RESOURCES, 0);
  if (list < 0) return undefined;
  const resources = new Map<string, Resource>();
  for (let start = search.indexOf("{", list); ; ) {
    const instances = search.indexOf(INSTANCES, start);
    const close = search.indexOf(RESOURCE_END, start);
    if (instances < 0 || close < instances) return undefined;
    const end = close + RESOURCE_END.length;
    const whole = bytes.subarray(start, end);
    const identity = identify(
      v4ResourceParts(parseBytes(concatBytes(bytes.subarray(start, instances), CLOSING_BRACE))),
    );
    const objects = lazy(() => byObjectKey(v4ResourceObjects(parseBytes(whole))));
    const outlines = lazy(() => byObjectKey(v4ResourceObjects(parseBytes(whole, withoutAttributes))));
    resources.set(resourceAddress(identity), { isData: identity.mode === "data", objects, outlines });
    checkInstanceCount(resources.size);
    if (!search.startsWith(NEXT_RESOURCE, end)) return search.startsWith("\n  ]", end) ? resources : undefined;
    start = search.indexOf("{", end);
  }
}

function indexByParsing(bytes: Uint8Array): Map<string, Resource> {
  const resources = new Map<string, Resource>();
  for (const object of v4Objects(parseBytes(bytes))) {
    const resource = remember(resources, resourceAddress(object.identity), (): Resource => {
      const objects = lazy(() => new Map());
      return { isData: object.identity.mode === "data", objects, outlines: objects };
    });
    resource.objects().set(objectKey(object.identity), object);
  }
  return resources;
}

export function packedState(entry: ZipEntry | undefined): PackedState {
  const index = lazy((): Map<string, Resource> => {
    const bytes = entry?.unpack(LIMITS.stateBytes);
    return bytes?.length ? (indexByLayout(bytes) ?? indexByParsing(bytes)) : new Map();
  });
  const objectsOf = (resources: Resource[]): StoredObject[] =>
    resources.flatMap(({ objects }) => [...objects().values()]);
  return {
    find: (identity) => index().get(resourceAddress(identity))?.objects().get(objectKey(identity)),
    factsOf: (identity) => index().get(resourceAddress(identity))?.outlines().get(objectKey(identity))?.facts,
    dataSources: () => objectsOf([...index().values()].filter(({ isData }) => isData)),
    all: () => objectsOf([...index().values()]),
  };
}
