import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { EXIT, failWith, tell, writeResult } from "./output.ts";

const COMMANDS = new Map([
  ["open", async () => (await import("./commands/open.ts")).addOpen],
  ["explain", async () => (await import("./commands/explain.ts")).addExplain],
  ["preview", async () => (await import("./commands/preview.ts")).addPreview],
  ["fix", async () => (await import("./commands/fix.ts")).addFix],
  ["scope", async () => (await import("./commands/scope.ts")).addScope],
  ["html", async () => (await import("./commands/html.ts")).addHtml],
  ["link", async () => (await import("./commands/link.ts")).addLink],
  ["comment", async () => (await import("./commands/comment.ts")).addComment],
  ["base-branch", async () => (await import("./commands/base-branch.ts")).addBaseBranch],
]);

const EXAMPLES = `
Examples:
  whyplan plan.tfplan                             open the app
  whyplan explain plan.tfplan --base origin/main  prove causes from your edits
  whyplan explain ci.log --source .               read a plan from a log
  whyplan preview terraform.tfstate --watch       predict the plan as you edit
  whyplan fix plan.tfplan --write                 apply the fixes that were tried
  whyplan explain live/                           review all plans in a folder

Run whyplan COMMAND --help for the options of a command.`;

const program = new Command("whyplan")
  .description("Explains why each resource in a Terraform or OpenTofu plan changes.")
  .usage("[command] [file...] [options]")
  .version(version)
  .addHelpText("after", EXAMPLES)
  .showHelpAfterError("Run whyplan --help to see the commands and options.")
  .configureOutput({
    writeOut: (text) => void writeResult(text).catch(failWith),
    outputError: (text) => tell(...text.trimEnd().split("\n")),
  })
  .exitOverride();

async function run(): Promise<void> {
  // Loading code is most of the time that a small plan takes, so a command that is named loads alone.
  const named = COMMANDS.get(process.argv[2] ?? "");
  for (const load of named ? [named] : COMMANDS.values()) (await load())(program);
  await program.parseAsync();
}

run().catch((error) => {
  if (!(error instanceof CommanderError)) failWith(error);
  else if (error.exitCode !== 0) process.exitCode = EXIT.badInput;
});
