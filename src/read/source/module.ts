import type { Block } from "../../model/body.ts";
import { compareText } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import { formatMegabytes, LIMITS } from "../../model/limits.ts";
import type { InputFile, ReadingProblem } from "../../model/plan.ts";
import { decodeText } from "../text.ts";
import { decodeModule } from "./decode.ts";
import { finishReading, type Reading, startReading } from "./fragment.ts";
import { readHclFile } from "./hcl-file.ts";
import { readJsonFile } from "./json-file.ts";
import { applyOverrides, isOverrideFile } from "./overrides.ts";
import { joinPath } from "./paths.ts";

const LINES_NAMED = 5;

export interface ParsedModule {
  module: ModuleConfiguration;
  problems: ReadingProblem[];
}

export function sourceTextOf(bytes: Uint8Array): string {
  return decodeText(bytes).replaceAll("\r\n", "\n");
}

/** The last reading of each file, by path, so that an edit to one file parses only that one again. */
export type ParsedFiles = Map<string, { text: string; blocks: Block[]; problem?: ReadingProblem }>;

/** Reads the source files of one folder. The parser must be loaded. */
export function readModule(folder: string, files: InputFile[], parsed: ParsedFiles = new Map()): ParsedModule {
  const problems: ReadingProblem[] = [];
  const blocks: Block[][] = [];
  const overrides: Block[][] = [];
  for (const { name, bytes } of files.toSorted((a, b) => compareText(a.name, b.name))) {
    (isOverrideFile(name) ? overrides : blocks).push(readFile(joinPath(folder, name), bytes, problems, parsed));
  }
  return { module: decodeModule(applyOverrides(blocks.flat(), overrides.flat()), folder), problems };
}

function readFile(path: string, bytes: Uint8Array, problems: ReadingProblem[], parsed: ParsedFiles): Block[] {
  if (bytes.length > LIMITS.sourceFileBytes) {
    const message = `${path} is larger than ${formatMegabytes(LIMITS.sourceFileBytes)}, so its blocks were not read.`;
    problems.push({ kind: "unparsed", message });
    return [];
  }
  const text = sourceTextOf(bytes);
  if (parsed.get(path)?.text !== text) {
    const reading = startReading(path, text);
    const { blocks } = path.endsWith(".json") ? readJsonFile(reading) : readHclFile(reading);
    finishReading(reading);
    parsed.set(path, { text, blocks, problem: reading.unparsed.length > 0 ? unparsedProblem(reading) : undefined });
  }
  const { blocks = [], problem } = parsed.get(path) ?? {};
  if (problem) problems.push(problem);
  return blocks;
}

function unparsedProblem({ file, unparsed }: Reading): ReadingProblem {
  const offsets = unparsed.toSorted((a, b) => a - b).slice(0, LINES_NAMED);
  const lines = [...new Set(offsets.map((offset) => file.text.slice(0, offset).split("\n").length))];
  const more = unparsed.length > LINES_NAMED ? " and further on" : "";
  const where = `${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")}${more}`;
  return {
    kind: "unparsed",
    at: { file: file.path, line: lines[0] ?? 1 },
    message: `${file.path} could not be parsed at ${where}, so causes that pass through there are less precise.`,
  };
}
