import { resolve } from "node:path";
import type { Command } from "commander";
import { Refusal } from "../../model/refusal.ts";
import { pageOf } from "../../share/page.ts";
import { sharePreview } from "../../share/preview.ts";
import { appHtml } from "../app-page.ts";
import { holdsPlanOrState } from "../files.ts";
import { FILES_HELP, openArguments, withReviewOptions } from "../inputs.ts";
import { tell, writeResult, writeWholeFile } from "../output.ts";
import { type ShareOptions, tellPreview, trimmed, withShareOptions } from "../sharing.ts";

interface HtmlOptions extends ShareOptions {
  out: string;
  encrypt?: boolean;
}

async function html(files: string[], options: HtmlOptions): Promise<void> {
  const { out, encrypt } = options;
  if (files.some((file) => resolve(file) === resolve(out))) {
    throw new Refusal(`--out ${out} would overwrite an input.`, "Give the page another name.");
  }
  if (holdsPlanOrState(out)) {
    throw new Refusal(`--out ${out} would overwrite a plan or state.`, "Give the page another name.");
  }
  const app = appHtml();
  const opened = await openArguments(files, options);
  const review = trimmed(opened.review, options);
  const page = await pageOf(app, review, { view: opened.view, encrypt });
  writeWholeFile(out, page.html);
  tellPreview(sharePreview(review));
  tell(`Wrote ${out}.`);
  if (opened.wasEncrypted && !encrypt) tell("Warning: the review came encrypted, and this page is not. Add --encrypt.");
  if (!page.fragment) return;
  tell("It is encrypted. To open it, add this key to the end of its address. The key is kept nowhere else.");
  await writeResult(`${page.fragment}\n`);
}

export function addHtml(program: Command): void {
  const command = program
    .command("html")
    .description("write the review as one page that opens offline")
    .argument("<file...>", FILES_HELP)
    .requiredOption("--out <file>", "the page to write")
    .option("--encrypt", "encrypt the review, and print its key as a URL fragment");
  withReviewOptions(withShareOptions(command)).action(html);
}
