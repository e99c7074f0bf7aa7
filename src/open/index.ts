import { combine, type Opened } from "./combine.ts";
import { asRefusal } from "./input.ts";

export type { Opened } from "./combine.ts";
export type { Input, Inputs, OpenOptions } from "./input.ts";
export { openInputs } from "./inputs.ts";
export { type OpenedSet, openFiles, openSet } from "./set/index.ts";

/** Opens a link's fragment, or else the review that a page holds. Undefined when there is neither. */
export async function openFragment(hash: string, embedded?: string): Promise<Opened | undefined> {
  try {
    const { readFragment } = await import("../share/link.ts");
    const shared = await readFragment(hash, embedded);
    return shared && combine([{ ...shared, plans: [] }]);
  } catch (error) {
    throw asRefusal(error);
  }
}
