import { compareText, remember, unique } from "../../model/collections.ts";
import { constantValue } from "../../model/constants.ts";
import type { Expression } from "../../model/expression.ts";
import type { EarlierSources, SourceFolder } from "../../model/sources.ts";
import { sameBytes } from "../../read/bytes.ts";
import { isSourceFile, joinPath } from "../../read/source/paths.ts";
import { type FileRead, Files, HASHED_TEXT, keyOf } from "../revision/files.ts";
import { SyntaxComparison } from "./compare-syntax.ts";
import type { Edit, Patch } from "./edit.ts";
import type { SyntaxIds } from "./syntax-ids.ts";

interface ComparedFile {
  edits: Edit[];
  patch: Patch<Expression | undefined>;
}

const MAX_COMPARED_FILES = 2_000;

/** The edits to the files that a configuration reads. Paths are computed, so a file is compared when it is first read. */
export class FileEdits {
  readonly edits: Edit[] = [];
  /** The files that are at hand on one side at most, and are taken to be unchanged. */
  readonly assumed = new Set<string>();
  readonly earlier: Files;
  private readonly compared = new Map<string, ComparedFile>();
  private readonly wholeFiles = new Map<string, Edit>();
  private readonly sources: EarlierSources;
  private readonly current: Files;
  private readonly ids: SyntaxIds;

  constructor(sources: EarlierSources, current: Files, ids: SyntaxIds) {
    this.sources = sources;
    this.earlier = new Files(sources.folder);
    this.current = current;
    this.ids = ids;
  }

  patchOf(read: FileRead): Patch<Expression | undefined> {
    return this.compare(read).patch;
  }

  /** The changed files at a path or under it, for what a provider reads by itself. Undefined if none is at hand. */
  under(path: string, folder: SourceFolder | undefined): Edit[] | undefined {
    const { folder: earlier, changedPaths } = this.sources;
    const isUnder = (other: string): boolean => other === path || other.startsWith(`${path}/`);
    const paths = unique([earlier, folder].flatMap((side) => side?.paths?.() ?? [])).filter(isUnder);
    if (!earlier || !folder || paths.length === 0 || (!changedPaths && paths.length > MAX_COMPARED_FILES))
      return undefined;
    const changed =
      changedPaths?.().filter(isUnder) ?? paths.filter((one) => !sameBytes(earlier.read(one), folder.read(one)));
    return changed
      .filter((file) => !isSourceFile(file))
      .sort(compareText)
      .map((file) => this.whole(file, !!folder.read(file)));
  }

  /** An edit to a file that no line stands for. */
  whole(file: string, remains: boolean): Edit {
    return remember(this.wholeFiles, file, () => ({
      target: { kind: "file", file },
      path: [],
      before: {},
      after: remains ? {} : undefined,
    }));
  }

  private compare(read: FileRead): ComparedFile {
    const [before, after] = [this.earlier.contentOf(read), this.current.contentOf(read)];
    return remember(this.compared, keyOf(read), () => {
      if (!before || !after) {
        this.assumed.add(read.path);
        return { edits: [], patch: () => before ?? after };
      }
      const lines = read.asText && this.ids.of(before) !== this.ids.of(after) ? this.compare(read.asText).edits : [];
      if (lines.length > 0) return { edits: lines, patch: (isApplied) => (lines.some(isApplied) ? after : before) };
      const comparison = new SyntaxComparison(
        { kind: "file", file: read.path, isHashed: read.form === HASHED_TEXT },
        this.ids,
      );
      const patch = comparison.expression(before, after, []);
      for (const edit of comparison.edits) {
        const name = constantValue((edit.after ?? edit.before)?.expression);
        if (read.form.startsWith("fileset") && typeof name === "string") edit.listed = joinPath(read.path, name);
        this.edits.push(edit);
      }
      return { edits: comparison.edits, patch };
    });
  }
}
