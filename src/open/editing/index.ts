// The source of one plan or state, for a reader to edit, and the plan that each set of edits would give.

import type { Analysis } from "../../analyse/assemble/stack.ts";
import { type AnalyseOptions, analyse, inspect } from "../../analyse/index.ts";
import { type WrittenBlock, writtenBlocks } from "../../analyse/source-view/blocks.ts";
import { moduleFilesOf } from "../../analyse/source-view/files.ts";
import { type ValueAt, valueAt } from "../../analyse/source-view/value-at.ts";
import type { Files } from "../../language/revision/files.ts";
import { plannedRevision } from "../../language/revision/index.ts";
import { lazy } from "../../model/collections.ts";
import { type Edits, NO_EDITS, VARIABLES_FILE } from "../../model/editing.ts";
import type { Plan } from "../../model/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Stack } from "../../model/review.ts";
import type { Earlier, SourceFolder, Sources } from "../../model/sources.ts";
import { readEarlierFolder } from "../../read/source/earlier.ts";
import { LOCK_FILE } from "../../read/source/lock-file.ts";
import { fixPlan } from "../fixes.ts";
import { Preview } from "../preview.ts";
import { withTexts } from "./folder.ts";
import { Texts } from "./texts.ts";
import { givenVariables, variablesText } from "./variables.ts";

export type { ValueAt, WrittenBlock };

/** The real plan or a predicted one, with the edits that it is made with. It holds raw values. */
export interface Version {
  edits: Edits;
  plan: Plan;
  analysis: Analysis;
  blocks(): WrittenBlock[];
}

const versionOf = (edits: Edits, plan: Plan, analysis: Analysis): Version => ({
  edits,
  plan,
  analysis,
  blocks: lazy(() => writtenBlocks(analysis.tracing.tree)),
});

function withAnalysis(run: (extend: AnalyseOptions["extend"]) => Stack): { stack: Stack; analysis: Analysis } {
  const found: Analysis[] = [];
  const stack = run((_, analysis) => found.push(analysis));
  return { stack, analysis: found[0] as Analysis };
}

/** Compared with the real plan's own source, a cause that no edit explains is just a cause of that plan. */
function withoutAllClears(stack: Stack): Stack {
  const causes = stack.causes.map((cause) => {
    if (cause.edited?.length) return cause;
    const { edits: _, untied: __, cleared: ___, diagnosis: ____, ...detail } = cause.detail;
    return { ...cause, edited: undefined, detail };
  });
  return { ...stack, causes };
}

export class Workbench {
  readonly texts: Texts;
  /** For a state, what its folder plans as it stands. */
  readonly real: Version;
  /** The earlier configuration is that of a pull request, and not only the source without the reader's edits. */
  readonly hasEarlier: boolean;
  private readonly base: Plan;
  private readonly folder: SourceFolder;
  private readonly preview: Preview;
  private readonly files: Files;
  private hasPredicted = false;

  private constructor(base: Plan, real: Plan, folder: SourceFolder, preview: Preview) {
    const { analysis } = withAnalysis(
      (extend) => inspect(real, { unchangedValues: false, fingerprints: false, extend }).stack,
    );
    this.base = base;
    this.folder = folder;
    this.preview = preview;
    this.files = plannedRevision(real).files;
    this.hasEarlier = typeof base.earlier === "object";
    this.real = versionOf(NO_EDITS, real, analysis);
    this.texts = new Texts(analysis, folder, this.hasEarlier);
  }

  /** Throws a `Refusal` for a folder with a syntax error. */
  static async open(base: Plan): Promise<Workbench> {
    const isState = base.input === "state";
    const own: Sources = isState && base.folder ? await readEarlierFolder(base, base.folder) : base;
    // The plan's own source wins over a folder that has changed since.
    const folder = withTexts(base.folder, [
      ...Array.from(moduleFilesOf(own.configuration), ([path, { text }]): [string, string] => [path, text]),
      ...[own.lockFile?.() ?? []].flat().map((text): [string, string] => [LOCK_FILE, text]),
      [VARIABLES_FILE, variablesText(base, own.configuration) ?? ""],
    ]);
    const unedited = { configuration: own.configuration, folder: base.folder && folder, lockFile: own.lockFile };
    const planned = new Set(base.instances);
    const earlier: Earlier =
      typeof base.earlier === "object"
        ? base.earlier
        : { ...unedited, variables: isState ? undefined : givenVariables(base), hasPlanned: (one) => planned.has(one) };
    const chosen = isState ? [] : plannedRevision(base).assignments.chosen();
    const preview = new Preview(base, {
      allowsUnset: true,
      setsAllVariables: true,
      options: [...chosen.map(({ path }) => ({ path })), { path: VARIABLES_FILE }],
      targets: base.targets,
      earlierOf: async () => earlier,
    });
    return new Workbench(base, isState ? await preview.predict(folder) : base, folder, preview);
  }

  /** The first prediction parses and judges everything, and later ones only what an edit reaches. */
  async prepare(): Promise<void> {
    if (!this.hasPredicted) await this.predict(NO_EDITS);
  }

  /** Throws a `Refusal` for a syntax error. */
  async predict(edits: Edits): Promise<{ version: Version; stack: Stack }> {
    const { base, texts } = this;
    this.hasPredicted = true;
    const requested = base.instances.filter(({ reason }) => reason === "replace_by_request");
    const isRead = [...this.files.byKey.values()].some(({ read }) => read.path in edits.files);
    const readsLike = isRead ? undefined : { folder: base.input === "state" ? this.folder : base.folder };
    const plan = await this.preview.predict(
      withTexts(
        this.folder,
        Object.entries(edits.files).map(([path, text]) => [path, texts.veil.uncover(text)]),
      ),
      { replace: [...requested.map(({ address }) => address), ...edits.replace], readsLike },
    );
    // A file that the saved plan does not hold is unknown, and not deleted.
    if (!base.folder) plan.folder = undefined;
    // An edit may take away what makes a value sensitive, and that must not put it on the screen or in a link.
    const knownSecrets = this.real.analysis.secrets.scrubber.all();
    const { stack, analysis } = withAnalysis((extend) =>
      analyse(plan, { unchangedValues: "on-demand", knownSecrets, extend }),
    );
    return { version: versionOf(edits, plan, analysis), stack: this.hasEarlier ? stack : withoutAllClears(stack) };
  }

  /** Offsets are those of the text that the editor has. */
  valueAt({ analysis, edits }: Version, file: string, offset: number, preferred?: string): ValueAt | undefined {
    const { veil } = this.texts;
    const text = this.texts.textOf(file, edits);
    const found = valueAt(analysis, { file, offset: veil.uncover(text.slice(0, offset)).length }, preferred);
    if (!found) return undefined;
    const [start, end] = found.range;
    return { ...found, range: [veil.coveredOffset(text, start), veil.coveredOffset(text, end)] };
  }

  /** The files that one of a stack's fixes changes. */
  fixed({ plan, edits }: Version, { findings }: Stack, id: string): Edits["files"] {
    const chosen = findings.filter(({ detail }) => detail.fix === id);
    const { files } = fixPlan(plan, { findingsIn: () => chosen, withChoices: true });
    if (files.length === 0) throw new Refusal("whyplan tried this fix, and it does not help here.");
    return Object.fromEntries(files.map(({ path, after }) => [path, this.texts.coverChanged(path, edits, after)]));
  }
}
