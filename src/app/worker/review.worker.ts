import { expose } from "comlink";
import { type Opened, openFiles, openFragment } from "../../open/index.ts";
import { loadFiles, lonePlanJson } from "./files.ts";
import { type Input, type Outcome, type PickedFile, problemOf } from "./protocol.ts";
import { type Queries, queriesOf } from "./queries.ts";

type OnProgress = (stage: string) => void;

let queries: Queries | undefined;

async function read(input: Input, onProgress?: OnProgress): Promise<{ opened?: Opened; awaitingSource?: PickedFile }> {
  if ("hash" in input) return { opened: await openFragment(input.hash, input.embedded) };
  const files = await loadFiles(input.files, input.awaitingSource);
  const opened = await openFiles(files, { onProgress });
  const [stack, other] = opened.review.stacks;
  const lacksSource = !other && stack?.detail.input === "plan-json" && stack.detail.configuration !== "source";
  return { opened, awaitingSource: lacksSource ? lonePlanJson(files) : undefined };
}

const reader = {
  /** Reads a small plan and forgets it, so that the parser's wasm is compiled before the real one comes. */
  async warm(input: Input): Promise<void> {
    await read(input);
  },
  async open(input: Input, onProgress: OnProgress): Promise<Outcome> {
    try {
      const { opened, awaitingSource } = await read(input, onProgress);
      queries = opened && queriesOf(opened);
      return queries && { summary: { ...queries.summary(), awaitingSource } };
    } catch (error) {
      return { problem: problemOf(error) };
    }
  },
  get queries(): Queries {
    if (!queries) throw new Error("No review is open.");
    return queries;
  },
};

export type Reader = typeof reader;

expose(reader);
