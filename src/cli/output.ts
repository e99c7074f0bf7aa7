import { fstatSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { Refusal } from "../model/refusal.ts";
import { visible } from "../report/phrase.ts";
import { withoutWorkflowCommands } from "./workflow-commands.ts";

export const EXIT = { badInput: 1, findings: 2 } as const;

// A failed write is reported through its callback. Unheard, the event would end the process with a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

/** Words a failure of the operating system. `attempt` reads like "read plan.json". */
export function systemRefusal(attempt: string, error: unknown, advice = ""): Refusal {
  if (error instanceof Refusal) return error;
  const { errno, code, message } = error as NodeJS.ErrnoException;
  const reason = code === "EPIPE" ? "the pipe was closed" : (getSystemErrorMap().get(errno ?? 0)?.[1] ?? message);
  return new Refusal(`Cannot ${attempt}: ${reason}.`, advice);
}

/** Writes lines to standard error. They may quote a plan or a file's name. */
export function tell(...lines: string[]): void {
  process.stderr.write(withoutWorkflowCommands(lines.map((line) => `${visible(line)}\n`).join("")));
}

export function failWith(error: unknown): void {
  process.exitCode = EXIT.badInput;
  if (error instanceof Refusal) {
    const advice = error.advice ? [error.advice] : [];
    tell(`whyplan: ${error.message}`, ...advice, ...error.commands.map((command) => `  ${command}`));
  } else {
    const kind = error instanceof Error ? error.name : "error";
    tell(`whyplan: Stopped by a fault in whyplan (${kind}).`, "Please report it. WHYPLAN_DEBUG=1 shows where it is.");
  }
  const fault = error instanceof Refusal ? error.cause : error;
  if (process.env.WHYPLAN_DEBUG && fault instanceof Error) tell(...(fault.stack ?? "").split("\n"));
}

export async function writeResult(text: string): Promise<void> {
  try {
    // Node's own stream drops the rest of a short write to a file, which is how a disk fills.
    if (isFile(process.stdout.fd)) return writeFileSync(process.stdout.fd, text);
    await new Promise<void>((done, fail) => process.stdout.write(text, (error) => (error ? fail(error) : done())));
  } catch (error) {
    throw systemRefusal("write to standard output", error);
  }
}

/** Writes text that may quote a plan, and may end up in a CI log. */
export const writeText = (text: string): Promise<void> => writeResult(withoutWorkflowCommands(text));

/** A handler runs only between tasks, so a signal then waits until the draft is renamed or removed. */
function holdSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(signal, () => process.kill(process.pid, signal));
  // The process must not end before the signal is handled.
  setImmediate(() => {});
}

function isFile(descriptor: number): boolean {
  return fstatSync(descriptor).isFile();
}

/** Writes all of a file or none of it: an earlier file stays until the new one is whole. */
export function writeWholeFile(path: string, text: string): void {
  let draft: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe must be written to, not replaced.
    if (existing && !existing.isFile()) {
      writeFileSync(path, text);
      return;
    }
    const target = existing ? realpathSync(path) : path;
    holdSignals();
    draft = join(dirname(target), `.whyplan-${crypto.randomUUID()}`);
    writeFileSync(draft, text, { flag: "wx", mode: existing?.mode });
    renameSync(draft, target);
  } catch (error) {
    if (draft) rmSync(draft, { force: true });
    throw systemRefusal(`write ${path}`, error);
  }
}

export function terminalStyle(): { colour: boolean; width: number } {
  const { isTTY, columns } = process.stdout;
  return { colour: Boolean(isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb", width: columns || 120 };
}
