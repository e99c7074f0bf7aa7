import { hasMark, Mark } from "../../../language/evaluate/term.ts";
import { isArriving, isPending, type ResourceInstance } from "../../../language/module-tree.ts";
import { quoteHcl } from "../../../model/address.ts";
import { remember, uniqueBy } from "../../../model/collections.ts";
import type { Forecast, ForecastReason } from "../../../model/forecast.ts";
import type { Path } from "../../../model/path.ts";
import { printedIn } from "../../../model/printable/instances.ts";
import { Vocabulary } from "../../../model/printable/words.ts";
import type { Stack } from "../../../model/review.ts";
import { type Shown, shownAt } from "../../../model/shown.ts";
import type { Value } from "../../../model/value.ts";
import { type Places, placesAt } from "../../../secrets/places.ts";
import { Excerpts } from "../../assemble/excerpts.ts";
import { Links } from "../../assemble/links.ts";
import type { Analysis } from "../../assemble/stack.ts";
import { exportedTo } from "../join/join.ts";
import type { Explained } from "./influences.ts";
import { keyTerms } from "./terms.ts";

const MAX_REASONS = 4;
/** Other stacks may read any field of an output. */
const MAX_OUTPUT_REASONS = 100;

/** Writes changes of the next plan as the Review holds them, with the masks of that plan's own analysis. */
export class ForecastWriter {
  /** The source lines that the reasons point at. They are to follow the `offset` lines of the real stack. */
  readonly excerpts: Excerpts;
  private readonly analysis: Analysis;
  private readonly next: Stack;
  private readonly links: Links;
  private readonly offset: number;
  private readonly maskedKeys = new Map<string, string>();

  constructor(analysis: Analysis, next: Stack, real: Stack) {
    const { secrets, sourceSecrets, masker, tracing } = analysis;
    this.analysis = analysis;
    this.next = next;
    this.offset = real.detail.excerpts.length;
    // No one has printed the next plan, so a source line shows only the words of the real one.
    sourceSecrets.printed = new Vocabulary(() => printedIn(real.instances, real.detail.outputs));
    this.excerpts = new Excerpts(sourceSecrets, masker);
    this.links = new Links(secrets, masker, this.excerpts, sourceSecrets.flow);
    // Terraform takes another stack's secret for a key, since its mark is lost on the way.
    for (const { module, localBlock, instance } of tracing.tree.resources.filter(isArriving))
      for (const { term, key } of keyTerms(tracing.after, module, localBlock, instance.key))
        if (typeof key === "string" && hasMark(term, Mark.sensitive))
          remember(this.maskedKeys, `[${quoteHcl(key)}]`, () => `["(sensitive ${this.maskedKeys.size + 1})"]`);
  }

  instance(resource: ResourceInstance, reasons: Explained[]): Forecast {
    const { action, doubt, unsure, address } = resource.instance;
    const places = this.analysis.secrets.placesOf(resource.block);
    const shown = this.next.instances[resource.index]?.detail;
    const names = /^(update|replace)$/.test(action) ? reasons.flatMap(({ into }) => into.slice(0, 1)) : [];
    const side = (all: Shown | undefined): Shown | undefined =>
      names.length > 0 ? Object.fromEntries(names.map((name) => [name, shownAt(all, [name]) ?? null])) : undefined;
    const isCertain = !doubt || (doubt.kind === "effect" && action === "update");
    const mayReplace =
      action === "update" && !!doubt && (doubt.kind === "effect" || unsure === "all" || unsure?.has("id"));
    return {
      address: this.address(address),
      action: isPending(resource) ? action : "update",
      detail: {
        before: side(shown?.before),
        after: side(shown?.after),
        may: !isCertain || reasons.every(({ isSpeculative }) => isSpeculative) || undefined,
        mayReplace: mayReplace || undefined,
        reasons: this.reasons(reasons.slice(0, MAX_REASONS), places),
      },
    };
  }

  /** Stands for instances whose keys are not known, or for anything else at which planning fails. */
  block(address: string, reasons: Explained[]): Forecast {
    return {
      address: this.address(address),
      action: "update",
      detail: { may: true, reasons: this.reasons(reasons, placesAt([])) },
    };
  }

  /** `secretPaths` start with the output's name. */
  output(name: string, sides: Value[], secretPaths: Path[], may: boolean, reasons: Explained[]): Forecast {
    const places = placesAt(secretPaths);
    for (const side of sides) this.analysis.secrets.collectUnmarked(side, name);
    const [before, after] = sides.map((side) => this.analysis.masker.mask(side, places.at([name]), name));
    const detail = {
      before,
      after,
      may: may || undefined,
      reasons: this.reasons(reasons.slice(0, MAX_OUTPUT_REASONS), places),
    };
    return { address: `output.${name}`, action: "update", detail };
  }

  private address(address: string): string {
    return address.replace(/\["(?:[^"\\]|\\.)*"\]/g, (key) => this.maskedKeys.get(key) ?? key);
  }

  private reasons(all: Explained[], places: Places): ForecastReason[] {
    const { masker, secrets } = this.analysis;
    const written = all.map(({ into, from, route, waits }): ForecastReason => {
      const hops = this.links.routes[this.links.route(route)] ?? [];
      const reason = {
        into: masker.safePath(into, places),
        waits: waits || undefined,
        route: hops.map(({ name, excerpt }) => ({
          name,
          excerpt: excerpt === undefined ? undefined : excerpt + this.offset,
        })),
      };
      if ("join" in from) {
        const path = masker.safePath(from.path, placesAt(exportedTo(from.join)?.secretPaths ?? []));
        return { ...reason, upstream: { read: from.join.name, path } };
      }
      const path = masker.safePath(from.path, secrets.placesOf(from.resource.block));
      return { ...reason, source: { address: this.address(from.resource.instance.address), path } };
    });
    return uniqueBy(written);
  }
}
