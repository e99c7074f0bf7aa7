import * as v from "valibot";

type Area = "localStorage" | "sessionStorage";

/** What the browser would not store. It lasts until the tab is reloaded. */
const unstored = new Map<string, string>();

/** A small setting. Undefined if there is none, or if it does not fit the schema. */
export function readSetting<Setting>(
  key: string,
  schema: v.GenericSchema<unknown, Setting>,
  area: Area = "localStorage",
): Setting | undefined {
  try {
    const stored = unstored.get(key) ?? window[area].getItem(key);
    return stored === null ? undefined : v.parse(schema, JSON.parse(stored));
  } catch {
    return undefined;
  }
}

export function writeSetting(key: string, setting: unknown, area: Area = "localStorage"): void {
  try {
    window[area].setItem(key, JSON.stringify(setting));
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(setting));
  }
}
