import type { InputFile } from "./model/plan.ts";
import type { Review } from "./model/review.ts";
import { earlierAmong } from "./open/earlier.ts";
import { type Opened, openInputs } from "./open/index.ts";
import {
  applySettings,
  readSettings,
  SETTINGS_FILE,
  type Settings,
  settingsAmong,
  tightenedBy,
} from "./open/settings/index.ts";
import { sourceFolderOf } from "./read/source/index.ts";
import { type ValuesChoice, withChosenValues } from "./share/chosen-values.ts";

export type { Outcome } from "./model/applied.ts";
export type { Cause } from "./model/cause.ts";
export type { Finding, Severity } from "./model/finding.ts";
export type { InputFile } from "./model/plan.ts";
export { Refusal } from "./model/refusal.ts";
export type { Instance, Review, Stack } from "./model/review.ts";
export { type MarkdownOptions, reviewMarkdown } from "./report/markdown/index.ts";

export interface ReviewOptions {
  /** What to call the stack. */
  name?: string;
  /** The configuration's files, each named by its path, to read plan JSON or a printed plan with its source. */
  sources?: InputFile[];
  /** The earlier configuration, to prove causes with: its files, each named by its path, an earlier saved plan, or a diff. */
  before?: InputFile[] | Uint8Array;
  /** What `apply` printed for this plan, as text or with `-json`. Each change then has an `outcome`. */
  applied?: Uint8Array;
  /** Which values the Review holds. For a plan, the default is `changed`: those that `terraform plan` prints. */
  values?: ValuesChoice;
  /** The key of an encrypted page. */
  key?: string;
  /** The text of the team's `.whyplan.yml`. */
  settings?: string;
  /** That text on the branch which a pull request goes into, so that the pull request cannot loosen it. */
  baseSettings?: string;
}

const settingsIn = (text = ""): Settings =>
  readSettings({ name: SETTINGS_FILE, bytes: new TextEncoder().encode(text) });

function withSettings(
  { review, settings: files }: Pick<Opened, "review" | "settings">,
  { settings, baseSettings }: ReviewOptions,
): Review {
  const packed = settingsAmong(files);
  if (settings === undefined && baseSettings === undefined) return packed ? applySettings(review, packed) : review;
  const base = baseSettings === undefined ? undefined : settingsIn(baseSettings);
  return applySettings(review, {
    file: SETTINGS_FILE,
    settings: tightenedBy(settingsIn(settings), packed ? [packed.settings] : []),
    base,
  });
}

const earlierFiles = ({ before }: ReviewOptions): InputFile[] | undefined =>
  before instanceof Uint8Array ? [{ name: "The before option", bytes: before }] : before;

/** Reads a plan in any form, or an archive, state, Review, link or page. Rejects with a `Refusal` that says why, if it is none of these. */
export async function reviewOf(bytes: Uint8Array, options: ReviewOptions = {}): Promise<Review> {
  const { name = "plan", sources, key, applied } = options;
  const earlier = earlierFiles(options);
  const opened = await openInputs([{ file: { name, bytes }, sources: sources && sourceFolderOf(sources) }], {
    key,
    earlierOf: earlier && (await earlierAmong(earlier)),
    applied: applied && [{ name: "The applied option", bytes: applied }],
  });
  return withChosenValues(withSettings(opened, options), options.values);
}

export interface PreviewOptions extends Omit<ReviewOptions, "sources" | "applied" | "key"> {
  /** As `-var` takes them. They win over the files. */
  variables?: Record<string, string>;
  /** As `-var-file` takes them, by path from the root module's folder. They must be among the sources. */
  variableFiles?: string[];
  replace?: string[];
  targets?: string[];
}

/**
 * Reads a state, a saved plan or plan JSON, and gives a function that predicts the plan of a configuration on its objects.
 * Call that again after an edit: it works out only what the edit reaches. Both reject with a `Refusal` that says why.
 */
export async function previewer(
  bytes: Uint8Array,
  options: PreviewOptions = {},
): Promise<(sources: InputFile[]) => Promise<Review>> {
  const { name = "plan", variables = {}, variableFiles = [], replace, targets } = options;
  const { Preview, startOf } = await import("./open/preview.ts");
  const earlier = earlierFiles(options);
  const preview = new Preview(await startOf({ name, bytes }), {
    options: [
      ...variableFiles.map((path) => ({ path })),
      ...Object.entries(variables).map(([name, text]) => ({ name, text })),
    ],
    earlierOf: earlier && (await earlierAmong(earlier)),
    replace,
    targets,
  });
  return async (sources) =>
    withChosenValues(
      withSettings({ review: await preview.review(sourceFolderOf(sources)), settings: [] }, options),
      options.values,
    );
}
