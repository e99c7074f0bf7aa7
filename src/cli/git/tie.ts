import type { Cause, CauseKind, Untied } from "../../model/cause.ts";
import { compareText, groupBy, uniqueBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { joinPath } from "../../read/source/paths.ts";
import { folderOf } from "./changes.ts";
import type { Edit } from "./edits.ts";
import { filesNamed, spotsRead } from "./reach.ts";
import { argumentsOf, blocksOf, directHits, type Hit, type Scene, variablesOf, versionEdits } from "./suspects.ts";

/** The edits that a cause comes from, or why whyplan cannot tell. */
export type Verdict = Edit[] | Untied;

/** The state or the command line gives these, whatever the source says. */
const NOT_FROM_SOURCE: ReadonlySet<CauseKind> = new Set(["drift", "tainted", "deposed", "requested", "destroy"]);
/** Their data sources read the working tree. */
const READS_FILES = /(^|\.)data\.(archive_file|external|local_\w+)\./;

/** The causes that start at a link which is more than a guess. */
function certainCauses({ detail }: Stack): Set<string> {
  const firm = detail.links.filter(({ evidence }) => evidence !== "inferred");
  return new Set(firm.flatMap(({ back = {} }) => Object.keys(back).filter((id) => back[id] === -1)));
}

/** Each line once, and for a block or key that is wholly new or gone, only the first. */
function tidy(edits: Edit[]): Edit[] {
  const sorted = edits.toSorted((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0));
  const firsts = [...groupBy(sorted, (edit) => edit.whole ?? edit).values()].flatMap((group) => group.slice(0, 1));
  return uniqueBy(firsts, (edit) => JSON.stringify([edit.file, edit.line, edit.deleted]));
}

function readsUntracked({ modules }: Scene, { detail: { trail } }: Cause): boolean {
  const { changes, root } = modules;
  const sources = (trail?.lines ?? []).map(({ file }) => joinPath(root, file));
  return (
    sources.some((file) => !modules.isInstalled(file) && !changes.sourcesIn(folderOf(file)).includes(file)) ||
    (trail?.files ?? [])
      .map((file) => joinPath(root, file))
      .some((file) => !modules.isInstalled(file) && !changes.repository.tracked().has(file))
  );
}

/** The edits anywhere in what a cause's statements read. One of them may act in a way that the trail does not show. */
function editsNear(scene: Scene, cause: Cause): Edit[] {
  const { modules, variables } = scene;
  const { kind, name, trail } = cause.detail;
  if (kind === "first-apply") return modules.allFolders().flatMap((folder) => modules.changes.inModule(folder));
  const own = kind === "unset" ? argumentsOf(scene, cause) : kind === "data" ? blocksOf(scene, cause) : [];
  const spots = spotsRead(modules, [...(trail?.lines ?? []).map((lines) => modules.spotAt(lines)), ...own]);
  const given = spots.filter(({ folder, path }) => folder === modules.root && path[0] === "variable");
  return [
    ...spots
      .flatMap((spot) => modules.editsAt(spot))
      .filter(({ path }) => path[0] !== "variable" || path[2] !== "description"),
    ...given.flatMap(({ path }) => variables.editsTo(path.slice(1, 2))),
    ...(READS_FILES.test(name) || (kind === "file" && !trail?.files.length)
      ? modules.changes.otherFiles()
      : filesNamed(modules, spots)),
  ];
}

/** "Not from this change" is a claim, so it is made only when every other way is ruled out. */
function verdictWithoutEdit(scene: Scene, cause: Cause, explained: Set<Edit>): Verdict {
  if (NOT_FROM_SOURCE.has(cause.detail.kind)) return [];
  const versions = versionEdits(scene, cause);
  if (versions.length > 0) return tidy(versions);
  if (variablesOf(scene, cause).some(([name]) => !scene.variables.isSetByFile(String(name)))) return "variable";
  if (readsUntracked(scene, cause)) return "untracked";
  if (scene.stack.detail.configuration !== "source" && !cause.detail.trail?.lines.length) return "no-source";
  return editsNear(scene, cause).some((edit) => !explained.has(edit)) ? "indirect" : [];
}

/** For each of the stack's causes, in order. */
export function verdictsOf(scene: Scene): Verdict[] {
  const certain = certainCauses(scene.stack);
  const isGuess = ({ id, detail }: Cause): boolean => detail.kind === "unexplained" || !certain.has(id);
  const hits = scene.stack.causes.map((cause): Hit[] => (isGuess(cause) ? [] : directHits(scene, cause)));
  const nearest = new Map<Edit, number>();
  for (const { edit, span } of hits.flat()) nearest.set(edit, Math.min(span, nearest.get(edit) ?? span));
  const explained = new Set(nearest.keys());
  return scene.stack.causes.map((cause, at) => {
    if (isGuess(cause)) return "guess";
    const all = hits[at] ?? [];
    if (all.length === 0) return verdictWithoutEdit(scene, cause, explained);
    // An edit to one key of a map belongs to the cause that names this key, not to all that pass through the map.
    const own = all.filter(({ edit, span }) => cause.detail.kind === "keys" || span === nearest.get(edit));
    return own.length > 0 ? tidy(own.map(({ edit }) => edit)) : "indirect";
  });
}
