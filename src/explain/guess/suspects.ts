import { type Origin, placeOf, positionOf, type Site } from "../../language/evaluate/origin.ts";
import { within } from "../../model/address.ts";
import { remember } from "../../model/collections.ts";
import { formatPath, type Path } from "../../model/path.ts";
import type { Naming } from "../reasons/reason.ts";
import { scopeOf } from "../trace/existence.ts";

/** A part of a named expression, as a cause would be named after it. */
export interface Suspect extends Naming {
  /** Like `identity`, but it tells the items of one list apart. */
  exact: string;
  /** The identities of the collections around it, the nearest first. */
  enclosing: string[];
  /** From its site's name on. */
  path: Path;
  inline?: boolean;
}

export function suspectAt(site: Site, inner: Path): Suspect {
  const written = [...site.name, ...inner];
  const whole = site.file ? written : (site.module.publicPath?.(written, site.block) ?? written);
  // The items of a list of scalars shift when one is added or removed, so the list is what was edited.
  const path = typeof whole.at(-1) === "number" ? whole.slice(0, -1) : whole;
  const scope = site.file ? `file ${site.file}` : `${scopeOf(site.module)} ${site.block ?? ""}`;
  const identityOf = (steps: Path): string => `${scope} ${formatPath(steps)}`.trimEnd();
  const enclosing = path
    .map((_, length) => identityOf(path.slice(0, length)))
    .slice(site.name.length)
    .reverse();
  const common = { identity: identityOf(path), exact: identityOf(whole), enclosing, path: whole };
  const [key, outer] = [whole.length > site.name.length ? whole.at(-1) : undefined, whole.slice(0, -1)];
  const inMap =
    typeof key === "string"
      ? { key, ...(site.file ? { name: site.file, inFile: outer } : { name: formatPath(outer) }) }
      : undefined;
  if (site.file) return { ...common, kind: "file", name: site.file, inFile: path, within: inMap };
  const owner = (site.block ? within(site.module.address, site.block) : site.module.address) || undefined;
  return { ...common, kind: "value", name: formatPath(path), owner, within: inMap };
}

const suspects = new WeakMap<Origin, Suspect>();

function describe(origin: Origin): Suspect {
  const { site, kind, label } = origin;
  const { path, inline } = positionOf(origin);
  const suspect = { ...suspectAt(site, path), place: placeOf(origin), inline };
  if (kind === "function") return { ...suspect, kind, name: label ?? suspect.name };
  if (kind !== "file") return suspect;
  const identity = label ? `file ${label}` : suspect.identity;
  return { ...suspect, kind, identity, exact: identity, name: label ?? suspect.name, inline: false };
}

export function suspectOf(origin: Origin): Suspect {
  return remember(suspects, origin, () => describe(origin));
}
