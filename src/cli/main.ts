#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { addComment } from "./commands/comment.ts";
import { addExplain } from "./commands/explain.ts";
import { addHtml } from "./commands/html.ts";
import { addLink } from "./commands/link.ts";
import { addOpen } from "./commands/open.ts";
import { addScope } from "./commands/scope.ts";
import { EXIT, report, tell, writeResult } from "./output.ts";

const program = new Command("whyplan")
  .description("Explains why each resource in a Terraform or OpenTofu plan changes.")
  .usage("[command] [file...] [options]")
  .version(version)
  .showHelpAfterError("Run whyplan --help to see the commands and options.")
  .configureOutput({
    writeOut: (text) => void writeResult(text).catch(report),
    outputError: (text) => tell(...text.trimEnd().split("\n")),
  })
  .exitOverride();

for (const addCommand of [addOpen, addExplain, addScope, addHtml, addLink, addComment]) addCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) report(error);
  else if (error.exitCode !== 0) process.exitCode = EXIT.badInput;
}
