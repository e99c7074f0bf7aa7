import type { Path } from "../model/path.ts";
import type { Shown } from "../model/shown.ts";

export interface DiffLine {
  /** `gap` counts unchanged lines that are left out. */
  kind: "same" | "added" | "removed" | "gap";
  text: string;
}

export interface DiffEntry {
  /** The attribute, and the way on into a string that holds JSON or YAML. */
  path: Path;
  label: string;
  kind: "added" | "removed" | "changed" | "same";
  before?: Shown;
  after?: Shown;
  /** Each side as one line of text, cut short when long. */
  beforeText?: string;
  afterText?: string;
  /** In place of the two sides, for long text and for whole objects. */
  lines?: DiffLine[];
  forces: boolean;
  unknown: boolean;
  sensitive: boolean;
  /** Not from the plan: whyplan worked it out behind an unknown. */
  workedOut: boolean;
  /** Such as "only white space differs", or what is known of an unknown. */
  note?: string;
}

export interface Diff {
  /** What forces replacement, then real changes, then unknowns that an argument takes. */
  changes: DiffEntry[];
  /** Values that the provider sets anew. */
  computed: DiffEntry[];
  /** Whole attributes; for a state or an unchanged instance, its values. */
  unchanged: DiffEntry[];
  /** What changed outside Terraform. */
  drift: DiffEntry[];
  /** The Review holds no values for this instance. */
  withheld: boolean;
}
