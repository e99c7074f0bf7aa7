import { type Command, Option } from "commander";
import { unique } from "../../model/collections.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Review, Stack } from "../../model/review.ts";
import { instancesWhere } from "../../query/lenses/blocks.ts";
import { changesOf, isInScope, type Scope, scopeOf, type WhatIf } from "../../query/lenses/scope.ts";
import { targetAddress } from "../../query/lenses/targets.ts";
import { whatIfFindings } from "../../query/lenses/what-if-findings.ts";
import { holdsOnlyPart } from "../../query/partial.ts";
import { scopeBlocks } from "../../report/document/lenses.ts";
import { commandsFor } from "../../report/lenses/commands.ts";
import { whatIfWarnings } from "../../report/lenses/what-if.ts";
import { plainText } from "../../report/phrase.ts";
import { terminalText } from "../../report/terminal/printer.ts";
import { type InputOptions, openArguments, repeatable, withInputOptions } from "../inputs.ts";
import { terminalStyle, writeText } from "../output.ts";

const asText = (stack: Stack, scope: Scope): string => terminalText(scopeBlocks(stack, scope), terminalStyle());

function asJson(stack: Stack, scope: Scope): string {
  const addresses = (instances: number[]): string[] =>
    unique(instances.map((at) => stack.instances[at]?.address ?? ""));
  const { included, later } = changesOf(stack, scope);
  const answer = {
    inScope: addresses(instancesWhere(stack, (_, at) => isInScope(scope.roles[at]))),
    pulledIn: addresses(instancesWhere(stack, (_, at) => scope.roles[at] === "pulled")),
    changes: addresses(included),
    leftForLater: addresses(later),
    unmatched: scope.unmatched,
    warnings: whatIfWarnings(stack, scope).map(plainText),
    findings: whatIfFindings(stack, scope).map(({ rule, address, severity }) => ({ rule, address, severity })),
    command: commandsFor(stack, scope.options),
  };
  return `${JSON.stringify(answer)}\n`;
}

const FORMATS = { text: asText, json: asJson };

interface ScopeOptions extends InputOptions {
  target?: string[];
  exclude?: string[];
  destroy?: boolean;
  format: keyof typeof FORMATS;
}

function whatIfOf({ target, exclude, destroy = false }: ScopeOptions): WhatIf {
  const given = target ?? exclude;
  if (!given) throw new Refusal("scope needs an address.", "Give one with --target or --exclude.");
  const addresses = given.map((text) => {
    const address = targetAddress(text);
    if (address) return address;
    throw new Refusal(
      `${text || "An empty text"} is not the address of a resource or module.`,
      `Write it like aws_vpc.main or 'module.app["blue"]'. The single quotes stop the shell from removing the double quotes.`,
    );
  });
  return { addresses: unique(addresses), exclude: target === undefined, destroy };
}

function onlyStack({ stacks: [stack, ...others], detail }: Review): Stack {
  if (!stack || others.length > 0)
    throw new Refusal("scope works on one plan, and this input holds several.", "Give it one of them.");
  if (holdsOnlyPart({ detail })) {
    throw new Refusal(
      "This review holds only part of the plan, so it cannot tell what a target pulls in.",
      "Give it the whole plan.",
    );
  }
  return stack;
}

async function scope(file: string, options: ScopeOptions): Promise<void> {
  const whatIf = whatIfOf(options);
  const stack = onlyStack(
    (await openArguments([file], options, { unchangedValues: false, fingerprints: false })).review,
  );
  await writeText(FORMATS[options.format](stack, scopeOf(stack, whatIf)));
}

export function addScope(program: Command): void {
  const command = program
    .command("scope")
    .description("print what a plan with -target or -exclude would include, and what it would leave for later")
    .argument("<file>", "a saved plan, plan JSON, state, Review, link or page, or - for stdin")
    .option("--target <address>", "a resource or module to plan, with its dependencies (repeatable)", repeatable)
    .addOption(
      new Option("--exclude <address>", "one to leave out, with everything that depends on it (repeatable)")
        .argParser(repeatable)
        .conflicts("target"),
    )
    .option("--destroy", "as with plan -destroy")
    .addOption(new Option("--format <format>", "what to print").choices(Object.keys(FORMATS)).default("text"));
  withInputOptions(command).action(scope);
}
