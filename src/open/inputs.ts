// Reads inputs one at a time into one Review. The CLI, the library and the app all do it here.

import { unique } from "../model/collections.ts";
import type { InputFile } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import type { PassedOver } from "./account.ts";
import type { FoundLog } from "./applied.ts";
import { combine, type Opened } from "./combine.ts";
import { asRefusal, type Input, type OpenOptions, openInput, type Part } from "./input.ts";
import { Joining } from "./joining.ts";
import { contentsOf } from "./set/inputs.ts";

/** What was found beside the inputs. */
export interface Besides {
  passedOver?: PassedOver;
  logs?: FoundLog[];
  /** Plans that the inputs came after. A log may be about one of them. */
  previous?: Input[];
  /** Names the stacks, once all are read and before they refer to each other by name. */
  name?(parts: Part[]): void;
}

interface Failure {
  input: Input;
  name: string;
  refusal: Refusal;
}

interface Reading extends Required<Pick<Besides, "passedOver" | "logs">> {
  parts: Part[];
  failures: Failure[];
  settings: InputFile[];
}

/** An archive is a set of its own, with its plans, their source and earlier configuration, settings and logs. */
async function inputsInArchive(
  outer: Input,
  files: InputFile[],
  hasSiblings: boolean,
  reading: Reading,
): Promise<Input[]> {
  const { inputs, sorted } = await contentsOf(outer.stackName ?? outer.file.name, files, hasSiblings);
  reading.passedOver.push(...sorted.passedOver);
  reading.logs.push(...sorted.logs.map(({ file }) => ({ file, isPicked: false })));
  reading.settings.push(...sorted.settings.flatMap(({ file, isEarlier }) => (isEarlier ? [] : file)));
  return inputs.map((input) => ({ ...input, outer: outer.outer ?? outer }));
}

async function read(
  inputs: Input[],
  options: OpenOptions,
  { passedOver = [], logs = [], name }: Besides,
): Promise<Reading> {
  const reading: Reading = { parts: [], failures: [], settings: [], passedOver: [...passedOver], logs: [...logs] };
  const joining = new Joining(options, inputs.length > 1);
  const open = async (input: Input): Promise<void> => {
    try {
      const opened = await openInput(input, options, joining, reading.logs.length > 0);
      if (!("files" in opened)) return void reading.parts.push(opened);
      const inner = await inputsInArchive(input, opened.files, inputs.length > 1, reading);
      joining.isSeveral ||= inner.length > 1;
      for (const one of inner) await open(one);
    } catch (error) {
      reading.failures.push({ input, name: input.stackName ?? input.file.name, refusal: asRefusal(error) });
    }
  };
  for (const input of inputs) await open(input);
  name?.(reading.parts);
  joining.finish();
  return reading;
}

function refusalOf(failures: Failure[]): Refusal {
  const [first, second] = failures;
  if (!first) return new Refusal("There is no file to open.", "Choose a saved plan, plan JSON or a state.");
  if (!second) return first.refusal;
  const lines = failures.map(({ name, refusal }) => `${name}: ${refusal.message} ${refusal.advice}`.trimEnd());
  const commands = unique(failures.flatMap(({ refusal }) => refusal.commands));
  return new Refusal(`None of the ${failures.length} files could be read. ${lines.join(" ")}`, "", commands);
}

/** Lists an input that cannot be read in the Review, and throws a `Refusal` only when none can. */
export async function openInputs(inputs: Input[], options: OpenOptions = {}, besides: Besides = {}): Promise<Opened> {
  const { parts, failures, passedOver, logs, settings } = await read(inputs, options, besides);
  if (parts.length === 0) throw refusalOf(failures);
  const earlier = besides.previous?.length ? (await read(besides.previous, options, { logs })).parts : [];
  const refusals = new Map(failures.map(({ input, refusal }) => [input.file, refusal]));
  let all = [...parts, ...earlier];
  if (options.applied?.length || logs.length > 0 || all.some((part) => part.logs?.some(Boolean)))
    all = (await import("./applied.ts")).withApplyLogs(all, { logs, refusals, earlier: earlier.length }, options);
  const unreadable = failures.map(({ name, refusal: { message, advice, commands }, input: { suspected } }) => ({
    name,
    ...(suspected && { suspected }),
    message: [message, advice, commands[0] && `Try: ${commands.join("; ")}`].filter(Boolean).join(" "),
  }));
  const before = earlier.length > 0 ? combine(all.slice(parts.length)) : undefined;
  const previous = before && { opened: before, logs: before.origins.flatMap(({ log }) => log ?? []) };
  return { ...combine(all.slice(0, parts.length), unreadable, passedOver), settings, refusals, previous };
}
