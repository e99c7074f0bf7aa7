import { lazy } from "../../model/collections.ts";
import type { Commit, EarlierSources, History } from "../../model/sources.ts";
import { gitLine, Repository } from "./repository.ts";

/** Each one may cost a prediction. */
const MAX_COMMITS = 20;

/** The commits of `ref` around the merge base that touch some paths. A merge stands for all that it brings in. */
export function historyOf(
  { top, base }: Repository,
  ref: string,
  paths: string[],
  sourcesAt: (repository: Repository) => EarlierSources,
): History {
  const commitsIn = (range: string): Commit[] => {
    const format = "--format=%H%x00%P%x00%h%x00%cs%x00%s";
    const log = gitLine(
      top,
      "--literal-pathspecs",
      "log",
      "--first-parent",
      format,
      `-${MAX_COMMITS}`,
      range,
      "--",
      ...paths,
    );
    return (log ?? "").split("\n").flatMap((line) => {
      const [hash = "", parents = "", id = "", date = "", subject = ""] = line.split("\0");
      const [parent] = parents.split(" ");
      const at = (commit: string) => (): EarlierSources => sourcesAt(new Repository(top, commit));
      // The first commit of a repository, or of a shallow clone, shows no change.
      return parent ? [{ id, date, subject, before: at(parent), after: at(hash) }] : [];
    });
  };
  return { ahead: lazy(() => commitsIn(`${base}..${ref}`).reverse()), merged: lazy(() => commitsIn(base)) };
}
