import { unique } from "../model/collections.ts";
import type { InputFile } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import { isApplyLog, kindOf } from "../read/kinds.ts";
import type { PassedOver } from "./account.ts";
import { combine, type Opened } from "./combine.ts";
import { earlierAmong, splitEarlier } from "./earlier.ts";
import { inputsAmong, inputsInArchive } from "./folder.ts";
import { asRefusal, type Input, type OpenOptions, openInput, type Part } from "./input.ts";
import { Joining } from "./joining.ts";
import { applySettings, isSettingsFile, settingsAmong } from "./settings/index.ts";

export type { Opened } from "./combine.ts";
export type { Input, Inputs, OpenOptions } from "./input.ts";

/** Opens dropped files or folders as one Review, under the team's settings if those are among them. */
export async function openFiles(
  files: InputFile[],
  options: OpenOptions & { before?: InputFile[] } = {},
): Promise<Opened> {
  const team = settingsAmong(files);
  const { earlier, others } = splitEarlier(files.filter((file) => !isSettingsFile(file)));
  const before = options.before ?? earlier;
  const earlierOf = before.length > 0 ? await earlierAmong(before, options) : undefined;
  const opened = await openDropped(others, { ...options, earlierOf });
  return team ? { ...opened, review: applySettings(opened.review, team) } : opened;
}

/** Source files become the sources, and apply logs give the outcomes. */
async function openDropped(files: InputFile[], options: OpenOptions): Promise<Opened> {
  const logs = files.filter((file) => files.length > 1 && !file.name.includes("/") && isApplyLog(file));
  const others = files.filter((file) => !logs.includes(file));
  // A log that prints its plan stands alone, unless the plan comes in a better form.
  const hasPlan =
    logs.length > 0 && others.some(({ bytes }) => /plan|zip|tar|review|link|page/.test(kindOf(bytes) ?? ""));
  const { inputs, passedOver } = await inputsAmong(hasPlan ? others : files, options);
  return openInputs(
    inputs,
    hasPlan ? { ...options, applied: [...(options.applied ?? []), ...logs] } : options,
    passedOver,
  );
}

async function withOutcomes(parts: Part[], options: OpenOptions): Promise<Part[]> {
  const { applied = [] } = options;
  if (applied.length === 0 && !parts.some(({ logs }) => logs?.some(Boolean))) return parts;
  return (await import("./applied.ts")).withApplyLogs(parts, applied, options);
}

/** Lists an input that cannot be read in the Review, and throws a `Refusal` only when none can. */
export async function openInputs(inputs: Input[], options: OpenOptions = {}, passed: PassedOver = []): Promise<Opened> {
  const passedOver = [...passed];
  const parts: Part[] = [];
  const failures: { name: string; refusal: Refusal; suspected?: true }[] = [];
  const joining = new Joining(options, inputs.length > 1);
  const open = async (input: Input): Promise<void> => {
    try {
      const opened = await openInput(input, options, joining);
      joining.isSeveral ||= "files" in opened && opened.files.length > 1;
      if (!("files" in opened)) return void parts.push(opened);
      const inner = await inputsInArchive(input, opened.files, inputs.length > 1, options);
      passedOver.push(...inner.passedOver);
      for (const one of inner.inputs) await open(one);
    } catch (error) {
      failures.push({
        name: input.stackName ?? input.file.name,
        refusal: asRefusal(error),
        suspected: input.suspected,
      });
    }
  };
  for (const input of inputs) await open(input);
  joining.finish();
  const unreadable = failures.map(({ name, refusal, suspected }) => ({
    name,
    ...(suspected && { suspected }),
    message: [refusal.message, refusal.advice, refusal.commands[0] && `Try: ${refusal.commands.join("; ")}`]
      .filter(Boolean)
      .join(" "),
  }));
  if (parts.length > 0) return combine(await withOutcomes(parts, options), unreadable, passedOver);
  const [first, second] = failures;
  if (!first) throw new Refusal("There is no file to open.", "Choose a saved plan, plan JSON or a state.");
  if (!second) throw first.refusal;
  const lines = failures.map(({ name, refusal }) => `${name}: ${refusal.message} ${refusal.advice}`.trimEnd());
  const commands = unique(failures.flatMap(({ refusal }) => refusal.commands));
  throw new Refusal(`None of the ${failures.length} files could be read. ${lines.join(" ")}`, "", commands);
}

/** Opens a link's fragment, or else the review that a page holds. Undefined when there is neither. */
export async function openFragment(hash: string, embedded?: string): Promise<Opened | undefined> {
  try {
    const { readFragment } = await import("../share/link.ts");
    const shared = await readFragment(hash, embedded);
    return shared && combine([{ ...shared, plans: [] }], []);
  } catch (error) {
    throw asRefusal(error);
  }
}
