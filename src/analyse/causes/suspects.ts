import { within } from "../../model/address.ts";
import { remember } from "../../model/collections.ts";
import { formatPath, type Path } from "../../model/path.ts";
import { type Origin, placeOf, positionOf } from "../evaluate/origin.ts";
import { scopeOf } from "../trace/existence.ts";
import type { Naming } from "../trace/reason.ts";

/** An origin as a cause would be named after it. */
export interface Suspect extends Naming {
  /** Like `identity`, but it tells the items of one list apart. */
  exact: string;
  /** The identities of the collections around it, the nearest first. */
  enclosing: string[];
  /** From its site's name on. */
  path: Path;
  inline: boolean;
}

const suspects = new WeakMap<Origin, Suspect>();

function describe(origin: Origin): Suspect {
  const { site, kind, label } = origin;
  const position = positionOf(origin);
  const written = [...site.name, ...position.path];
  const whole = site.module.publicPath?.(written, site.block) ?? written;
  // The items of a list of scalars shift when one is added or removed, so the list is what was edited.
  const path = typeof whole.at(-1) === "number" ? whole.slice(0, -1) : whole;
  const identityOf = (steps: Path): string => `${scopeOf(site.module)} ${site.block ?? ""} ${formatPath(steps)}`;
  const enclosing = path
    .map((_, length) => identityOf(path.slice(0, length)))
    .slice(site.name.length)
    .reverse();
  const owner = (site.block ? within(site.module.address, site.block) : site.module.address) || undefined;
  const common = {
    owner,
    place: placeOf(origin),
    enclosing,
    path: whole,
    inline: position.inline,
    exact: identityOf(whole),
  };
  if (kind === "file") {
    const identity = label ? `file ${label}` : identityOf(path);
    return { ...common, kind, identity, exact: identity, name: label ?? formatPath(path), inline: false };
  }
  const isFunction = kind === "function";
  return {
    ...common,
    kind: isFunction ? kind : "value",
    identity: identityOf(path),
    name: (isFunction && label) || formatPath(path),
  };
}

export function suspectOf(origin: Origin): Suspect {
  return remember(suspects, origin, () => describe(origin));
}
