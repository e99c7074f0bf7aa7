import { append, lazy } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import { intersects, type Range, type SourceFile } from "../../model/expression.ts";
import { eachLeaf, scalarText, type Value } from "../../model/value.ts";
import type { Estate } from "../estate.ts";
import { instanceKeysOf } from "./addresses.ts";
import { SecretFlow, type SecretPlace, type Share } from "./flow/index.ts";
import { Masker } from "./masker.ts";
import { isCommon } from "./scrubber.ts";
import type { Secrets } from "./secrets.ts";

/** Which literals and keys must be masked in the source of a plan, and of any other configuration added to it. */
export class SourceSecrets {
  /** Of the plan's own configuration. */
  readonly flow: SecretFlow;
  private readonly secrets: Secrets;
  private readonly byPath = new Map<string, SecretPlace[]>();
  private readonly shownText: () => string;

  constructor(estate: Estate, secrets: Secrets) {
    this.secrets = secrets;
    this.shownText = lazy(() => shownTextOf(estate, secrets));
    this.flow = this.add(estate.plan.configuration);
    for (const node of estate.nodes.values())
      node.publicPath = (path, block) => this.flow.publicPath(node.address, path, block);
  }

  /** Adds a configuration, such as an earlier one. Call it before any value or excerpt is masked. */
  add(configuration: ModuleConfiguration): SecretFlow {
    const flow = new SecretFlow(configuration, (block) => this.secrets.placesOf(block).paths());
    for (const found of flow.places) append(this.byPath, found.place.file.path, found);
    for (const value of flow.values) this.secrets.scrubber.add(value);
    return flow;
  }

  /**
   * Whether to mask a text that has this share in a secret. A piece of a secret is often ordinary, like the region in
   * a connection string, so it stays if the review shows it anyway.
   */
  hides(text: string, share: Share | undefined): boolean {
    if (text.trim() === "") return false;
    return share === "whole" || (share === "piece" && !isCommon(text) && !this.shownText().includes(text));
  }

  /** The literals and keys to mask within a stretch of a file. */
  rangesIn(file: SourceFile, within: Range): Range[] {
    const literals = file.literals.filter((literal) => intersects(literal, within));
    return (this.byPath.get(file.path) ?? []).flatMap(({ place, share, isKey }) => {
      const range: Range = [place.start, place.end];
      if (!intersects(range, within) || place.file.text !== file.text) return [];
      const parts = isKey ? [range] : literals.filter((literal) => intersects(literal, range));
      return parts.filter((part) => this.hides(file.text.slice(...part), share));
    });
  }
}

function shownTextOf(estate: Estate, secrets: Secrets): string {
  const masker = new Masker(secrets.scrubber);
  const texts = new Set<string | undefined>(instanceKeysOf(estate));
  for (const { instance, block } of estate.subjects)
    eachLeaf(masker.mask(instance.after, secrets.placesOf(block)) as Value, (leaf) => texts.add(scalarText(leaf)));
  return [...texts].join("\0");
}
