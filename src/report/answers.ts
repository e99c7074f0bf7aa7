import type { Certainty } from "../model/cause.ts";
import type { Severity } from "../model/finding.ts";
import type { Evidence, Excerpt } from "../model/review-parts.ts";
import type { Diff } from "../query/diff.ts";

/** Text from a plan only ever stands in `code` or `value`, which each front end escapes in its own way. */
export type Span =
  | string
  | { strong: string }
  /** A name. With `instance` (an index into the stack's instances), it links there. */
  | { code: string; instance?: number }
  /** A value, already quoted and cut short. */
  | { value: string };

/** A sentence, worded once for the app, the terminal and Markdown. */
export type Phrase = Span[];

/** Instances by action word, most destructive first, without zeros. `move` and `import` count too. */
export type Counts = { action: string; count: number }[];

export interface Step {
  text: Phrase;
  evidence: Evidence;
  excerpt?: Excerpt;
  /** References that only pass the value along, to fold into one line. */
  passes?: { name: string; excerpt?: Excerpt }[];
  /** The instance that this step arrives at. */
  instance?: number;
}

/** Instances of one block with one action, folded. */
export interface Row {
  /** Module names from the outside in, with their keys where all its instances share them. */
  modules: string[];
  /** `aws_subnet.private`, with its key when it is one instance. */
  label: string;
  action: string;
  instances: number[];
}

export interface EditedLine {
  /** From the repository's root. */
  file: string;
  /** Null for a whole file. A deleted line has the number that it had. */
  line: number | null;
  deleted: boolean;
  /** `main.tf:14` */
  label: string;
  /** Always https. */
  url?: string;
  /** The line as it was, and as it is. */
  before?: Excerpt;
  after?: Excerpt;
}

/** What the earlier configuration says of a cause. */
export interface EditNote {
  kind: "edited" | "elsewhere" | "unknown";
  /** For `edited`, the words that lead up to `lines`. Otherwise whole sentences. */
  text: Phrase;
  lines: EditedLine[];
}

/** Why a `likely` cause is not certain, and where else it may start. */
export interface Doubt {
  /** Leads up to `candidates`, or stands alone if there are none. */
  text: Phrase;
  candidates: { name: Phrase; excerpt?: Excerpt }[];
  /** How many others are not listed. */
  more: number;
}

export interface CauseCard {
  id: string;
  /** `tags.cost_centre` on `aws_vpc.main` */
  title: Phrase;
  /** "1100" → "2400" */
  change?: Phrase;
  excerpt?: Excerpt;
  evidence: Evidence;
  counts: Counts;
  /** Destroys first. */
  rows: Row[];
  certainty: Certainty;
  /** For a `likely` cause: where else it may start, or why it is not proved. */
  doubt?: Doubt;
  /** What the cause means and what to do about it, where the title does not say. */
  advice?: Phrase;
  /** Only with an earlier configuration. */
  edit?: EditNote;
  /** Of an upgrade: the module's own changed lines, each with the blocks that it changes. */
  inModule?: { line: EditedLine; blocks: string[] }[];
}

/** Findings of one rule that read alike, folded. */
export interface FindingCard {
  id: string;
  rule: string;
  severity: Severity;
  accepted: boolean;
  title: Phrase;
  /** What will happen, in one sentence. */
  text: Phrase;
  evidence: Evidence;
  steps: Step[];
  fix?: {
    text: Phrase;
    /** Commands or HCL to paste, where there is no patch. */
    code?: string;
    /** Of a patch that is offered, among the stack's `fixes`. */
    id?: string;
    /** The id of one that there was no time to try. */
    untried?: string;
    /** As a masked diff. */
    patch?: string;
    /** What is predicted with the patch, or why there is none. */
    result?: Phrase;
  };
  /** The lines of `.whyplan.yml` that would accept it. A note needs none. */
  acceptance?: string;
  /** The ids of the causes that bring it about. */
  causes: string[];
  addresses: string[];
  instances: number[];
}

/** Something to know before trusting the rest: errored, targeted, partial, read without source. */
export interface Notice {
  severity: Severity;
  /** Although it is only a note, it stands above the causes. */
  leads?: boolean;
  text: Phrase;
}

/** A titled list that any front end can show: outputs, drift, checks, and the answer of each lens. */
export interface Section {
  title: string;
  /** It stands above the findings and causes. */
  leads?: boolean;
  /** The same as `items`, for a front end that has the width for a table. */
  table?: { head: string[]; rows: Phrase[][]; notes: Phrase[] };
  items: { text: Phrase; details?: Phrase[]; excerpt?: Excerpt; rows?: Row[] }[];
}

export interface Overview {
  /** "plan.tfplan · Terraform 1.15.5 · with source" */
  label: string;
  /** "7 changes, 1 cause" */
  headline: string;
  /** The one thing to know, such as which cause destroys the most. */
  gist: Phrase;
  counts: Counts;
  notices: Notice[];
  findings: FindingCard[];
  causes: CauseCard[];
  sections: Section[];
}

export interface Chain {
  cause: string;
  title: Phrase;
  /** From root cause to effect; the last is the conclusion. */
  steps: Step[];
  /** The links that it follows, to light in the graph. */
  links: number[];
}

export interface Explanation {
  instance: number;
  address: string;
  /** The module instance, or empty, and the address inside it. */
  module: string;
  name: string;
  action: string;
  /** "destroyed first, then created" */
  manner: Phrase;
  /** One for each cause; the one that decides the action comes first. */
  chains: Chain[];
  /** Why an unchanged instance stays, although something that it reads changes. */
  whyNot: Step[];
  /** What this input cannot tell, and which input would. */
  caveats: Phrase[];
  findings: FindingCard[];
  diff: Diff;
  /** What changes because of it. */
  effects: Row[];
}
