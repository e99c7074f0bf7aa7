import type { ProviderKnowledge } from "./knowledge.ts";
import { lookup, names } from "./rows.ts";

const FILES = "local_file local_sensitive_file";

export const local: ProviderKnowledge = {
  ownership: [],
  stale: [],
  stateful: [],
  lookups: names(FILES).map((data) => lookup(data, FILES, { filename: "filename" })),
};
