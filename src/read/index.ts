import { formatMegabytes, LIMITS } from "../model/limits.ts";
import type { InputFile, Plan } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import { ungzip } from "./gzip.ts";
import { findDocuments } from "./json/documents.ts";
import { readPlanJson } from "./json/plan.ts";
import type { ReadOptions } from "./options.ts";
import { pastLimit } from "./refusals.ts";
import { readSavedPlan } from "./saved/plan.ts";
import { isZip } from "./saved/zip.ts";
import { applySources } from "./source/index.ts";
import { readState } from "./state/index.ts";
import { decodeText } from "./text.ts";

export type { ReadOptions };

/** A tar holds its files as they are, so the JSON among them would be found and a saved plan passed over. */
const isTar = (bytes: Uint8Array): boolean => decodeText(bytes.subarray(257, 262)) === "ustar";

function unreadArchive(): Refusal {
  return new Refusal("This is a tar archive, which whyplan does not read.", "Unpack it, and open the folder.");
}

function readText(name: string, bytes: Uint8Array): Plan[] {
  const documents = findDocuments(name, decodeText(bytes));
  return documents.map((document, index) => {
    const numbered = documents.length > 1 ? `${name} (${index + 1})` : name;
    return document.kind === "plan" ? readPlanJson(numbered, document) : readState(numbered, document);
  });
}

/**
 * The plans or states in a file, which is told by its content and not its name. Throws a `Refusal` for anything else.
 * Values are decoded on first use, so a Plan's getters can throw one too.
 */
export async function readPlans(file: InputFile, options: ReadOptions = {}): Promise<Plan[]> {
  if (file.bytes.length > LIMITS.fileBytes) {
    throw pastLimit(`the file is larger than ${formatMegabytes(LIMITS.fileBytes)}`);
  }
  const bytes = ungzip(file.bytes, options);
  if (isTar(bytes)) throw unreadArchive();
  const plans = isZip(bytes) ? [await readSavedPlan(file.name, bytes, options)] : readText(file.name, bytes);
  if (options.sources) for (const plan of plans) await applySources(plan, options.sources);
  return plans;
}
