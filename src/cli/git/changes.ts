import { groupBy, lazy, remember } from "../../model/collections.ts";
import { isSourceFile, splitPath } from "../../read/source/paths.ts";
import { type Edit, editsBetween } from "./edits.ts";
import { type Outline, outlineOf } from "./outline.ts";
import type { FileChange, Repository } from "./repository.ts";

export const folderOf = (path: string): string => splitPath(path).folder;
const isVariablesFile = (path: string): boolean => /\.tfvars(\.json)?$/.test(path);

/** What a branch changes in a repository, read on demand and shared by its stacks. */
export class Changes {
  readonly repository: Repository;
  private readonly outlines = new Map<string, Outline>();
  private readonly edits = new Map<string, Edit[]>();
  /** A new `.tf` file counts before it is added. Other untracked files may be the build's products. */
  private readonly newSources = lazy(() => [...this.repository.untracked()].filter(isSourceFile));
  private readonly sources = lazy(() =>
    groupBy([...[...this.repository.tracked()].filter(isSourceFile), ...this.newSources()], folderOf),
  );
  private readonly sourceChanges = lazy(() => {
    const all = [...this.repository.changes(), ...this.newSources().map((to): FileChange => ({ to }))];
    const apart = all.flatMap((change) => this.splitMove(change));
    return groupBy(
      apart.filter(({ from = "", to = from }) => isSourceFile(to)),
      ({ from = "", to = from }) => folderOf(to),
    );
  });
  private readonly byFile = lazy(
    () => new Map(this.repository.changes().map((change) => [change.to ?? change.from, change])),
  );
  /** One edit for each changed file that is not configuration. */
  readonly otherFiles = lazy(() =>
    this.repository
      .changes()
      .map(({ from = "", to }): Edit => ({ file: to ?? from, line: null, deleted: to === undefined, path: [] }))
      .filter(({ file }) => !isSourceFile(file)),
  );
  readonly variablesFiles = lazy(() =>
    [...this.repository.tracked(), ...this.otherFiles().flatMap(({ file, deleted }) => (deleted ? [file] : []))].filter(
      isVariablesFile,
    ),
  );

  constructor(repository: Repository) {
    this.repository = repository;
  }

  sourcesIn(folder: string): string[] {
    return this.sources().get(folder) ?? [];
  }

  sourceFolders(): string[] {
    return [...this.sources().keys()];
  }

  outline(file: string): Outline {
    return remember(this.outlines, file, () => outlineOf(file, this.repository.bytesNow(file)));
  }

  inModule(folder: string): Edit[] {
    return remember(this.edits, `${folder}/`, () => this.between(this.sourceChanges().get(folder) ?? []));
  }

  /** For a variables file or a lock file. */
  inFile(file: string): Edit[] {
    const change = this.byFile().get(file);
    return change ? remember(this.edits, file, () => this.between([change])) : [];
  }

  /** The changed files at a path, or under it. */
  filesAt(path: string): Edit[] {
    return this.otherFiles().filter(({ file }) => file === path || file.startsWith(`${path}/`));
  }

  private between(changes: FileChange[]): Edit[] {
    return editsBetween(
      changes.flatMap(({ from }) => (from === undefined ? [] : [outlineOf(from, this.repository.bytesThen(from))])),
      changes.flatMap(({ to }) => (to === undefined ? [] : [this.outline(to)])),
    );
  }

  /** A file that leaves a module behind, or stops being configuration, is deleted there and new where it goes. */
  private splitMove({ from, to }: FileChange): FileChange[] {
    if (from === undefined || to === undefined) return [{ from, to }];
    const leaves = folderOf(from) !== folderOf(to) && this.sourcesIn(folderOf(from)).length > 0;
    return leaves || isSourceFile(from) !== isSourceFile(to) ? [{ from }, { to }] : [{ from, to }];
  }
}
