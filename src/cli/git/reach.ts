import { reachable, remember } from "../../model/collections.ts";
import { joinPath } from "../../read/source/paths.ts";
import type { Edit } from "./edits.ts";
import { type Modules, type Spot, within } from "./modules.ts";
import type { Token } from "./outline.ts";

const HEADER_LENGTHS: Record<string, number> = { resource: 3, data: 3 };
export const REPETITION = [["count"], ["for_each"], ["lifecycle", "enabled"]];

function namedBy(modules: Modules, folder: string, { text, entry }: Token): Spot[] {
  const [root, name, next] = text.split(".");
  if (!name) return [];
  switch (root) {
    case "local":
      return [{ folder, path: ["locals", name] }];
    case "var":
      return [{ folder, path: ["variable", name] }, ...modules.callsOf(folder).map((call) => within(call, name))];
    case "data":
      return next ? [{ folder, path: ["data", name, next] }] : [];
    case "module":
      return modules
        .foldersCalled(folder, name)
        .map((child) => ({ folder: child, path: next ? ["output", next] : ["output"] }));
    case "each":
    case "count": {
      const block = { folder, path: entry.path.slice(0, HEADER_LENGTHS[entry.path[0] ?? ""] ?? 2) };
      return REPETITION.map((names) => within(block, ...names));
    }
    default:
      return [];
  }
}

/** All that the spots read, however indirectly. It stops at resources, since a change in one is a cause of its own. */
export function spotsRead(modules: Modules, starts: Spot[]): Spot[] {
  const known = new Map<string, Spot>();
  const once = (spot: Spot): Spot => remember(known, JSON.stringify(spot), () => spot);
  const next = (spot: Spot): Spot[] =>
    modules.tokensAt(spot).flatMap((token) => namedBy(modules, spot.folder, token).map(once));
  return [...reachable(starts.map(once), next).keys()];
}

/** The changed files that a string in these spots names, or whose folder it names. */
export function filesNamed(modules: Modules, spots: Spot[]): Edit[] {
  if (modules.changes.otherFiles().length === 0) return [];
  const paths = spots.flatMap((spot) =>
    modules
      .tokensAt(spot)
      .filter(({ text }) => /[./]/.test(text) && /\w/.test(text))
      .flatMap(({ text }) => [joinPath(spot.folder, text), joinPath(modules.root, text)]),
  );
  return [...new Set(paths)].flatMap((path) => modules.changes.filesAt(path));
}
