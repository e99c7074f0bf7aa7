import { relative } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parseAddress } from "../../model/address.ts";
import type { Review } from "../../model/review.ts";
import type { Input } from "../../open/index.ts";
import { Preview, type PreviewSettings, startOf } from "../../open/preview.ts";
import { canonicalAddress } from "../../read/identity.ts";
import type { VariableOption } from "../../read/source/assigned.ts";
import { decodeText } from "../../read/text.ts";
import { earlierReader } from "../earlier.ts";
import { sourceFolder, wholeFile } from "../files.ts";
import { acceptFindings, failOnFindings, withFailOn } from "../findings.ts";
import { type InputOptions, withEarlierOptions, withSettingsOptions } from "../inputs.ts";
import { ModuleSearch } from "../modules/index.ts";
import { tell } from "../output.ts";
import { type PrintOptions, partsFor, printReview, withPrintOptions } from "../print.ts";
import { findSettings, underSettings } from "../settings.ts";

interface PreviewOptions extends InputOptions, PrintOptions {
  source: string;
  replace?: string[];
  target?: string[];
  watch?: boolean;
  open?: boolean;
}

const VARIABLE_PREFIX = "TF_VAR_";

function addAddress(text: string, earlier: string[] = []): string[] {
  if (parseAddress(text)) return [...earlier, canonicalAddress(text)];
  throw new InvalidArgumentError("It is not an address. In a shell, put one with brackets in single quotes.");
}

function settingsOf(options: PreviewOptions, variables: VariableOption[]): PreviewSettings {
  const { source, replace, target } = options;
  const given = Object.entries(process.env).filter(([name]) => name.startsWith(VARIABLE_PREFIX));
  const selected = sourceFolder(source).read(".terraform/environment");
  const fromRoot = (option: VariableOption): VariableOption =>
    "path" in option ? { path: relative(source, option.path).replaceAll("\\", "/") } : option;
  return {
    environment: new Map(given.map(([name, text = ""]) => [name.slice(VARIABLE_PREFIX.length), text])),
    options: variables.map(fromRoot),
    replace,
    targets: target,
    workspace: process.env.TF_WORKSPACE || (selected && decodeText(selected).trim()),
  };
}

async function preview(path: string, options: PreviewOptions, variables: VariableOption[]): Promise<void> {
  const { source, watch, open } = options;
  const input: Input = { file: await wholeFile(path) };
  const base = await startOf(input.file);
  const team = findSettings([path], options);
  const previewer = new Preview(base, {
    ...settingsOf(options, variables),
    download: new ModuleSearch(!!options.fetchModules).for(base, [source], source).download,
    // Asked each time, since an edit changes what differs from the base.
    earlierOf: async (plan) => (await earlierReader(options, new Map()))?.(plan, input),
  });
  const predict = async (): Promise<Review> => {
    const review = await previewer.review(sourceFolder(source), watch || open ? {} : partsFor(options));
    const accepted = acceptFindings(
      underSettings(review, team && { ...team, rootsOf: () => [source] }),
      options.ignore ?? [],
    );
    return withFailOn(accepted, options.failOn);
  };
  if (watch || open) return (await import("../watch.ts")).showPredictions(predict, previewer, options);
  const review = await predict();
  await printReview(review, options);
  if (options.format === "json")
    tell(...review.stacks.flatMap(({ detail }) => detail.problems.map((text) => `whyplan: ${text}`)));
  failOnFindings(review);
}

export function addPreview(program: Command): void {
  // Terraform takes these two in the order in which they are given.
  const variables: VariableOption[] = [];
  const addVariable = (text: string): void => {
    const cut = text.indexOf("=");
    if (cut < 1) throw new InvalidArgumentError("Write it as NAME=VALUE.");
    variables.push({ name: text.slice(0, cut), text: text.slice(cut + 1) });
  };
  const command = program
    .command("preview")
    .description("predict the plan of a folder, without running Terraform")
    .argument("<file>", "a state, a saved plan or plan JSON, which gives the objects that exist; or - for stdin")
    .option("--source <dir>", "the root module's folder", ".")
    .option("--var <name=value>", "set a variable (repeatable)", addVariable)
    .option("--var-file <file>", "set variables from a file (repeatable)", (path) => void variables.push({ path }))
    .option("--replace <address>", "as terraform plan -replace (repeatable)", addAddress)
    .option("--target <address>", "as terraform plan -target (repeatable)", addAddress)
    .option("--watch", "predict again on every save, and say what is new")
    .addOption(new Option("--open", "show the prediction in the app").conflicts(["format", "address"]));
  withSettingsOptions(withEarlierOptions(withPrintOptions(command))).action((path: string, options: PreviewOptions) =>
    preview(path, options, variables),
  );
}
