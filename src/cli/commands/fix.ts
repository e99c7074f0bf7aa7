import { dirname, join } from "node:path";
import { type Command, Option } from "commander";
import { covers, parseAddress } from "../../model/address.ts";
import { type Finding, RULES } from "../../model/finding.ts";
import { isOffered } from "../../model/fix.ts";
import type { Plan } from "../../model/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { FORMAT_VERSION, type Review, type Stack } from "../../model/review.ts";
import { type Fixed, fixPlan, type PatchedFile } from "../../open/fixes.ts";
import { startOf } from "../../open/preview.ts";
import { isStale } from "../../open/stale.ts";
import { asSaved, unifiedDiff } from "../../open/unified-diff.ts";
import { sourceTextOf } from "../../read/source/module.ts";
import type { Phrase } from "../../report/answers.ts";
import { findingCards } from "../../report/findings/index.ts";
import { outcomeOf, refusalOf } from "../../report/findings/tried.ts";
import { plainText, say } from "../../report/phrase.ts";
import { folderAt, sourceFolder, sourcesIn, wholeFile } from "../files.ts";
import { acceptFindings } from "../findings.ts";
import { type InputOptions, withSettingsOptions } from "../inputs.ts";
import { tell, writeResult, writeWholeFile } from "../output.ts";
import { findSettings, underSettings } from "../settings.ts";

interface FixOptions extends InputOptions {
  rule?: string;
  address?: string;
  write?: boolean;
}

async function planWithSource(path: string, source: string | undefined): Promise<Plan> {
  const sources = source === undefined ? (sourcesIn(dirname(path)) ?? sourcesIn(".")) : sourceFolder(source);
  const plan = await startOf(await wholeFile(path), sources);
  if (plan.input === "state") throw new Refusal("A state has no findings to fix.", "Give a plan.");
  if (plan.configuration.fromSource) return plan;
  throw new Refusal(
    "A patch needs the source files.",
    "Give the saved plan, or name the root module's folder with --source.",
  );
}

function isAt({ address, detail }: Finding, wanted: string | undefined): boolean {
  if (wanted === undefined) return true;
  const target = parseAddress(wanted);
  if (!target)
    throw new Refusal(
      `${wanted} is not the address of a resource or module.`,
      "In a shell, put one with brackets in single quotes.",
    );
  const ends = [address, detail.other?.address].flatMap((end) => parseAddress(end ?? "") ?? []);
  return ends.some((end) => covers(target, end) || covers(end, target));
}

/** What became of each finding. */
function accountOf({ stack, included, result }: Fixed, { rule: chosen }: FixOptions): Phrase[] {
  const lines = findingCards(stack).flatMap(({ title, rule, severity, addresses }) => {
    const id = stack.findings.find((one) => one.rule === rule && one.address === addresses[0])?.detail.fix;
    const fix = stack.detail.fixes?.find((one) => one.id === id);
    if (fix && included.includes(fix.id)) return [say`Patched: ${title} [${rule}]`];
    if (!fix) return severity === "note" ? [] : [say`No patch: ${title} [${rule}]`];
    const reason = !isOffered(fix.verdict)
      ? refusalOf(fix)
      : fix.isChoice && !chosen
        ? say`Its patch is a matter of choice, so it comes only with --rule ${rule}.`
        : say`Its patch does not go with the others. Apply those, and plan again.`;
    return [say`Not patched: ${title} [${rule}]`, say`  ${reason}`];
  });
  if (result) return [...lines, outcomeOf(result, included.length > 1 ? "these fixes" : "this fix")];
  return [...lines, lines.length > 0 ? say`There is nothing to apply.` : say`There is no such finding to fix.`];
}

/** The file as it is saved, if it still says what the plan has. */
function savedText(root: string, { path, before }: PatchedFile): string | undefined {
  const bytes = folderAt(root).read(path);
  return bytes && sourceTextOf(bytes) === before ? Buffer.from(bytes).toString() : undefined;
}

async function fix(path: string, options: FixOptions): Promise<void> {
  const { source, rule, address, write } = options;
  const plan = await planWithSource(path, source);
  const root = source ?? (sourcesIn(dirname(path)) ? dirname(path) : ".");
  const team = findSettings([path], options);
  const findingsIn = (stack: Stack): Finding[] => {
    const review: Review = { formatVersion: FORMAT_VERSION, stacks: [stack], detail: { omitted: [], unreadable: [] } };
    const settled = underSettings(review, team && { ...team, rootsOf: () => [root] });
    return (acceptFindings(settled, options.ignore ?? []).stacks[0]?.findings ?? []).filter(
      (finding) => (rule ? finding.rule === rule : !finding.detail.accepted) && isAt(finding, address),
    );
  };
  const fixed = fixPlan(plan, { findingsIn, withChoices: rule !== undefined });
  const files = fixed.files.map((file) => ({ file, saved: savedText(root, file) }));
  const changed = files.find(({ saved }) => saved === undefined)?.file.path;
  if (write && files.length > 0 && (changed || isStale(plan, folderAt(root))))
    throw new Refusal(
      `${changed ? `${join(root, changed)} is missing or has` : `The files in ${root} have`} changed since the plan was made, so nothing was written.`,
      "Plan again, or name the root module's folder with --source.",
    );
  if (write) for (const { file, saved = "" } of files) writeWholeFile(join(root, file.path), asSaved(file, saved));
  else await writeResult(files.map(({ file, saved = file.before }) => unifiedDiff(file, saved)).join(""));
  tell(...accountOf(fixed, options).map(plainText));
  if (write) tell(...files.map(({ file }) => `Wrote ${join(root, file.path)}.`));
  else if (changed && sourcesIn(root))
    tell(`${join(root, changed)} is not as it was in the plan, so the diff may not apply.`);
  else if (files.some(({ file }) => file.path.startsWith("../")))
    tell("git apply does not take a path outside the root module's folder. Use --write.");
}

export function addFix(program: Command): void {
  const command = program
    .command("fix")
    .description("print the patches that end a plan's findings, as one diff for git apply")
    .argument("<file>", "a saved plan, or plan JSON with its source; or - for stdin")
    .addOption(new Option("--rule <rule>", "only this rule, with its fixes that are a matter of choice").choices(RULES))
    .option("--address <address>", "only the findings at this resource or module")
    .option("--write", "change the files, unless they have changed since the plan")
    .option("--source <dir>", "the root module's folder (default: the plan's folder, or this one)");
  withSettingsOptions(command).action(fix);
}
