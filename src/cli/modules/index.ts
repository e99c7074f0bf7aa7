// Finds a version of a module that is not the installed one.
import { lazy, remember } from "../../model/collections.ts";
import type { Plan } from "../../model/plan.ts";
import type { SourceFolder } from "../../model/sources.ts";
import type { EarlierModules } from "../../open/terragrunt.ts";
import { essenceOf, isInstalledFor } from "../../read/source/manifest.ts";
import { joinPath } from "../../read/source/paths.ts";
import type { FoundModule } from "../../read/source/tree.ts";
import { folderAt } from "../files.ts";
import { addressOf, type Call, callOfUnit } from "./address.ts";
import { Clone } from "./clone.ts";
import { fetched } from "./fetch.ts";
import { type Download, downloadsIn, downloadsInRepository } from "./installed.ts";

function asInstalled({ top, record }: Download, call: Call): FoundModule {
  const { list, read } = folderAt(top);
  const isInside = (path: string): boolean => !joinPath(path).startsWith("..");
  const files: SourceFolder = {
    list: (folder) => (isInside(folder) ? list(folder) : []),
    read: (path) => (isInside(path) ? read(path) : undefined),
  };
  // A registry may itself point at a folder inside the package.
  const folder = record?.folder.replace(/^\.terraform\/modules\/[^/]+\/?/, "") ?? addressOf(call.source).folder;
  return { files, folder: joinPath(folder), version: record?.version };
}

function inHistory({ top, record }: Download, call: Call): FoundModule | undefined {
  const [wanted, clone] = [addressOf(call.source), Clone.at(top)];
  const known = record?.source ?? clone?.origin();
  if (!clone || !known || essenceOf(addressOf(known).package) !== essenceOf(wanted.package)) return undefined;
  const ref = wanted.ref ?? (call.version && clone.releaseFor(call.version));
  const files = ref && clone.filesAt(ref);
  return files ? { files, folder: wanted.folder, version: call.version && ref.replace(/^v/, "") } : undefined;
}

function among(downloads: Download[], call: Call): FoundModule | undefined {
  for (const download of downloads) {
    const found = inHistory(download, call);
    if (found) return found;
  }
  const isPinned = !!call.version || !!addressOf(call.source).ref;
  const same = downloads.find(({ record }) => isPinned && isInstalledFor(record, call));
  return same && asInstalled(same, call);
}

/** One for all the stacks of a run, so that each module is fetched once. */
export class ModuleSearch {
  private readonly mayFetch: boolean;
  private readonly found = new Map<string, { module?: FoundModule; failure?: string }>();
  private readonly inRepository = new Map<string, Download[]>();

  constructor(mayFetch: boolean) {
    this.mayFetch = mayFetch;
  }

  /** `folders` are those in which the plan's own modules may be installed, and `home` is any in its repository. The plan is told of a fetch that fails. */
  for(
    plan: Pick<Plan, "tool" | "problems">,
    folders: string[],
    home: string,
  ): Required<Omit<EarlierModules, "installed">> {
    const near = lazy(() => folders.flatMap(downloadsIn));
    const find = (call: Call, name: string): FoundModule | undefined => {
      const key = JSON.stringify([call.source, call.version]);
      const known = this.found.get(key)?.module ?? among(near(), call);
      const { module, failure } = known
        ? { module: known, failure: undefined }
        : remember(this.found, key, () => this.search(call, plan.tool, home));
      if (module) this.found.set(key, { module });
      const message = `whyplan could not fetch the other version of ${name}: ${failure}.`;
      if (failure && !plan.problems.some((one) => one.message === message))
        plan.problems.push({ kind: "source-missing", message });
      return module;
    };
    const download = (source: string): SourceFolder | undefined => {
      const { files, folder = "." } = find(callOfUnit(source), "the unit's module") ?? {};
      return (
        files && {
          list: (path) => files.list(joinPath(folder, path)),
          read: (path) => files.read(joinPath(folder, path)),
        }
      );
    };
    return { find, download };
  }

  private search(call: Call, tool: Plan["tool"], home: string): { module?: FoundModule; failure?: string } {
    const module = among(
      remember(this.inRepository, home, () => downloadsInRepository(home)),
      call,
    );
    if (module || !this.mayFetch) return { module };
    const download = fetched(call, tool);
    return typeof download === "string" ? { failure: download } : { module: asInstalled(download, call) };
  }
}
