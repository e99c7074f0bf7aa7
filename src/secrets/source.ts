import type { ModuleTree } from "../language/module-tree.ts";
import type { ReadFile } from "../language/revision/files.ts";
import { append, type MadeFrom, rememberWhile } from "../model/collections.ts";
import type { ModuleConfiguration } from "../model/configuration.ts";
import type { Expression, Place, Range, SourceFile } from "../model/expression.ts";
import { intersecting } from "../model/lines.ts";
import type { Path } from "../model/path.ts";
import { Vocabulary } from "../model/printable/words.ts";
import type { VariableFile } from "../read/source/variable-files.ts";
import { hasSecretKeys, type ShareAt, secretsIn } from "./files.ts";
import { SecretFlow, type SecretPlace, type Share } from "./flow/index.ts";
import { isCommon } from "./scrubber.ts";
import type { Secrets } from "./secrets.ts";

interface PlaceIndex {
  ranges: Range[];
  byRange: Map<Range, SecretPlace>;
}

/** Which literals and keys must be masked in the source of a plan, and of any other configuration added to it. */
export class SourceSecrets {
  /** Of the plan's own configuration. */
  readonly flow: SecretFlow;
  private readonly secrets: Secrets;
  private readonly byPath = new Map<string, SecretPlace[]>();
  private readonly indexes = new WeakMap<SourceFile, MadeFrom<PlaceIndex>>();
  private readonly flows: SecretFlow[] = [];
  private readonly inFiles = new Map<string, ShareAt[]>();
  /** What Terraform prints of the plan. Until that is set, nothing counts as printed. */
  printed = new Vocabulary(() => []);

  constructor(tree: ModuleTree, secrets: Secrets) {
    this.secrets = secrets;
    this.flow = this.add(tree.plan.configuration);
    for (const node of tree.nodes.values())
      node.publicPath = (path, block) => this.flow.publicPath(node.address, path, block);
  }

  /** Adds a configuration, such as an earlier one. Call it before any value or excerpt is masked. */
  add(configuration: ModuleConfiguration): SecretFlow {
    const flow = new SecretFlow(configuration, (block) => this.secrets.placesOf(block).paths());
    for (const found of flow.places) append(this.byPath, found.place.file.path, found);
    for (const value of flow.values) this.secrets.scrubber.add(value);
    this.flows.push(flow);
    return flow;
  }

  /** Adds the files beside the modules. Call it once they have all been read, and before anything is masked. */
  addFiles(variableFiles: VariableFile[], files: ReadFile[]): void {
    for (const [name, value] of variableFiles.flatMap(({ assignments }) => [...assignments]))
      this.addAssignment(name, value);
    for (const { read, content, calls } of files) {
      const readers = this.flows.flatMap((flow) => flow.files).filter(({ call }) => calls.has(call.place));
      // The parts of a text or template have no path, so any secret that is made from the file counts.
      const shareAt = strongest(
        readers.map((reader) => (path) => reader.shareAt(read.form.endsWith("decode") ? path : [])),
      );
      append(this.inFiles, read.path, shareAt);
      // A plain file may be a key of which only a digest is in the plan, so it is shown only as far as the plan has it.
      if (content) this.addSecrets(content, read.form === "file" ? strongest([shareAt, () => "piece"]) : shareAt);
    }
  }

  addAssignment(name: string, value: Expression): void {
    this.addSecrets(value, strongest(this.flows.map((flow) => (path) => flow.shareOfVariable(name, path))), name);
  }

  /** Cuts a path into a YAML or JSON file short of the first key that is a secret. */
  publicPathIn(file: string, path: Path): Path {
    const shareAt = strongest(this.inFiles.get(file) ?? []);
    const end = path.findIndex((_, length) => hasSecretKeys(shareAt, path.slice(0, length)));
    return end < 0 ? path : path.slice(0, end);
  }

  /** Whether any of what is written at a place is masked. */
  touches({ file, start, end }: Place): boolean {
    return this.rangesIn(file, [start, end]).length > 0;
  }

  private addSecrets(content: Expression, shareAt: ShareAt, name?: string): void {
    const { places, values } = secretsIn(content, shareAt, name);
    for (const found of places) append(this.byPath, found.place.file.path, found);
    for (const value of values) this.secrets.scrubber.add(value);
  }

  /**
   * Whether to mask a text that has this share in a secret. A piece of a secret is often ordinary, like the region in
   * a connection string, so it stays if Terraform prints it anyway.
   */
  hides(text: string, share: Share | undefined): boolean {
    if (text.trim() === "") return false;
    return share === "whole" || (share === "piece" && !isCommon(text) && !this.printed.quotes(text));
  }

  /** The literals and keys to mask within a stretch of a file. */
  rangesIn(file: SourceFile, within: Range): Range[] {
    const literals = intersecting(file.literals, within);
    const { ranges, byRange } = this.placesIn(file);
    return intersecting(ranges, within).flatMap((range) => {
      const { share, isKey } = byRange.get(range) as SecretPlace;
      const parts = isKey ? [range] : intersecting(literals, range);
      return parts.filter((part) => this.hides(file.text.slice(...part), share));
    });
  }

  /** Those of any reading of a file with this path and text. */
  private placesIn(file: SourceFile): PlaceIndex {
    const all = this.byPath.get(file.path) ?? [];
    return rememberWhile(this.indexes, file, [all.length], () => {
      const own = all.filter(({ place }) => place.file.text === file.text);
      const byRange = new Map(own.map((found): [Range, SecretPlace] => [[found.place.start, found.place.end], found]));
      return { ranges: [...byRange.keys()], byRange };
    });
  }
}

function strongest(all: ShareAt[]): ShareAt {
  return (path) => {
    const shares = all.map((shareAt) => shareAt(path));
    return shares.includes("whole") ? "whole" : shares.find((share) => share);
  };
}
