import { quoteHcl } from "../../../model/address.ts";
import { remember, uniqueBy } from "../../../model/collections.ts";
import { intersects, type Place } from "../../../model/expression.ts";
import type { Forecast, ForecastReason } from "../../../model/forecast.ts";
import { lineAt, statementOf } from "../../../model/lines.ts";
import type { Hop as ShownHop } from "../../../model/link.ts";
import type { Path } from "../../../model/path.ts";
import type { Excerpt } from "../../../model/review-parts.ts";
import { type Shown, shownAt } from "../../../model/shown.ts";
import { valueAt } from "../../../model/value.ts";
import { Excerpts } from "../../assemble/excerpts.ts";
import type { Hop } from "../../evaluate/term.ts";
import { credentialsIn } from "../../secrets/credentials.ts";
import { Masker } from "../../secrets/masker.ts";
import { Places } from "../../secrets/places.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import type { SourceSecrets } from "../../secrets/source.ts";
import { exportedTo } from "../join/join.ts";
import { type ChangedValue, differencesOf, isSpeculative, type NextChange } from "./changes.ts";
import type { Difference } from "./differences.ts";

const MAX_REASONS = 4;
/** Other stacks may read any field of an output. */
const MAX_OUTPUT_REASONS = 100;

export function placesAt(paths: Path[]): Places {
  const places = new Places();
  for (const path of paths) places.add(path);
  return places;
}

/** The one way from the forecast's raw values to the Review. */
export class ForecastWriter {
  private readonly secrets: Secrets;
  private readonly source: SourceSecrets;
  private readonly masker: Masker;
  private readonly made: Excerpts;
  /** The stack's own list, which this adds to. */
  private readonly excerpts: Excerpt[];
  private readonly hops = new Map<Hop, ShownHop>();
  private readonly secretKeys: Set<string>;
  private readonly maskedKeys = new Map<string, string>();

  constructor(secrets: Secrets, source: SourceSecrets, excerpts: Excerpt[], secretKeys: string[]) {
    this.secrets = secrets;
    this.source = source;
    this.masker = new Masker(secrets.scrubber);
    this.made = new Excerpts(source, this.masker);
    this.excerpts = excerpts;
    this.secretKeys = new Set(secretKeys.map((key) => `[${quoteHcl(key)}]`));
  }

  /** Call it for every change first, since a new value can hold a credential that another copies. */
  collect({ values }: NextChange): void {
    for (const { name, before, after, secretPaths } of values) {
      this.secrets.collectUnmarked(after, name);
      for (const path of secretPaths)
        for (const side of [before, after]) this.secrets.scrubber.add(valueAt(side, path));
    }
  }

  describe(change: NextChange): Forecast {
    const { action, values, own, isOpen, mayReplace, fails } = change;
    const isSure = !isOpen && (!!own || values.some((value) => value.isSure));
    const side = (name: "before" | "after"): Shown | undefined => {
      if (values.length === 0) return undefined;
      const all = Object.fromEntries(values.map((value) => [value.name, value[name]]));
      const shown = this.masker.mask(all, this.placesIn(change, values));
      // An output holds its value directly, as those of the real plan do.
      return change.type === undefined ? shownAt(shown, [values[0]?.name ?? ""]) : shown;
    };
    const reasons = uniqueBy(
      differencesOf(change)
        .slice(0, change.type === undefined ? MAX_OUTPUT_REASONS : MAX_REASONS)
        .map((difference) => this.reasonOf(change, difference)),
    );
    return {
      address: this.address(change.address),
      action,
      detail: {
        before: side("before"),
        after: side("after"),
        may: (!fails && (!isSure || isSpeculative(change))) || undefined,
        mayReplace: mayReplace || undefined,
        fails: fails || undefined,
        reasons,
      },
    };
  }

  /** A key stays as it is, unless it is made from a secret or holds one. */
  private address(address: string): string {
    const holdsSecret = (key: string): boolean =>
      credentialsIn(key).length > 0 || this.secrets.scrubber.scrub(key, true) !== key;
    return address.replace(/\["(?:[^"\\]|\\.)*"\]/g, (key) =>
      this.secretKeys.has(key) || holdsSecret(key)
        ? remember(this.maskedKeys, key, () => `["(sensitive ${this.maskedKeys.size + 1})"]`)
        : key,
    );
  }

  private placesIn({ block }: NextChange, values: ChangedValue[]): Places {
    const marked = values.flatMap(({ name, secretPaths }) => secretPaths.map((path) => [name, ...path]));
    return placesAt([...this.secrets.placesOf(block).paths(), ...marked]);
  }

  private reasonOf(change: NextChange, { path, influence: { from, route } }: Difference): ForecastReason {
    const reason = {
      into: this.masker.safePath(path, this.placesIn(change, change.values)),
      route: route.map((hop) => this.hopOf(hop)),
    };
    if ("join" in from) {
      const visible = this.masker.safePath(from.path, placesAt(exportedTo(from.join)?.secretPaths ?? []));
      return { ...reason, upstream: { read: this.address(from.join.name), path: visible } };
    }
    const { instance, block } = from.resource;
    return {
      ...reason,
      source: {
        address: this.address(instance.address),
        path: this.masker.safePath(from.path, this.secrets.placesOf(block)),
      },
    };
  }

  private hopOf(hop: Hop): ShownHop {
    return remember(this.hops, hop, () => {
      const excerpt = hop.place && this.excerptOf(hop.place);
      const name = this.secrets.scrubber.scrub(this.source.flow.publicReference(hop.name, hop.place), true);
      return { name, excerpt: excerpt && this.excerpts.push(excerpt) - 1 };
    });
  }

  /** Which literals of a Terragrunt file are secret is not worked out, so a line that has any is named and not quoted. */
  private excerptOf(place: Place): Excerpt | undefined {
    const { file, start, end } = place;
    const statement = statementOf(place) ?? [start, end];
    const isQuoted = !file.path.endsWith(".hcl") || !file.literals.some((literal) => intersects(literal, statement));
    return isQuoted ? this.made.list[this.made.add(place) ?? -1] : { file: file.path, line: lineAt(file, start) };
  }
}
