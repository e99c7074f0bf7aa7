import type { Command } from "commander";
import { pageOf } from "../../share/page.ts";
import { appHtml } from "../app-page.ts";
import { FILES_HELP, type InputOptions, openArguments, withReviewOptions } from "../inputs.ts";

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
  const page = await pageFor(files, options);
  await (await import("../server.ts")).serveApp(() => page, options.open);
}

export function addOpen(program: Command): void {
  const command = program
    .command("open", { isDefault: true })
    .description("open the app on these files, in your browser (the default command)")
    .argument("[file...]", FILES_HELP)
    .option("--no-open", "print the address, and start no browser");
  withReviewOptions(command).action(open);
}
