import type { Command } from "commander";
import { Refusal } from "../../model/refusal.ts";
import type { Review } from "../../model/review.ts";
import { isLocalUrl, linkTo } from "../../share/link.ts";
import { type LinkFit, linkFit, sharePreview } from "../../share/preview.ts";
import { FILES_HELP, openArguments, withReviewOptions } from "../inputs.ts";
import { tell, writeResult } from "../output.ts";
import { appUrlOption, type ShareOptions, tellPreview, trimmed, withShareOptions } from "../sharing.ts";

interface LinkOptions extends ShareOptions {
  appUrl: string;
}

function tellFit({ length, tooLongFor, verdict }: LinkFit, review: Review): void {
  const where = tooLongFor.length > 0 ? `, too long for ${tooLongFor.join(", ")}` : "";
  tell(`Length:   ${length.toLocaleString("en")} characters${where}.`);
  if (verdict === "fine") return;
  const causes = review.stacks.flatMap((stack) => stack.causes).slice(0, 5);
  tell(
    "For a shorter link, share one of these. Or send a page, made with whyplan html.",
    "  --values none      the structure without values",
    "  --address ADDRESS  one resource's chain",
    ...causes.map(({ id, detail }) => `  --cause ${id}  one cause: ${detail.name || detail.kind}`),
  );
}

async function link(files: string[], options: LinkOptions): Promise<void> {
  if (isLocalUrl(options.appUrl)) tell("Warning: a link to this address opens on this machine only.");
  const opened = await openArguments(files, options);
  if (opened.wasEncrypted)
    tell("Warning: the review came encrypted, and a link is not. Anyone who sees it can read it.");
  const review = trimmed(opened.review, options);
  const url = linkTo(options.appUrl, review, opened.view);
  const fit = linkFit(url);
  tellPreview(sharePreview(review));
  tellFit(fit, review);
  if (fit.verdict === "unusable") throw new Refusal("No browser opens a link this long, so none was printed.");
  await writeResult(`${url}\n`);
}

export function addLink(program: Command): void {
  const command = program
    .command("link")
    .description("print a link that holds the review")
    .argument("<file...>", FILES_HELP)
    .addOption(appUrlOption().makeOptionMandatory());
  withReviewOptions(withShareOptions(command, "changed")).action(link);
}
