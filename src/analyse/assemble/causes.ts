import type { Cause, Trail } from "../../model/cause.ts";
import { compareText, unique, uniqueBy } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import { SENSITIVE, type Shown } from "../../model/shown.ts";
import { hasUnknown, isEmpty, type Value } from "../../model/value.ts";
import type { Group, Root } from "../causes/grouping.ts";
import type { FoundCause } from "../causes/index.ts";
import { suspectOf } from "../causes/suspects.ts";
import { isManaged } from "../estate.ts";
import { placeOf } from "../evaluate/origin.ts";
import type { Masker } from "../secrets/masker.ts";
import type { Secrets } from "../secrets/secrets.ts";
import { agrees } from "../trace/agreement.ts";
import { digest } from "./digest.ts";
import { type Excerpts, linesOf } from "./excerpts.ts";

const MAX_RIVALS = 3;
const HARM: Record<string, number> = { delete: 0, replace: 0, forget: 1, update: 2, create: 3, read: 4, "no-op": 5 };

/** Destroys first, then by how much they reach. */
export function mostDestructiveFirst(causes: FoundCause[]): FoundCause[] {
  const ranked = causes.map((cause) => {
    const harms = unique(Array.from(cause.arrivals.keys(), (reason) => reason.to)).map(
      ({ instance }) => HARM[instance.action] ?? 2,
    );
    const worst = harms.reduce((a, b) => Math.min(a, b));
    return { cause, worst, count: harms.filter((harm) => harm === worst).length, name: cause.group[0].naming.identity };
  });
  return ranked
    .sort((a, b) => a.worst - b.worst || b.count - a.count || compareText(a.name, b.name))
    .map(({ cause }) => cause);
}

/** A reference can be edited as well as a value, so every line on the way counts. */
function trailOf(group: Group, scrub: (text: string) => string): Trail {
  const found = group.flatMap(({ chosen, rivals }) => (chosen ? [chosen, ...rivals] : []));
  const places = unique([
    ...group.flatMap(({ naming, start, reason }) => [
      naming.place,
      start.fallback.place,
      ...reason.route.map((hop) => hop.place),
    ]),
    ...found.flatMap(({ origin, route }) => [placeOf(origin), ...route.map((hop) => hop.place)]),
  ]);
  const origins = unique(found.map(({ origin }) => origin));
  const variables = origins
    .filter(({ site }) => site.role === "variable")
    .map((origin): Path => suspectOf(origin).path.slice(1));
  return {
    lines: uniqueBy(places.flatMap((place) => (place ? [linesOf(place)] : []))),
    variables: uniqueBy(variables).map((path) => path.map((step) => (typeof step === "string" ? scrub(step) : step))),
    files: unique(origins.flatMap(({ kind, label }) => (kind === "file" && label ? [scrub(label)] : []))),
  };
}

/** What the named variable or local gives, against what stood in its place. A value merely made from it would mislead. */
function valuesOf({ chosen, start, naming }: Root): { before?: Value; after?: Value } {
  if (!chosen || naming.kind === "file" || chosen.origin.site.role === "argument") return start;
  if (chosen.role === "content" && suspectOf(chosen.origin).inline) return hasUnknown(start.after) ? {} : start;
  const { part } = start;
  if (part && part.before !== undefined && chosen.role === "content" && agrees(chosen.value, part.after) === "yes")
    return part;
  const isPassedOn = chosen.role === "content" && (chosen.isCollection || agrees(chosen.value, start.after) !== "no");
  return isPassedOn && !hasUnknown(start.after) ? start : {};
}

export class Causes {
  private readonly ids = new Set<string>();
  private readonly secrets: Secrets;
  private readonly masker: Masker;
  private readonly excerpts: Excerpts;

  constructor(secrets: Secrets, masker: Masker, excerpts: Excerpts) {
    this.secrets = secrets;
    this.masker = masker;
    this.excerpts = excerpts;
  }

  describe({ group, arrivals }: FoundCause): Cause {
    const [first] = group;
    const { kind, name, owner, place } = first.naming;
    const scrub = (text: string): string => this.secrets.scrubber.scrub(text, true);
    const reached = new Set(Array.from(arrivals.keys(), (reason) => reason.to));
    // What lies behind a read that this very cause defers is not reached directly.
    const isIndirect = ({ chosen, start }: Root): boolean =>
      !!start.isEcho || (!!chosen?.through && reached.has(chosen.through));
    const direct = group.filter((root) => isManaged(root.reason.to) && !isIndirect(root));
    const rivals = unique(first.rivals.map(({ origin }) => scrub(suspectOf(origin).name))).filter(
      (rival) => rival !== name,
    );
    const { before, after } = valuesOf(first);
    return {
      id: this.idOf(scrub(first.naming.identity)),
      roots: unique(
        direct
          .map(({ reason }) => reason.to)
          .sort((a, b) => a.index - b.index)
          .map(({ instance }) => instance.address),
      ),
      detail: {
        kind,
        name: /^(value|keys|unset|file)$/.test(kind) ? scrub(name) : name,
        owner,
        excerpt: this.excerpts.add(place),
        before: this.shown(first, before),
        after: this.shown(first, after),
        rivals: rivals.length > 0 ? rivals.slice(0, MAX_RIVALS) : undefined,
        trail: trailOf(group, scrub),
      },
    };
  }

  private idOf(identity: string): string {
    let id = `c${digest(identity, 7)}`;
    while (this.ids.has(id)) id = `c${digest(id, 7)}`;
    this.ids.add(id);
    return id;
  }

  private shown({ reason, start }: Root, value: Value | undefined): Shown | undefined {
    if (value === undefined) return undefined;
    if (start.sensitive && !isEmpty(value)) return SENSITIVE;
    const { subject, path } = start.heldBy ?? { subject: reason.to, path: reason.into };
    // Whether a secret map has a key is itself a secret.
    if ((this.secrets.placesOf(subject.block).reach(path) ?? path.length) < path.length) return SENSITIVE;
    // A value from inside a JSON string, or one that was worked out, was not searched with the plan's own.
    this.secrets.collectUnmarked(value, "");
    return this.masker.mask(
      value,
      this.secrets.placesOf(subject.block).at(path),
      String(path.findLast((step) => typeof step === "string")),
    );
  }
}
