import type { Command } from "commander";
import { pageOf } from "../../share/page.ts";
import { appHtml } from "../app-page.ts";
import { openBrowser } from "../browser.ts";
import { FILES_HELP, type InputOptions, openArguments, withReviewOptions } from "../inputs.ts";
import { tell, writeResult } from "../output.ts";

interface OpenOptions extends InputOptions {
  open: boolean;
}

async function pageFor(files: string[], options: OpenOptions): Promise<string> {
  const app = appHtml();
  if (files.length === 0) return app;
  const { review, view } = await openArguments(files, options);
  return (await pageOf(app, review, { view })).html;
}

async function open(files: string[], options: OpenOptions): Promise<void> {
  const { serve } = await import("../server.ts");
  const { url, stop } = await serve(await pageFor(files, options));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, stop);
  await writeResult(`${url}\n`).catch((error) => {
    stop();
    throw error;
  });
  tell("Serving on this machine only. Press Ctrl+C to stop.");
  if (options.open) openBrowser(url, () => tell("No browser could be started. Open the address above in one."));
}

export function addOpen(program: Command): void {
  const command = program
    .command("open", { isDefault: true })
    .description("open the app on these files, in your browser (the default command)")
    .argument("[file...]", FILES_HELP)
    .option("--no-open", "print the address, and start no browser");
  withReviewOptions(command).action(open);
}
