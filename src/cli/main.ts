#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { addExplain } from "./commands/explain.ts";
import { EXIT, printable, report, writeMessage, writeResult } from "./output.ts";

const program = new Command("whyplan")
  .description("Explains why each resource in a Terraform or OpenTofu plan changes.")
  .version(version)
  .showHelpAfterError("Run whyplan --help to see the commands and options.")
  .configureOutput({
    writeOut: (text) => void writeResult(text).catch(report),
    outputError: (text) => writeMessage(text.trimEnd().split("\n").map(printable).join("\n")),
  })
  .exitOverride();

for (const addCommand of [addExplain]) addCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) report(error);
  else if (error.exitCode !== 0) process.exitCode = EXIT.badInput;
}
