import { localBlockAddress, within } from "../../model/address.ts";
import { lazy, remember } from "../../model/collections.ts";
import { type Identity, identify, objectKey } from "../identity.ts";
import { checkInstanceCount } from "../instances.ts";
import { parseObject } from "../json/parse.ts";
import { byObjectKey, type StoredObject } from "../state/stored.ts";
import { v4Objects, v4ResourceObjects, v4ResourceParts } from "../state/v4.ts";
import { decodeText } from "../text.ts";
import type { ZipEntry } from "./zip.ts";

/** A state inside a saved plan. It is several times the size of the rest, so only what is asked for gets parsed. */
export interface PackedState {
  find(identity: Identity): StoredObject | undefined;
  dataSources(): StoredObject[];
  all(): StoredObject[];
}

/** The objects of one resource in one module instance. */
interface Resource {
  isData: boolean;
  objects(): Map<string, StoredObject>;
}

/* No string can hold a raw line break, so in the CLI's own layout these mark each resource exactly. */
const RESOURCES = '\n  "resources": [\n    {\n';
const INSTANCES = ',\n      "instances": [';
const RESOURCE_END = "\n    }";
const NEXT_RESOURCE = ",\n    {\n";

function resourceAddress({ module, mode, type, name }: Identity): string {
  return within(module, localBlockAddress(mode, type, name));
}

/** Undefined if the text is laid out in any other way. */
function indexByLayout(text: string): Map<string, Resource> | undefined {
  const list = text.indexOf(RESOURCES);
  if (list < 0) return undefined;
  const resources = new Map<string, Resource>();
  for (let start = text.indexOf("{", list); ; ) {
    const instances = text.indexOf(INSTANCES, start);
    const close = text.indexOf(RESOURCE_END, start);
    if (instances < 0 || close < instances) return undefined;
    const end = close + RESOURCE_END.length;
    const whole = text.slice(start, end);
    const identity = identify(v4ResourceParts(parseObject(`${text.slice(start, instances)}}`)));
    const objects = lazy(() => byObjectKey(v4ResourceObjects(parseObject(whole))));
    resources.set(resourceAddress(identity), { isData: identity.mode === "data", objects });
    checkInstanceCount(resources.size);
    if (!text.startsWith(NEXT_RESOURCE, end)) return text.startsWith("\n  ]", end) ? resources : undefined;
    start = text.indexOf("{", end);
  }
}

function indexByParsing(text: string): Map<string, Resource> {
  const resources = new Map<string, Resource>();
  for (const object of v4Objects(parseObject(text))) {
    const resource = remember(resources, resourceAddress(object.identity), () => ({
      isData: object.identity.mode === "data",
      objects: lazy(() => new Map()),
    }));
    resource.objects().set(objectKey(object.identity), object);
  }
  return resources;
}

export function packedState(entry: ZipEntry | undefined): PackedState {
  const index = lazy((): Map<string, Resource> => {
    const text = entry ? decodeText(entry.unpack()) : "";
    return text === "" ? new Map() : (indexByLayout(text) ?? indexByParsing(text));
  });
  const objectsOf = (resources: Resource[]): StoredObject[] =>
    resources.flatMap(({ objects }) => [...objects().values()]);
  return {
    find: (identity) => index().get(resourceAddress(identity))?.objects().get(objectKey(identity)),
    dataSources: () => objectsOf([...index().values()].filter(({ isData }) => isData)),
    all: () => objectsOf([...index().values()]),
  };
}
