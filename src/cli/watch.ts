// Shows a prediction, and another after every save.
import { type FSWatcher, watch } from "node:fs";
import { resolve } from "node:path";
import type { Review } from "../model/review.ts";
import type { Preview } from "../open/preview.ts";
import { compareWith } from "../query/compare.ts";
import { pageOf } from "../share/page.ts";
import { appHtml } from "./app-page.ts";
import { isFolder } from "./files.ts";
import { failWith, tell, writeResult } from "./output.ts";
import { type PrintOptions, printReview } from "./print.ts";
import { serveApp } from "./server.ts";

/** An editor may save a file in several steps. */
const QUIET_MS = 40;
const CLEAR_SCREEN = "\u001b[2J\u001b[3J\u001b[H";

interface ShowOptions extends PrintOptions {
  source: string;
  watch?: boolean;
  open?: boolean;
}

/** Calls `changed` once a folder is quiet again. Folders are watched, since an editor replaces a file to save it. */
class Folders {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly changed: () => void;
  private readonly keepsRunning: boolean;
  private timer?: NodeJS.Timeout;

  constructor(changed: () => void, keepsRunning: boolean) {
    this.keepsRunning = keepsRunning;
    this.changed = changed;
  }

  add(folders: string[]): void {
    for (const folder of folders.filter((one) => !this.watchers.has(one) && isFolder(one))) {
      const watcher = watch(folder, () => {
        clearTimeout(this.timer);
        this.timer = setTimeout(this.changed, QUIET_MS);
      });
      // With the app open, its server decides how long the command runs.
      if (!this.keepsRunning) watcher.unref();
      this.watchers.set(
        folder,
        watcher.on("error", () => this.watchers.delete(folder)),
      );
    }
  }
}

export async function showPredictions(
  predict: () => Promise<Review>,
  preview: Preview,
  options: ShowOptions,
): Promise<void> {
  let last: Review | undefined;
  let page = "";
  const show = async (): Promise<void> => {
    const review = await predict();
    const compared = last ? compareWith(review, last) : review;
    last = review;
    if (options.open) page = (await pageOf(appHtml(), compared, {})).html;
    else if (options.format === "text" && process.stdout.isTTY) await writeResult(CLEAR_SCREEN);
    await printReview(compared, options);
  };
  let turn = Promise.resolve();
  const again = (): void => {
    // The output itself may be going to a file in the folder.
    turn = turn
      .then(() => (preview.isOutdated() ? show() : undefined))
      .catch(failWith)
      .then(watchAll);
  };
  const folders = new Folders(again, !options.open);
  const watchAll = (): void => folders.add(preview.foldersRead().map((folder) => resolve(options.source, folder)));

  // While watching, a mistake in the source is no reason to stop: the next save may correct it.
  await (options.watch && !options.open ? show().catch(failWith) : show());
  if (options.open) await serveApp(() => page, true);
  if (!options.watch) return;
  watchAll();
  const folder = options.source === "." ? "this folder" : options.source;
  tell(`Watching ${folder}.${options.open ? " Reload the page after a save." : ""} Press Ctrl+C to stop.`);
}
