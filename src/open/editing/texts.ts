import type { Analysis } from "../../analyse/assemble/stack.ts";
import { writtenFiles } from "../../analyse/source-view/files.ts";
import { maskedRangesIn, secretRangesIn } from "../../analyse/source-view/secrets.ts";
import { plannedRevision } from "../../language/revision/index.ts";
import { compareText, unique } from "../../model/collections.ts";
import { type EditorFile, type Edits, hasToken, VARIABLES_FILE } from "../../model/editing.ts";
import type { SourceFile } from "../../model/expression.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { INSTALLED_MODULES } from "../../read/source/manifest.ts";
import { sourceTextOf } from "../../read/source/module.ts";
import { isSourceFile } from "../../read/source/paths.ts";
import { assignmentsIn } from "../../read/source/variable-files.ts";
import { unifiedDiff } from "../unified-diff.ts";
import { Veil } from "./veil.ts";

export interface Patch {
  /** To apply in the root module's folder. It has the secrets of the changed lines, unmasked. */
  text: string;
  /** The same with a token for each secret. */
  masked: string;
}

/** The files of a plan as the editor has them, with a token in the place of each secret. */
export class Texts {
  readonly veil = new Veil();
  readonly files = new Map<string, EditorFile>();
  private readonly analysis: Analysis;
  private readonly folder: SourceFolder;

  constructor(analysis: Analysis, folder: SourceFolder, hasEarlier: boolean) {
    this.analysis = analysis;
    this.folder = folder;
    const { plan } = analysis.tracing.tree;
    const { now, earlier } = writtenFiles(analysis);
    const variables = this.variablesFile();
    if (variables) now.set(VARIABLES_FILE, variables);
    const { assignments } = plannedRevision(plan);
    const unused = new Set(
      assignments.named().flatMap((file) => (assignments.chosen().includes(file) ? [] : file.path)),
    );
    const covered = (file: SourceFile | undefined): string =>
      file ? this.veil.cover(file.text, secretRangesIn(file, analysis)) : "";
    const old = hasEarlier ? earlier : undefined;
    // The present files come first, so that their tokens keep their numbers with or without the earlier ones.
    for (const path of [...[...now.keys()].sort(compareText), ...(old?.keys() ?? [])]) {
      const kind = path.startsWith(`${INSTALLED_MODULES}/`) ? "installed" : unused.has(path) ? "unused" : undefined;
      const isThere = now.has(path) || !folder.read(path);
      if (isThere && !this.files.has(path)) this.files.set(path, { path, text: covered(now.get(path)), kind });
    }
    const earlierFolder = typeof plan.earlier === "object" ? plan.earlier.folder : undefined;
    // A module that is not installed in the earlier folder is not new for that.
    const isNew = ({ path, kind }: EditorFile): boolean =>
      kind !== "installed" &&
      path !== VARIABLES_FILE &&
      (earlierFolder ? !earlierFolder.read(path) : isSourceFile(path));
    for (const file of old ? this.files.values() : []) {
      const before = old?.get(file.path);
      if (before ? before.text !== now.get(file.path)?.text : isNew(file)) file.earlier = covered(before);
    }
  }

  textOf(path: string, { files }: Edits): string {
    return files[path] ?? this.files.get(path)?.text ?? "";
  }

  /** Covers a text that whyplan has made from the one that these edits give. */
  coverChanged(path: string, edits: Edits, text: string): string {
    return this.veil.coverLike(this.textOf(path, edits), text, (line) => maskedRangesIn(line, this.analysis.masker));
  }

  patchOf(edits: Edits): Patch {
    const paths = Object.keys(edits.files).filter((path) => path !== VARIABLES_FILE);
    const diffs = paths.sort(compareText).map((path) => {
      const [before = "", after = ""] = [this.files.get(path)?.text, edits.files[path]];
      const lines = before.split("\n");
      const holdsSecret = (line: number): boolean => hasToken(lines[line]);
      const [old, now] = [this.veil.uncover(before), this.veil.uncover(after)];
      const bytes = this.analysis.tracing.tree.plan.folder?.read(path);
      // The file as it is saved has the line endings that the patch must fit.
      const saved =
        bytes && sourceTextOf(bytes) === old ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes) : old;
      return {
        text: unifiedDiff({ path, before: old, after: now, holdsSecret }, saved),
        masked: unifiedDiff({ path, before, after, holdsSecret }, before),
      };
    });
    return { text: diffs.map(({ text }) => text).join(""), masked: diffs.map(({ masked }) => masked).join("") };
  }

  private variablesFile(): SourceFile | undefined {
    const text = sourceTextOf(this.folder.read(VARIABLES_FILE) ?? new Uint8Array());
    const assignments = [...assignmentsIn(VARIABLES_FILE, text)];
    for (const [name, value] of assignments) this.analysis.sourceSecrets.addAssignment(name, value);
    const [parsed] = unique(assignments.flatMap(([, { place }]) => place?.file ?? []));
    return parsed ?? (text ? { path: VARIABLES_FILE, text, comments: [], literals: [], statements: [] } : undefined);
  }
}
