import type { InputFile } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import { combine, type Opened } from "./combine.ts";
import { inputsAmong } from "./folder.ts";
import { asRefusal, type Input, type OpenOptions, openInput, type Part } from "./input.ts";

export type { Opened } from "./combine.ts";
export type { Input, OpenOptions } from "./input.ts";

/** Opens dropped files or folders as one Review. Source files among them become the sources. */
export async function openFiles(files: InputFile[], options: OpenOptions = {}): Promise<Opened> {
  return openInputs(inputsAmong(files, options), options);
}

/** Lists an input that cannot be read in the Review, and throws a `Refusal` only when none can. */
export async function openInputs(inputs: Input[], options: OpenOptions = {}): Promise<Opened> {
  const parts: Part[] = [];
  const failures: { name: string; refusal: Refusal }[] = [];
  for (const input of inputs) {
    try {
      parts.push(await openInput(input, options));
    } catch (error) {
      failures.push({ name: input.stackName ?? input.file.name, refusal: asRefusal(error) });
    }
  }
  const unreadable = failures.map(({ name, refusal }) => ({
    name,
    message: [refusal.message, refusal.advice, refusal.commands[0] && `Try: ${refusal.commands.join("; ")}`]
      .filter(Boolean)
      .join(" "),
  }));
  if (parts.length > 0) return combine(parts, unreadable);
  const [first, second] = failures;
  if (!first) throw new Refusal("There is no file to open.", "Choose a saved plan, plan JSON or a state.");
  if (!second) throw first.refusal;
  const reasons = failures.map(({ name, refusal }) => `${name}: ${refusal.message}`).join(" ");
  throw new Refusal(
    `None of the ${failures.length} files could be read. ${reasons}`,
    first.refusal.advice,
    first.refusal.commands,
  );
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
