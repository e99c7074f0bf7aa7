import { NOT_SHOWN } from "../../model/not-shown.ts";
import type { PlannedInstance } from "../../model/plan.ts";
import { unchanged, wholly } from "../change.ts";
import { identify } from "../identity.ts";
import { type ResourceChange, toInstance } from "../instances.ts";

/** An object that exists and does not change, of which a printed plan shows nothing but perhaps its id. */
export function unprintedObject(address: string, id?: string): ResourceChange {
  const values = { ...(id !== undefined && { id }), [NOT_SHOWN]: "unchanged attributes" };
  return {
    identity: identify({ address }),
    change: unchanged(() => values, wholly(false)),
    details: { replacePaths: [] },
  };
}

/** The same for one that only the source tells of. As in any plan, a data source that was read is not among the planned. */
export function unprintedInstance(address: string): PlannedInstance {
  const object = unprintedObject(address);
  return toInstance(object, object.identity.mode === "managed");
}
